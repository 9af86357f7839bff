// The first calls have no long string, so only the fresh ones can tell `clip` from `copy`.
// says: 2 laws from
// says: clip(clip(x)) = y <=> clip(x) = y
// $ darn laws {}
#include <string.h>
void clip(char *s) { if (strlen(s) > 4) s[4] = 0; }
char *copy(char *s) { return strdup(s); }
