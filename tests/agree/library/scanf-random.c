// Random, mostly malformed input: the result, the values and the bytes taken must be glibc's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *pieces[] = {"0", "1", "7", "9", "-", "+", ".", "e", "E", "x", "0x", "p", "a",
                               "f", " ", "\n", "inf", "inity", "nan", "i", "n", ",", "]", "%",
                               "99999999999", "^"};
static const char *integers[] = {"%d%d", "%i%i", "%u,%o", "%x %X", "%2d%3i", "%1x%2x", "%*d%d",
                                 "%d%%%d", " %n%d ", "1%d"};
static const char *reals[] = {"%lf%lf", "%3lf%2lg", "%1le,%4la", "%*f%lf"};
static const char *texts[] = {"%s%s", "%2s%3c", "%c %c", "%[0-9]%[^0-9]", "%[]a-f-]%2[^]\n]",
                              "%*[ \n]%[9-0^]"};
#define PICK(array) array[rand() % (sizeof array / sizeof *array)]

int main(void) {
  for (int round = 0; round < 6000; round++) {
    FILE *file = tmpfile();
    char input[80] = "";
    for (int count = rand() % 6; count > 0; count--)
      strcat(input, PICK(pieces));
    fputs(input, file);

    int one = -5, other = -5;
    const char *format = PICK(integers);
    rewind(file);
    int result = fscanf(file, format, &one, &other);
    printf("<%s> %s: %d %d %d at %ld", input, format, result, one, other, ftell(file));

    double first = -5, second = -5;
    format = PICK(reals);
    rewind(file);
    result = fscanf(file, format, &first, &second);
    printf("; %s: %d %a %a at %ld", format, result, first, second, ftell(file));

    char left[80] = "", right[80] = "";
    format = PICK(texts);
    rewind(file);
    result = fscanf(file, format, left, right);
    printf("; %s: %d <%s> <%s> at %ld\n", format, result, left, right, ftell(file));
    fclose(file);
  }
}
