// $ darn run {} --max-steps 10000
// twin: left != 0 => left > 0
int main(void) {
  int left = 7;
  while (left != 0) // finds: step-limit
    left -= 2;
}
