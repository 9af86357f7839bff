// test: "1" => "0\n"
// test: "2" => "0\n"
// test: "3" => "0\n"
// test: "4" => "0\n"
// test: "5" => "0\n"
// test: "6" => "0\n"
// $ for n in 1 2 3 4 5 6; do darn test {} --test $n; done
// $ darn test {} >all; tail -1 all
// says: from value = 7, passed on line 27
// says: from table[1] = 5, set on line 23
#include <stdio.h>
#include <string.h>

void show(int value) {
  printf("%d\n", value);
}

int main(void) {
  int which, table[3];
  char word[8];
  scanf("%d", &which);
  table[1] = 4;
  table[1]++;
  table[2] = 6;
  strcpy(word, "word");
  if (which == 1)
    show(7);
  if (which == 2)
    printf("%d\n", table[1]);
  if (which == 3)
    printf("%d\n", which * 2);
  if (which == 4)
    puts(word);
  if (which == 5)
    printf("%d\n", which);
}
