// twin: *name => name[]
int main(void) {
  char *name = "darn";
  name[0] = 'D'; // finds: write-to-literal
}
