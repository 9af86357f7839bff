// twin: bit = 32 => bit = 31
int main(void) {
  int bit = 32;
  unsigned mask = 1u << bit; // finds: bad-shift
  return mask == 0;
}
