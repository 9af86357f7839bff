#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define TWICE(x) ((x) + (x))
static void say(const char *format, ...) {
  va_list list; va_start(list, format);
  vprintf(format, list); va_end(list);
}
int main(int count, char **words) {
  char line[32], other[32] = "a,b"; char *end; time_t now = 1000000;
  FILE *file = fopen("notes", "w+");
  fgets(line, 32, stdin); ungetc(getchar(), stdin);
  fwrite(line, 1, 4, file); fseek(file, 1, 0); fread(other, 1, 2, file);
  say("%ld %s %d", strtol(line, &end, 10), strtok(other, ","), TWICE(toupper(*end)));
  strftime(line, 32, "%Y %b %j", gmtime(&now));
  snprintf(other, 7, "%*s", 2, strchr(line, ' '));
  if (strncmp(line, words[0], 2)) goto done;
  puts(strdup(strstr(line, "1")));
done:
  fclose(file); srand(count);
  return rand() % 2 + atoi(other);
}
