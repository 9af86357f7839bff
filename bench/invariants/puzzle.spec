# An agent on a grid of 5 by 4. A move into a wall changes nothing; any other costs one step. The
# key can be taken only on its own square, and the door opened only with the key.
struct agent
  x >= 0 && x <= 4
  y >= 0 && y <= 3
  steps >= 0
  door_is_open ==> has_key
start, at exit
  a->x == 0 && a->y == 0 && a->steps == 0
  !a->has_key && !a->door_is_open
move, on entry
  direction >= 0 && direction <= 3
move, at exit
  direction == NORTH && orig(a->y) > 0 ==> a->y == orig(a->y) - 1 && a->x == orig(a->x)
  direction == SOUTH && orig(a->y) < 3 ==> a->y == orig(a->y) + 1 && a->x == orig(a->x)
  direction == WEST && orig(a->x) > 0 ==> a->x == orig(a->x) - 1 && a->y == orig(a->y)
  direction == EAST && orig(a->x) < 4 ==> a->x == orig(a->x) + 1 && a->y == orig(a->y)
  direction == NORTH && orig(a->y) == 0 ==> a->y == 0 && a->steps == orig(a->steps)
  direction == SOUTH && orig(a->y) == 3 ==> a->y == 3 && a->steps == orig(a->steps)
  direction == WEST && orig(a->x) == 0 ==> a->x == 0 && a->steps == orig(a->steps)
  direction == EAST && orig(a->x) == 4 ==> a->x == 4 && a->steps == orig(a->steps)
  direction == NORTH && orig(a->y) > 0 ==> a->steps == orig(a->steps) + 1
  direction == EAST && orig(a->x) < 4 ==> a->steps == orig(a->steps) + 1
  a->steps >= orig(a->steps)
  a->has_key == orig(a->has_key) && a->door_is_open == orig(a->door_is_open)
take_key, at exit
  orig(a->x) == 2 && orig(a->y) == 1 ==> a->has_key
  orig(a->x) != 2 || orig(a->y) != 1 ==> a->has_key == orig(a->has_key)
  a->x == orig(a->x) && a->y == orig(a->y) && a->steps == orig(a->steps)
open_door, on entry
  a->has_key
open_door, at exit
  a->door_is_open
  a->x == orig(a->x) && a->y == orig(a->y) && a->steps == orig(a->steps)
