// twin: __asm__("nop") =>
int main(void) {
  __asm__("nop"); // finds: unsupported
}
