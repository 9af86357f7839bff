# Escape codes in a file's name, its source, a test and the output stay text in every report.
# says: no report holds a control character
code=$'\e]0;title\a\xc2\x9b'
mkdir tests
printf '%s 1\n' "$code" >"tests/$code.in"; printf '%s 3\n' "$code" >"tests/$code.out"
echo "$code" >"tests/stray$code"
cat >"$code.c" <<END
#define SHOWN "$code"
#pragma clang __debug macro SHOWN
#include <stdio.h>
int say(char *word, int n) { return printf("%s %d\n", word, n * 2); } // $code
int main(void) {
  char word[40]; int n; // $code
  scanf("%s %d", word, &n);
  say(word, n);
  return 1 / n; // $code
}
END
printf '#error %s\nint %s;\n' "$code" "$code" >broken.c
printf '%s 0\n' "$code" >zero.txt
{
  for command in test locate 'fix --patches 1' 'trace --stdin zero.txt' 'why --stdin zero.txt' \
    'invariants --stdin tests/*.in' 'input --stdin zero.txt'; do
    "$DARN" $command "$code.c"
  done
  "$DARN" run "$code.c" --stdin zero.txt >/dev/null
  "$DARN" run broken.c
  "$DARN" run "missing$code.c"
} >reports.txt 2>&1
grep -qF '\x1b]0;title' reports.txt && ! LC_ALL=C grep -aP '[\x00-\x1f]|\xc2\x9b' reports.txt &&
  echo 'no report holds a control character'
