double share(int part, int whole) {
  double ratio = part / whole;
  return ratio;
}

// A person types fewer digits than the value has.
// $ darn fix {} --call 'share(2, 7)' --at 3 --set ratio=0.285714
// says: should be 0.285714
// says: does as asked
// says: double)part / whole;
