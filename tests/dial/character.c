char digit(int n) {
  char shown = '0' - n;
  return shown;
}

// A character.
// $ darn fix {} --call 'digit(7)' --at 3 --set "shown='7'"
// says: should be '7'
// says: +   char shown = '0' + n;
