int main(void) {
  union { int number; _Bool flag; } either = {3};
  return 7 - either.flag;
}
