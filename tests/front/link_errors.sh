# says: `limit` is defined more than once
# says: `scale` is declared as `int` but defined as `double`
# says: `half` is declared as `int (int)` but defined as `double (double)`
# says: `hidden` is declared but never defined
echo 'int limit = 1; double scale; static int hidden; double half(double x) { return x / 2; }' >other.c
echo 'int limit = 2; int main(void) { return limit; }' >twice.c
darn run twice.c other.c
echo 'extern int scale; int main(void) { return scale; }' >variable.c
darn run variable.c other.c
echo 'int half(int); int main(void) { return half(1); }' >function.c
darn run function.c other.c
echo 'extern int hidden; int main(void) { return hidden; }' >missing.c
darn run missing.c other.c
