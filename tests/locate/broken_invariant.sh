# A failing test that breaks a fact of the passing ones points at the line that set the value.
# says: breaks the likely invariant
cat > clamp.c <<'END'
#include <stdio.h>

int level;

void report(void) {
  printf("%d\n", level);
}

int main(void) {
  int reading;
  while (scanf("%d", &reading) == 1) {
    level = reading;
    report();
  }
  return 0;
}
END
mkdir tests
seq 1 30 | awk '{ print $1 % 3 }' | tee tests/1.in > tests/1.out
echo "1 70 2" > tests/2.in
printf '1\n%s\n2\n' "beyond the scale" > tests/2.out
"$DARN" locate clamp.c --format json | grep -o "test 2 breaks the likely invariant[^\"]*"
