// A result's type changes in the prototype too, or the patch would not compile.
// test: "3 4\n" => "3.5\n"
// test: "10 1\n" => "5.5\n"
// test: "2 6\n" => "4.0\n"
// says: float middle(int low, int high);
// says: float middle(int low, int high) {
#include <stdio.h>

int middle(int low, int high);

int main(void) {
  int low, high;
  scanf("%d %d", &low, &high);
  double found = middle(low, high);
  printf("%.1f\n", found);
  return 0;
}

int middle(int low, int high) {
  return (low + high) / 2.0;
}
