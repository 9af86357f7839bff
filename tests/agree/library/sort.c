// Ties keep their order, and a comparison that never says "less" still sorts.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item {
  int key, order;
  const char *name;
  char ballast[40];
};

static int by_key(const void *left, const void *right) {
  return ((const struct item *)left)->key - ((const struct item *)right)->key;
}

static int is_greater(const void *left, const void *right) {
  return *(const int *)left > *(const int *)right;
}

static int by_letter(const void *left, const void *right) {
  return *(const char *)left - *(const char *)right;
}

static int by_sorted_letters(const void *left, const void *right) {
  char one[8], other[8];
  qsort(strcpy(one, left), strlen(left), 1, by_letter);
  qsort(strcpy(other, right), strlen(right), 1, by_letter);
  return strcmp(one, other);
}

int main(void) {
  struct item items[40];
  int numbers[40];
  for (int count = 0; count <= 40; count++) {
    for (int i = 0; i < count; i++) {
      items[i].key = numbers[i] = rand() % 9;
      items[i].order = i;
      items[i].name = i % 2 ? "odd" : "even";
    }
    qsort(items, count, sizeof *items, by_key);
    qsort(numbers, count, sizeof *numbers, is_greater);
    for (int i = 0; i < count; i++)
      printf("%d:%d%c ", numbers[i], items[i].order, items[i].name[0]);
    struct item wanted = {.key = 4};
    struct item *found = bsearch(&wanted, items, count, sizeof *items, by_key);
    printf("found %ld\n", found ? found - items : -1);
  }
  char words[][8] = {"stop", "cab", "pots", "abc", "zoo"};
  qsort(words, 5, sizeof *words, by_sorted_letters);
  for (int i = 0; i < 5; i++)
    puts(words[i]);
}
