# says: 0 of 15 laws broke
# says: add(2, 12) = 0
# says: `negate` is not among the functions
# says: breaks on case
cp "$EXAMPLES/laws/modular.c" .
"$DARN" laws modular.c --format json >laws.json
"$DARN" laws modular.c --emit c >test.c
darn laws modular.c --check laws.json
sed -i 's/return (a + b) % PRIME/return a == 2 \&\& b == 12 ? 0 : (a + b) % PRIME/' modular.c
darn laws modular.c --check laws.json
sed -i 's/(PRIME - a) % PRIME/(PRIME - 1 - a) % PRIME/' modular.c
gcc test.c -o test && ./test
sed -i s/negate/minus/ modular.c
darn laws modular.c --check laws.json
darn laws modular.c --check modular.c
# The first version of the format, which every release must read.
cat >first.json <<'END'
{"schema": 1, "laws": [
  {"if": ["y = 1"], "left": [], "relation": "<=>", "right": ["multiply(x, y) = x"], "support": 13},
  {"if": ["x != y + 2*k", "not is_element(y)"], "left": ["minus(x) = y"], "relation": "=>", "right": ["minus(y) = x"]}]}
END
darn laws modular.c --check first.json
