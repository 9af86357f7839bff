# A desk calculator. Digits build a number on the display; an operator key finishes the pending
# operation and remembers the next.
struct calculator
  !adding || !subtracting
  adding == 0 || adding == 1
  subtracting == 0 || subtracting == 1
  starts_number == 0 || starts_number == 1
  !starts_number ==> display >= 0
clear, at exit
  c->total == 0 && c->display == 0
  c->starts_number && !c->adding && !c->subtracting
press_digit, on entry
  digit >= 0 && digit <= 9
press_digit, at exit
  orig(c->starts_number) ==> c->display == digit
  !orig(c->starts_number) ==> c->display == 10 * orig(c->display) + digit
  !c->starts_number
  c->total == orig(c->total)
  c->adding == orig(c->adding) && c->subtracting == orig(c->subtracting)
press_equals, at exit
  orig(c->adding) ==> c->total == orig(c->total) + orig(c->display)
  orig(c->subtracting) ==> c->total == orig(c->total) - orig(c->display)
  !orig(c->adding) && !orig(c->subtracting) ==> c->total == orig(c->display)
  c->display == c->total
  c->starts_number && !c->adding && !c->subtracting
press_plus, at exit
  orig(c->adding) ==> c->total == orig(c->total) + orig(c->display)
  orig(c->subtracting) ==> c->total == orig(c->total) - orig(c->display)
  !orig(c->adding) && !orig(c->subtracting) ==> c->total == orig(c->display)
  c->display == c->total
  c->starts_number && c->adding && !c->subtracting
press_minus, at exit
  orig(c->adding) ==> c->total == orig(c->total) + orig(c->display)
  orig(c->subtracting) ==> c->total == orig(c->total) - orig(c->display)
  !orig(c->adding) && !orig(c->subtracting) ==> c->total == orig(c->display)
  c->display == c->total
  c->starts_number && !c->adding && c->subtracting
