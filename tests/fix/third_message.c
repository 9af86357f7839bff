// test: "3 4\n" => "Too low.\n"
// test: "9 1\n" => "Too high.\n"
// test: "5 5\n" => "Just right.\n"
// test: "6 5\n" => "Too high.\n"
// test: "2 2\n" => "Just right.\n"
// says: guess == secret
#include <stdio.h>

int main(void) {
  int guess, secret;
  scanf("%d %d", &guess, &secret);
  if (guess < secret)
    printf("Too low.\n");
  else
    printf("Too high.\n");
  return 0;
}
