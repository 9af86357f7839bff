# Each brace goes where the indentation says, not where the compiler notices.
# says: The `{` on line 3 is never closed.
# says: The `}` on line 5 has no `{`.
# says: This `}` is one too many.
# says: need braces
cat >whole.c <<'END'
int main(void) {
  int sum = 0;
  for (int i = 0; i < 3; i++) {
    sum += i;
  }
  sum *= 2;
  return sum;
}
END
sed 5d whole.c >unclosed.c
sed '3s/ {//' whole.c >unopened.c
sed 5p whole.c >extra.c
for name in unclosed unopened extra; do
  darn fix $name.c --apply
  cmp $name.c whole.c
done
printf 'int main(void) {\n  int a = 1;\n  if (a)\n    a++;\n    a++;\n  else\n    a--;\n}\n' >else.c
darn fix else.c
