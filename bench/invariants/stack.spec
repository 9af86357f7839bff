# A stack of at most 6 numbers. Pushing on a full stack is refused; popping needs an element.
struct stack
  count >= 0 && count <= 6
init, at exit
  s->count == 0
is_empty, at exit
  orig(s->count) == 0 ==> return == 1
  orig(s->count) != 0 ==> return == 0
  s->count == orig(s->count)
is_full, at exit
  orig(s->count) == 6 ==> return == 1
  orig(s->count) != 6 ==> return == 0
  s->count == orig(s->count)
push, at exit
  orig(s->count) == 6 ==> return == 0
  orig(s->count) == 6 ==> s->count == 6
  orig(s->count) == 6 ==> s->items[] == orig(s->items[])
  orig(s->count) < 6 ==> return == 1
  orig(s->count) < 6 ==> s->count == orig(s->count) + 1
  orig(s->count) < 6 ==> s->items[s->count-1] == value
  orig(s->count) < 6 ==> s->items[0..orig(s->count)-1] == orig(s->items[0..s->count-1])
  s->count > 0
pop, on entry
  s->count > 0
pop, at exit
  s->count == orig(s->count) - 1
  return == orig(s->items[s->count-1])
  s->items[] == orig(s->items[])
peek, on entry
  s->count > 0
peek, at exit
  return == s->items[s->count-1]
  s->count == orig(s->count) && s->items[] == orig(s->items[])
