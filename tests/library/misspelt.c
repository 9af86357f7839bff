// $ darn run {}
// says: did you mean `printf`?
int main(void) {
  prinf("hello\n");
}
