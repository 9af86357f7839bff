// twin: = 0x123456789abc => = (long)&zero
int main(void) {
  int zero = 0;
  long address = 0x123456789abc;
  return *(int *)address; // finds: bad-pointer
}
