char upper(char letter) {
  char capital = letter + ('a' - 'A');
  return capital;
}

// A character.
// $ darn fix {} --call "upper('D' + 32)" --at 3 --set "capital='D'"
// says: should be 'D'
// says: letter - ('a' - 'A');
