// $ darn trace {} --max-steps 1e6
// says: more passes of the loop
int main(void) {
  unsigned n = 1;
  while (n != 0) { // finds: step-limit
    for (int i = 0; i < 8; i++)
      n += 2;
  }
}
