# One long test among twenty short ones needs more than its share of steps, and gets what they leave.
# says: All 21 tests pass.
# says: the reference needs over half of the steps that --timeout 0.1 allows
mkdir tests
for test in {0..20}; do
  echo $((test ? 60000 : 700000)) | tee "tests/$test.in" >"tests/$test.out"
done
cat >count.c <<'END'
#include <stdio.h>
int main(void) {
  int n, i = 0;
  scanf("%d", &n);
  while (i < n)
    i++;
  printf("%d\n", i);
}
END
darn grade count.c --tests tests --timeout 1
darn grade tests/0.in --tests tests --timeout 0.1 --reference count.c
