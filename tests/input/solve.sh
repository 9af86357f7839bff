# Well-formed inputs that fail get the nearest values that work. None of these is a neighbour of
# the typed value or a literal of the program, so only the solver finds them in so few runs.
# says: (invented: 324)
# says: (invented: 983)
try() {
  printf '#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n%s\n' "$1" >p.c
  printf "$2" >typed.txt
  echo "== $1"
  "$DARN" input p.c --stdin typed.txt --jobs 1 --probes 8 --timeout 60 | grep -v '^$\|^Write'
}
try 'int a[1000], i; int main(void) { scanf("%d", &i); return a[3 * i + 25]; }' '5000\n'
try 'int at(int *a, int i) { return a[i - 7]; }
int main(void) { int i; scanf("%d", &i); return at(calloc(30, 4), i + 2); }' '900\n'
try 'int main(void) { int a, b; scanf("%d%d", &a, &b); printf("%d", 9 / (a / 50 - 2 + b * 0)); }' \
  '140 3\n'
try 'int a[4 * 16]; int main(void) { int n; scanf("%d", &n); for (int i = 0; i < n; i++) a[i] = i; }' \
  '500\n'
try 'int main(void) { int n; scanf("%d", &n); n *= 1000; printf("%d", n); }' '5000000\n'
try 'int get(void) { int n; scanf("%d", &n); return n; }
int main(void) { int n = get(); assert(n % 97 == 13); }' '1000\n'
try 'int main(void) {
  int ids[3], key;
  for (int i = 0; i < 3; i++) scanf("%d", &ids[i]);
  scanf("%d", &key);
  for (int i = 0; i < 3; i++) if (ids[i] + 1000 == key) return 0;
  return 1;
}' '110 250 470\n1260\n'
