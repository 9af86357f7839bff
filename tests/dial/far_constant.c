int balance(int deposits) {
  int total = deposits;
  return total;
}

int minutes(int days) {
  int total = days * 10;
  return total;
}

// Constants that no nudge of the program's own would reach.
// $ darn fix {} --call 'balance(37)' --at 3 --set total=137
// $ darn fix {} --call 'minutes(7)' --at 8 --set total=10080
// says: deposits + 100;
// says: days * 1440;
