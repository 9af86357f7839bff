int weeks(int days) {
  int total = 0;
  for (int day = 1; day < days; day++)
    total += day % 7;
  return total;
}

// The edit comes 100,000 steps into the run.
// $ darn fix {} --call 'weeks(33340)' --at 5 --set total=100023 --timeout 100
// says: day <= days;
