// twin: n - 2 => n - 1
int count_down(int n) {
  if (n == 0)
    return 0;
  return count_down(n - 2); // finds: stack-overflow
}

int main(void) {
  return count_down(5);
}
