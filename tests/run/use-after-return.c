// twin: int count => static int count
int *counter(void) {
  int count = 0;
  return &count;
}

int main(void) {
  int *place = counter();
  return *place; // finds: use-after-return
}
