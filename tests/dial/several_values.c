int split(int seconds) {
  int minutes = seconds % 60;
  int rest = seconds / 60;
  return 0;
}

// Both values must hold at once, in a function that is half-written.
// $ darn fix {} --call 'split(437)' --at 4 --set minutes=7 --set rest=17
// says: +   int minutes = seconds / 60;
// says: +   int rest = seconds % 60;
