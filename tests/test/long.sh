# Long inputs and lines are cut around what matters, and control bytes are escaped.
# says: … and 24 more lines
echo 'int main(void) { for (int c; (c = getchar()) != -1;) putchar(c); }' >copy.c
mkdir tests
seq 30 >tests/lines.in
seq 29 >tests/lines.out
seq -s, 100 >tests/wide.in
seq -s, 100 | sed s/50/fifty/ >tests/wide.out
printf 'caf\xc3\xa9\0\033[2J\xff\n' >tests/bytes.in
printf 'caf\xc3\xa8\xc2\xa0\n' >tests/bytes.out
darn test copy.c
