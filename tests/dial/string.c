void reverse(const char *word, int length) {
  char turned[8] = "";
  for (int i = 0; i < length; i++)
    turned[i] = word[length - i];
  const char *shown = turned;
}

// A string, in an array and behind a pointer.
// $ darn fix {} --call 'reverse("stop", 4)' --at 5 --set 'turned="pots"'
// $ darn fix {} --call 'reverse("stop", 4)' --at 6 --set 'shown="pots"'
// says: `shown` is "" and should be "pots"
// says: does as asked
