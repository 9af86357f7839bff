# What the machine sees of a read is a fault of the input even when the program exits with 0, but
# the usual ways of reading to the end are not.
# says: needs `:` here
# says: (invented: 1)
# says: 1 + 1 abcdefghijklmnopqrs
try() {
  printf '#include <stdio.h>\nint a, b, c; float x; char s[20];\nint main(void) {\n%s\n}\n' "$1" >p.c
  printf "$2" >typed.txt
  echo "== $1"
  "$DARN" input p.c --stdin typed.txt --jobs 1 | grep -v '^$\|^This input\|^Write'
}
try 'scanf("%d", &a);' '7cm\n'
try 'scanf("%d%f", &a, &x);' '3.0 4.5\n'
try 'scanf("%d", &a);' '7.5\n'
try 'scanf("%d:%d", &a, &b);' '12 30\n'
try 'scanf("%d/%d/%d", &a, &b, &c);' '1.2.2020\n'
try 'scanf("%d", &a); while (a--) scanf("%d", &b);' '6\n4 5\n'
try 'while (scanf("%d", &a) != EOF) b += a;' '1, 2, 3\n'
try 'while (scanf("%d", &a) == 1) b += a;' '1 2 three 4\n'
try 'while (scanf("%d%s", &a, s) == 2) b += a;' 'one one\ntwo two\nthree three\n'
try 'while (!feof(stdin)) scanf("%d", &a);' '1;2\n'
try 'scanf("%d%d", &a, &b);' '3,\r\n'
try 'scanf("%d%s", &a, s);' '1 abcdefghijklmnopqrstuvwxyz\n'
try 'scanf("%s", s);' 'abcdefghijklmnopqréé\n'
echo "== These are sound."
try 'while (scanf("%d", &a) == 1) b += a;' '1 2 3\n'
try 'while (scanf("%d", &a) == 1) b += a;' '1 2 q\n'
try 'while (scanf("%d", &a) != 1) scanf("%s", s);' 'oops 4\n'
try 'while (getchar() != EOF) a++;' 'text'
try 'scanf("%d%s", &a, s); getchar();' '7cm'
try 'scanf("%2d%2d", &a, &b);' '1230'
try 'for (; b < 2; b++) scanf("%d,", &a);' '1,2\n'
