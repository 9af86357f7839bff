// `main` and four calls of `descend`.
// $ darn run {} --max-depth 5
// $ darn run {} --max-depth 4
int descend(int n) {
  return n ? descend(n - 1) : 0; // finds: depth-limit
}

int main(void) {
  return descend(3);
}
