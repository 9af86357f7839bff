// test: "4000 am\n" => "am 1:6\n"
// $ darn why {} --test 1
// $ darn why {} --test 1 --printed am
// $ darn why {} --test 1 --byte 4
// $ darn why {} --test 1 --printed noon
// $ darn why {} --stdin tests/1.in
// says: mins = 66
// says: reads "4000"
#include <stdio.h>

int hour = 3600;

int divide(int a, int b) { return a / b; }

int main(void) {
  int n;
  char half[4];
  scanf("%d%s", &n, half);
  int hours = divide(n, hour), rest = n % hour;
  int mins = divide(n, 60);
  printf("%s %d:%d\n", half, hours, mins);
}
