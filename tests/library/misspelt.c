// $ darn run {}
// says: `printf`
int main(void) {
  prinf("hello\n"); // finds: link
}
