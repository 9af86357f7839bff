# A loop that prints for ever is stopped by its count of steps, so its result is the same each time.
# says: limit of 12500000 steps
mkdir class tests
printf '1\n' > tests/1.in
printf 'done\n' > tests/1.out
cat > class/s01.c <<'END'
#include <stdio.h>
int main(void) {
  for (int turn = 0;; turn++)
    if (turn % 1000 == 0)
      puts("again");
}
END
darn class class --tests tests --out report --timeout 4 > /dev/null
grep -o 'limit of [0-9]* steps' report/results.json | sort -u
