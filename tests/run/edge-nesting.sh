# says: [nesting-limit]
sum() { echo "int main(void) { int n = 0; return n$(printf ' + n%.0s' $(seq "$1")); }" >sum.c; }
sum 20
darn run sum.c --max-nesting 22
darn run sum.c --max-nesting 21
sum 3990
darn run sum.c --max-nesting 4000
sum 200000
darn run sum.c 2>errors
grep -o '\[.*\]$' errors
