// Reads commands: n, s, w and e to move, k to take the key, o to open the door, r to restart.
#include <stdbool.h>
#include <stdio.h>

enum { WIDTH = 5, HEIGHT = 4, KEY_X = 2, KEY_Y = 1 };
enum direction { NORTH, SOUTH, WEST, EAST };

struct agent {
  int x;
  int y;
  int steps;
  bool has_key;
  bool door_is_open;
};

static void start(struct agent *a) {
  a->x = 0;
  a->y = 0;
  a->steps = 0;
  a->has_key = false;
  a->door_is_open = false;
}

static void move(struct agent *a, enum direction direction) {
  switch (direction) {
  case NORTH:
    if (a->y == 0)
      return;
    a->y--;
    break;
  case SOUTH:
    if (a->y == HEIGHT - 1)
      return;
    a->y++;
    break;
  case WEST:
    if (a->x == 0)
      return;
    a->x--;
    break;
  case EAST:
    if (a->x == WIDTH - 1)
      return;
    a->x++;
    break;
  }
  a->steps++;
}

static void take_key(struct agent *a) {
  if (a->x == KEY_X && a->y == KEY_Y)
    a->has_key = true;
}

static void open_door(struct agent *a) {
  a->door_is_open = true;
}

int main(void) {
  struct agent a;
  start(&a);
  for (;;) {
    int command = getchar();
    if (command == EOF)
      break;
    if (command == 'n' || command == 's')
      move(&a, command == 'n' ? NORTH : SOUTH);
    else if (command == 'w' || command == 'e')
      move(&a, command == 'w' ? WEST : EAST);
    else if (command == 'k')
      take_key(&a);
    else if (command == 'o' && a.has_key)
      open_door(&a);
    else if (command == 'r')
      start(&a);
  }
  printf("%d %d %d %d\n", a.x, a.y, a.steps, a.door_is_open);
  return 0;
}
