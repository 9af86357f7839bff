// test: "95\n" => "A\n"
// test: "80\n" => "B\n"
// test: "61\n" => "C\n"
// test: "12\n" => "F\n"
// says: one edit
#include <stdio.h>

int main(void) {
  int mark;
  scanf("%d", &mark);
  if (mark >= 90)
    puts("A");
  if (mark >= 75)
    puts("B");
  if (mark >= 60)
    puts("C");
  else
    puts("F");
  return 0;
}
