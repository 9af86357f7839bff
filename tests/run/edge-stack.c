// $ darn run {} --max-stack 65K
// $ darn run {} --max-stack 63K
// says: [stack-overflow]
int main(void) {
  char buffer[64 * 1024];
  buffer[0] = 0;
  return buffer[0];
}
