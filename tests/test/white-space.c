// test: "a b \n" => "a b\n"
// test: "a\tb\n" => "a b\n"
// test: "same\nend" => "same\nend\n"
// $ darn test {}
// $ darn test {} --compare trim
// $ darn test {} --compare words
// says: got       a·b·↵
#include <stdio.h>

int main(void) {
  for (int c; (c = getchar()) != EOF;)
    putchar(c);
}
