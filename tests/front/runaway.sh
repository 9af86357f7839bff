# says: does a header include itself?
# says: macros expand to more than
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
