// C's remainder keeps the sign, so the laws need a guard; and division by zero is no row.
// says: if min(x, y, z) >= 0: add(add(x, y), z) = w <=> add(x, add(y, z)) = w  (associative)
// says: (distributive)
// $ darn laws {} --top 1
int add(int a, int b) { return (a + b) % 7; }
int multiply(int a, int b) { return a * b % 7; }
int divide(int a, int b) { return a / b; }
