#define SIDES 3

int area(int width, int height);
