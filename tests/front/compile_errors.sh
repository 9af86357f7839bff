# says: errors.c:3:16: error: expected ';' at end of declaration
# says: use of undeclared identifier 'totl'
# says: broken.h:1:
# says: 'absent.h' file not found
# says: `size` is a variable
# says: a case label must be a constant
# says: returns none
# says: call.c:1:46: error: initializer element is not
# says: copy.c:1:30: error: initializer element is not
printf 'int twice(int);\nint main(void) {\n  int total = 1\n  total++;\n  return totl;\n}\nvoid twice(int n) {}\n' >errors.c
darn run errors.c
echo 'int broken(;' >broken.h
echo '#include "broken.h"' >header.c
darn run header.c
echo '#include "absent.h"' >absent.c
darn run absent.c
echo 'int main(void) { const int size = 2; int values[size] = {0}; }' >length.c
darn run length.c
echo 'int main(void) { const int one = 1; switch (1) { case one:; } }' >label.c
darn run label.c
echo 'int main(void) { int value = later(); } void later(void) {}' >result.c
darn run result.c
echo 'double one(void) { return 1; } double kept = one();' >call.c
darn run call.c
echo 'double one = 1; double two = one;' >copy.c
darn run copy.c
