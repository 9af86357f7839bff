#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long place(const char *found, const char *text) { return found ? found - text : -1; }

static void fill(char *text, int length) {
  for (int i = 0; i < length; i++)
    text[i] = rand() % 40 ? 'a' : "bA,\xe9"[rand() % 4];
  text[length] = '\0';
}

int main(void) {
  // The lengths straddle the sizes in which strings are read.
  int lengths[] = {0, 1, 5, 63, 64, 65, 128, 200};
  char one[500], other[201], part[4];
  for (int round = 0; round < 640; round++) {
    fill(one, lengths[round % 8]);
    fill(other, lengths[round / 8 % 8]);
    fill(part, round % 4);
    size_t most = rand() % 140;
    printf("%zu %zu %d %d %d %d", strlen(one), strnlen(one, most), strcmp(one, other),
           strncmp(one, other, most), strcasecmp(one, other), strncasecmp(one, other, most));
    printf(" %ld %ld %ld %ld", place(strchr(one, 0xe9), one), place(strrchr(one, 'b'), one),
           place(strchr(one, 0), one), place(memchr(one, ',', strlen(one)), one));
    printf(" %ld %ld %ld %ld", place(strstr(one, part), one), place(strstr(one, "b"), one),
           place(strcasestr(one, "AB"), one), place(strpbrk(one, ",A"), one));
    printf(" %zu %zu", strspn(one, "ab"), strcspn(one, ",b"));
    strncat(strcat(one, part), other, most);
    for (char *token = strtok(one, ",b"); token; token = strtok(NULL, ",b"))
      printf(" %zu", strlen(token));
    putchar('\n');
  }

  char fields[] = "a,,b;c,", words[] = "  two  words ", *rest = fields;
  for (char *field; (field = strsep(&rest, ",;"));)
    printf("<%s>", field);
  for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
    printf("<%s>", word);
  char padded[6];
  strncpy(padded, "ab", sizeof padded);
  printf(" %d %d\n", padded[5], memcmp(padded, "ab\0\0\0", 6));
  char *copy = strndup("abcdef", 4);
  memmove(copy + 1, copy, 3);
  printf("%s %ld %d\n", copy, stpcpy(one, copy) - one, strcmp("a", "z"));
  free(copy);
  printf("%s, %s, %s\n", strerror(2), strerror(34), strerror(999));
}
