// The text around one compile error, and the mends proposed for it. Private to fix.
#ifndef DARN_FIX_SYNTAX_SCENE_H
#define DARN_FIX_SYNTAX_SCENE_H

#include "fix/fix.h"

typedef struct {
  float cost;
  Patch patch;
  const char *why;
} Mend;

// A line that has tokens.
typedef struct {
  uint32_t first; // tokens
  uint32_t last;
  uint32_t number;
  uint32_t indent; // in columns
  Span margin;     // the blanks that it starts with
  bool is_directive;
} Row;

typedef struct {
  Arena *out;
  const Sources *sources;
  const Diag *error;
  const GArray *fixits;
  const GArray *library; // LibraryNames
  uint32_t file;
  Lexed lexed;
  const char *newline; // as the file spells it
  uint32_t row_count;
  const Row *rows;
  const uint32_t *row_of; // by token
  uint32_t at;            // the token of the error, or the last before it
  uint32_t first;         // the tokens of its line, and of the line before if it starts its own
  uint32_t last;
  GArray *mends;
} Scene;

// Completes a scene whose fields up to `library`, and `mends`, are set. False if it has no tokens.
bool scene_open(Scene *scene);

Span scene_span(const Scene *scene, uint32_t token);
// The empty spans at a token's two ends.
Span scene_before(const Scene *scene, uint32_t token);
Span scene_after(const Scene *scene, uint32_t token);
const Row *scene_row(const Scene *scene, uint32_t token);
// Empty past either end.
const char *scene_text(const Scene *scene, uint32_t token);
// Whether the token is one of `words`, which spaces separate.
bool scene_is(const Scene *scene, uint32_t token, const char *words);
bool scene_is_name(const Scene *scene, uint32_t token);
bool scene_ends_operand(const Scene *scene, uint32_t token);
bool scene_starts_operand(const Scene *scene, uint32_t token);
bool scene_says(const Scene *scene, const char *part_of_message);
// The bracket of the same kind that pairs with this one, or the count of tokens.
uint32_t scene_partner(const Scene *scene, uint32_t token);
// The token, with its line if it has that to itself.
Span scene_removal(const Scene *scene, uint32_t first, uint32_t last);
// A new line of `text` above the row, with the given margin.
Replacement scene_line_above(const Scene *scene, const Row *row, Span margin, const char *text);
// How many more of `pair[0]` there are than of `pair[1]`, in tokens [begin, end).
int scene_excess(const Lexed *lexed, const char *pair, uint32_t begin, uint32_t end);

// The replacements are in order. `why` is a format.
void scene_propose_all(Scene *scene, double cost, const Replacement *replacements, uint32_t count,
                       const char *why, ...) G_GNUC_PRINTF(5, 6);
#define REPLACE(where, with) ((Replacement){.span = (where), .text = bytes_of(with)})
#define PROPOSE(scene, cost, replacement, ...) \
  scene_propose_all(scene, cost, (Replacement[]){replacement}, 1, __VA_ARGS__)

// Each adds to `mends`.
void syntax_propose_brackets(Scene *scene);
void syntax_propose_marks(Scene *scene);
void syntax_propose_names(Scene *scene);

#endif
