// twin: action(1) => action(1.0)
double half(double number) {
  return number / 2;
}

int main(void) {
  double (*action)() = half;
  return action(1) > 1; // finds: bad-call
}
