#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { int x, y; } Point;
struct shape {
  char tag;
  union {
    struct { short width, height; };
    struct { union { double radius; long bits; }; };
  };
  Point corners[2];
};
struct list { struct list *next; int value; };
struct __attribute__((packed)) tight { char first; int second; };
struct text { size_t size; char bytes[]; };
union view { unsigned word; unsigned char bytes[4]; };

static Point add(Point left, Point right) {
  left.x += right.x;
  left.y += right.y;
  return left;
}

int main(void) {
  Point one = {1, 2}, two = one, three;
  three = two = add(add(one, one), (Point){10, 20});
  printf("%d %d %d %d\n", one.x, two.y, add(three, one).x, (one.x ? two : one).y);
  struct shape shape = {'r', .height = 4, .width = 3}, *pointer = &shape;
  printf("%d %zu\n", pointer->width * shape.height, sizeof shape);
  pointer->radius = 2;
  shape.corners->y = 7;
  printf("%lx %d\n", shape.bits, 0[shape.corners].y);
  printf("%zu %zu\n", offsetof(struct shape, height), offsetof(struct shape, corners[1].y));
  struct list last = {NULL, 2}, first = {&last, 1};
  printf("%d\n", first.next->value);
  struct tight tight = {1, 0x01020304};
  union view view = {tight.second};
  printf("%zu %d\n", sizeof tight, view.bytes[0]);
  struct text *text = malloc(sizeof *text + 3);
  text->bytes[2] = 'z';
  printf("%c\n", text->bytes[2]);
  free(text);
  return 0;
}
