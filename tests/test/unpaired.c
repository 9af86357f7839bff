// $ touch tests/2.otu tests/3.out tests/README.md tests/.hidden tests/1.in~; mkfifo tests/4.in
// $ rm tests/2.out; darn test {}
// test: "" => ""
// test: "" => ""
// says: 3 files left unpaired: tests/2.otu, tests/3.out, tests/4.in
int main(void) {}
