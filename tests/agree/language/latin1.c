#include <stdio.h>
// café
int main(int count, char words[]) {
  const char *text = "café";
  printf("%d %d %d\n", text[3], (int)sizeof "éé", count);
  printf("%d %d %d\n", 'é', 'Ã©', 'ab');
  return 0;
}
