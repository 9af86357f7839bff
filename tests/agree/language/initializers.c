#include <stddef.h>
#include <stdio.h>

struct point { int x, y; };
struct line { struct point ends[2]; char name[4]; };
union either { char letter; int number; struct point point; };
struct counted { int count; int items[]; };

int sparse[] = {[4] = 1, 2, [1] = 3};
int elided[2][3] = {1, 2, 3, 4};
int ranges[3][4] = {[0 ... 1] = {[1 ... 2] = 7}, [2][1] = 5, 6, [1][0 ... 1] = 8};
struct line lines[] = {1, 2, 3, 4, "abc", {{[1].y = 9}, {'x'}}, [2].ends[0] = {5}, 6, 7, "full"};
char words[][4] = {"one", {"two"}, 't', 'e', 'n'};
int *inside = &sparse[4] + 1;
struct point *literal = &(struct point){.y = 8};
struct counted counted = {2, {10, 20}};
int tentative[];
int tentative[2];

static void show(const char *name, const void *data, size_t size) {
  printf("%s", name);
  for (size_t at = 0; at < size / sizeof(int); at++)
    printf(" %d", ((const int *)data)[at]);
  putchar('\n');
}
#define SHOW(object) show(#object, &object, sizeof object)

static int next(void) {
  static int counter = 10, *pointer = &counter;
  return ++*pointer;
}

int main(void) {
  SHOW(sparse), SHOW(elided), SHOW(ranges), SHOW(lines), SHOW(words), SHOW(*literal);
  SHOW(tentative);
  printf("%d %d\n", *inside, counted.items[1]);
  struct point point = {.y = next(), .x = 1};
  struct line copied = {point, 3};
  struct line replaced = {.ends[0] = {1, 2}, .ends[0] = {3}, .ends[1].x = 4, 5};
  union either switched = {.point = {-1, -1}, .letter = 1};
  int braced = {3}, empty[2] = {}, excess[1] = {1, 2};
  char padded[8] = "ab", exact[4] = {"wxyz"};
  wchar_t wide[] = L"hi";
  SHOW(copied), SHOW(replaced), SHOW(switched.letter), SHOW(braced), SHOW(empty), SHOW(excess);
  SHOW(padded), SHOW(exact), SHOW(wide);
  for (int round = 0; round < 2; round++) {
    int *fresh = (int[]){round, next(), 0};
    printf("%d %d %d\n", fresh[0], fresh[1], fresh[2]++);
  }
  return 0;
}
