// One function for each template.
// $ darn invariants {} --stdin /dev/null
// says: return % 4 == 1
// says: v[0..n-1] is the reverse of orig(v[0..n-1])
// says: v[0..i-1] sorted by <=
// says: return in v[0..n-1]
// says: return is a substring of text
// says: return == 3 * x + y - 7
// says: Never ran: unused
#include <stdlib.h>
#include <string.h>

int numbers[12];

int constant(int x) { return x - x + 42; }
int choice(int x) { return x % 3 * 5; }
int residue(int x) { return x * x * 4 + 1; }
int line(int x) { return 2 * x + 5; }
int plane(int x, int y) { return 3 * x + y - 7; }
double halved(double x) { return x / 2 + 0.25; }
int unused(int x) { return x; }

void swap(int *p, int *q) {
  int kept = *p;
  *p = *q;
  *q = kept;
}

int largest(const int *v, int n) {
  int best = v[0];
  for (int i = 1; i < n; i++)
    if (v[i] > best)
      best = v[i];
  return best;
}

void reverse(int *v, int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--)
    swap(&v[i], &v[j]);
}

void sort(int *v, int n) {
  for (int i = 1; i < n; i++)
    for (int j = i; j > 0 && v[j - 1] > v[j]; j--)
      swap(&v[j - 1], &v[j]);
}

const char *tail(const char *text) { return text + strlen(text) / 2; }

int main(void) {
  int round = 0;
again:;
  int n = 1 + rand() % 12, i = 0;
  char word[16] = "";
fill:
  numbers[i] = rand() % 2000 - 1000;
  word[i] = 'a' + rand() % 26;
  if (++i < n)
    goto fill;
  constant(rand() % 900 + 50);
  choice(rand() % 900 + 50);
  residue(rand() % 900 + 50);
  line(rand() % 900 - 450);
  plane(rand() % 900 - 450, rand() % 900 - 450);
  halved((rand() % 900 - 450) / 10.0);
  largest(numbers, n);
  reverse(numbers, n);
  sort(numbers, n);
  tail(word);
  if (++round < 60)
    goto again;
}
