// Calls that exit, hang, overflow or return nothing give no row.
// says: `stuck` has no rows: every call failed
// says: `leaves` has no rows
// says: `forgets` has no rows
// says: both(p, q) = r <=> both(q, p) = r
// $ darn laws {} --timeout 200
#include <stdbool.h>
#include <stdlib.h>
int stuck(int n) { for (;;) n = !n; }
int leaves(int n) { exit(0); }
int forgets(int n) { n++; }
bool both(bool a, bool b) { return a && b; }
void walk(struct node { struct node *next; } *list) {}
