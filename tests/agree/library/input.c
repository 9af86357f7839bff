#include <stdio.h>
#include <stdlib.h>

int main(void) {
  signed char tiny;
  short small;
  long long big;
  unsigned flexible;
  float single;
  long double extended;
  int result = scanf("%hhd %hd %lld %d %f %Lf", &tiny, &small, &big, &flexible, &single, &extended);
  printf("%d: %d %d %lld %u %.9f %.20Lf\n", result, tiny, small, big, flexible, single, extended);

  char word[8], *made;
  scanf("%s %ms", &word, &made);
  printf("%s %s %d\n", word, made, getchar());
  free(made);

  int byte = getchar();
  ungetc(byte, stdin);
  ungetc('4', stdin);
  int number;
  scanf("%d\n", &number);
  printf("%d\n", number);

  printf("<%s>", fgets(word, sizeof word, stdin));
  printf("<%s>", fgets(word, sizeof word, stdin));
  printf("<%s>\n", fgets(word, 1, stdin));

  char *line = NULL;
  size_t size = 0;
  long length = getdelim(&line, &size, ';', stdin);
  printf("%ld %zu <%s>\n", length, size, line);
  printf("%zu %.4s\n", fread(word, 2, 2, stdin), word);
  while ((length = getline(&line, &size, stdin)) != -1)
    printf("%ld <%s>\n", length, line);
  free(line);
  printf("%d %d %d %d\n", feof(stdin), getchar(), scanf("%d", &number), !fgets(word, 8, stdin));

  int day, month, used;
  result = sscanf("on 3/14 at", "on %2$d/%1$d%3$n", &day, &month, &used);
  printf("%d %d %d %d\n", result, day, month, used);
}
