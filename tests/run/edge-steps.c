// Three statements, so three steps.
// $ darn run {} --max-steps 3
// $ darn run {} --max-steps 2
int main(void) {
  int n = 1;
  n--;
  return n; // finds: step-limit
}
