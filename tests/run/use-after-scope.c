// twin: &inner => &outer
int main(void) {
  int outer = 0;
  int *chosen;
  {
    int inner = 0;
    chosen = &inner;
  }
  return *chosen; // finds: use-after-scope
}
