// twin: count = 0 => count = 1
int main(void) {
  int count = 0;
  int marks[count]; // finds: bad-array-size
}
