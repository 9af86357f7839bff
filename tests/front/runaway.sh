# says: does a header include itself?
# says: macros and headers expand to more than
# says: this initializer covers more than
# says: more than 10000 members
# says: libclang gave up
# says: nested more than 1000 levels deep
# says: larger than the limit
echo '#include "itself.c"' >itself.c
darn run itself.c
{
  echo '#define TWICE(x) x + x'
  echo 'int main(void) { return'
  printf 'TWICE(\n%.0s' {1..40}
  echo 1
  printf ')%.0s' {1..40}
  echo '; }'
} >doubling.c
darn run doubling.c
{
  echo 'int main(int count) { return 0'
  printf ', count\n%.0s' {1..100000}
  echo '; }'
} >commas.c
darn run commas.c
yes 'int repeated;' | head -c 5000000 >large.c
darn run large.c

chain() { # of macros, each twice the last
  echo "#define M0 $1"
  for i in $(seq "$2"); do echo "#define M$i M$((i - 1)) M$((i - 1))"; done
}
chain '' 40 >empty.h
printf '#include "empty.h"\nM40\n' >from-header.c
darn run from-header.c
printf '#include "empty.h"\n#define JOIN(a, b) a##b\nJOIN(M, 40)\n' >pasted.c
darn run pasted.c
{ chain "\"$(printf '%5000s' '')\"" 18; echo 'char *text = M18;'; } >long-string.c
darn run long-string.c
{ chain '!' 20; echo 'int deep = M20 1;'; } >deep.c
ASAN_OPTIONS=detect_leaks=0 darn run deep.c --max-nesting 20 # libclang frees nothing when it gives up

for i in $(seq 40); do printf '#include "%d.h"\n' $((i + 1)) $((i + 1)) >"$i.h"; done
echo '#include "1.h"' >headers.c
darn run headers.c
# With guards, the same headers are read once each.
sed -i '1i #pragma once' [0-9]*.h
printf '#pragma once\nint main(void) { return 0; }\n' >41.h
darn run headers.c

echo 'int far[] = {[1000000000] = 1};' >far.c
darn run far.c
echo 'int wrapped[2][4] = {{3, 1}, [1][-1UL] = 7};' >wrapped.c
darn run wrapped.c
echo 'char cube[999][999][999] = {[0 ... 998] = {[0 ... 998] = {[0 ... 998] = 1}}};' >cube.c
darn run cube.c
{
  echo 'struct s0 {};'
  for i in $(seq 40); do echo "struct s$i { struct s$((i - 1)) left, right; };"; done
  echo 'struct s40 tree;'
} >members.c
darn run members.c
{
  echo 'int printf(const char *, ...); typedef int t0;'
  for i in $(seq 40); do echo "typedef t$((i - 1)) (*t$i)(t$((i - 1)), t$((i - 1)));"; done
  echo 'int main(void) { t40 function = 0; printf("%f", function); }'
} >types.c
"$DARN" run types.c 2>&1 | grep -o '\[bad-format\]'
