int fence(int width, int height) {
  int length = 0;
  return length;
}

// The program's own variables explain the value better than a magic number does.
// $ darn fix {} --call 'fence(1013, 470)' --at 3 --set length=1483
// says: width + height;
