#include <stdio.h>

int main(void) {
  int n;
  scanf("%d", &n);
  printf("%d\n", 2 * n);
  return 0;
}

// One test's answer is simply wrong. Only a test of its very input would pass it.
// $ darn fix {} --timeout 2 --jobs 1 --format json | grep -e '^  "status' -e '"diff"'
// test: "3\n" => "6\n"
// test: "50\n" => "100\n"
// test: "436\n" => "872\n"
// test: "437\n" => "9001\n"
// test: "438\n" => "876\n"
// test: "900\n" => "1800\n"
// says: "status": "not-found"
