// twin: count = 0 => count = 1
int main(void) {
  int sum = 0, count = 0;
  return sum / count; // finds: division-by-zero
}
