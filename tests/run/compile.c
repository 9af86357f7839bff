// says: compile.c:4:16: error:
// twin: count = 0 => count = 0;
int main(void) {
  int count = 0
  return count;
}
