int area(int side) {
  int width = side + 1;
  int result = width * width;
  return result;
}

// What is kept cannot be the way to the value.
// $ darn fix {} --call 'area(7)' --at 4 --set result=36
// $ darn fix {} --call 'area(7)' --at 4 --set result=49 --keep width
// says: +   int width = side - 1;
// says: `width` should stay 8
// says: +   int result = side * side;
