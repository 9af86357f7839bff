# Each fault of a file of manipulations is named.
# says: is not JSON
# says: should hold {"schema": 1
# says: manipulation 2 of m.json
printf 'int main(void) {\n  int n = 1;\n  return n;\n}\n' > p.c
try() { echo "$1" > m.json; echo "$1"; darn fix p.c --manipulations m.json; }
one() { try "{\"schema\": 1, \"manipulations\": [$1]}"; }
darn fix p.c --manipulations missing.json
try '{"schema": 1,'
try '{"schema": 2, "manipulations": [{"output": "x"}]}'
one ''
one '{"output": "x"}, {"at": 3}'
one '{"at": 3, "set": {"n": 2}, "vist": 1}'
one '{"at": 3, "set": {"n": 2, "n": 3}}'
one '{"at": 3, "set": {"n": [2]}}'
one '{"at": 3, "set": {"n": 2}, "keep": "n"}'
one '{"at": 3, "set": {"m": 2}}'
one '7'
