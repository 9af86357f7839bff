// Mends for brackets that do not pair. A compiler notices a missing brace far too late, so the
// indentation says where it belongs.
#include "fix/syntax_scene.h"

#include <stdlib.h>

// Bounds the work on a very long line, and on a file whose indentation means nothing.
enum { REACH = 60, MOST_MENDS = 400 };

// ---- Braces -------------------------------------------------------------------------------------

// Labels and directives are often set out to the left of their block.
static bool shows_depth(const Scene *scene, const Row *row) {
  return !row->is_directive && !scene_is(scene, row->first, "case default") &&
         !(scene_is_name(scene, row->first) && scene_is(scene, row->first + 1, ":"));
}

// The nearest row in the direction of `step` that is indented no further than `indent`, or NULL.
static const Row *next_outer_row(const Scene *scene, const Row *row, int step, uint32_t indent) {
  for (uint32_t index = (uint32_t)(row - scene->rows + step); index < scene->row_count;
       index += (uint32_t)step)
    if (scene->rows[index].indent <= indent && shows_depth(scene, &scene->rows[index]))
      return &scene->rows[index];
  return NULL;
}

// The row on which the header that ends at `token` starts.
static const Row *header_row(const Scene *scene, uint32_t token) {
  uint32_t open = scene_is(scene, token, ")") ? scene_partner(scene, token) : token;
  return scene_row(scene, open < token ? open : token);
}

static const Row *owner_row(const Scene *scene, uint32_t brace) {
  const Row *row = scene_row(scene, brace);
  return row->first == brace ? row : header_row(scene, brace - 1);
}

static bool is_aligned(const Scene *scene, uint32_t open, uint32_t close) {
  return open < scene->lexed.count && close < scene->lexed.count &&
         (scene_row(scene, open) == scene_row(scene, close) ||
          owner_row(scene, open)->indent == scene_row(scene, close)->indent);
}

// Puts a `}` on a new line after the token's.
static Replacement closer_below(const Scene *scene, uint32_t token, const Row *owner) {
  Span place = sources_line(scene->sources, scene->file, scene_row(scene, token)->number);
  place.begin = place.end;
  return REPLACE(place, arena_printf(scene->out, "%s%.*s}", scene->newline,
                                     BYTES_ARGUMENTS(sources_text(scene->sources, owner->margin))));
}

static void close_block(Scene *scene, double cost, uint32_t open, uint32_t last) {
  const Row *owner = owner_row(scene, open);
  bool is_short = scene_row(scene, last) == scene_row(scene, open) && last != open;
  bool is_list = !scene_is(scene, last, "; } {");
  Replacement closer =
      is_short ? REPLACE(scene_after(scene, last), " }") : closer_below(scene, last, owner);
  if (scene_is(scene, open - 1, "=") && !is_list)
    closer = REPLACE(scene_before(scene, last), "}");
  PROPOSE(scene, cost, closer, "The `{` on line %u is never closed.",
          scene_row(scene, open)->number);
}

static void propose_closers(Scene *scene) {
  uint32_t count = scene->lexed.count;
  for (uint32_t open = 0; open < count && scene->mends->len < MOST_MENDS; open++) {
    const Row *row = scene_row(scene, open);
    if (!scene_is(scene, open, "{") || is_aligned(scene, open, scene_partner(scene, open)))
      continue;
    uint32_t indent = owner_row(scene, open)->indent;
    const Row *outer = next_outer_row(scene, row, 1, indent);
    bool looks_closed = outer && outer->indent == indent && scene_is(scene, outer->first, "}");
    bool has_body = outer != row + 1 || open != row->last;
    uint32_t last = outer ? outer->first - 1 : count - 1;
    close_block(scene, looks_closed ? 3.2 : has_body ? 1 : 2.4, open, last);
    if (outer && !scene_is(scene, outer->first, "}") && scene_is(scene, outer->first + 1, ";"))
      PROPOSE(scene, 2, REPLACE(scene_before(scene, outer->first), "} "), "A `}` is missing.");
    if (!looks_closed)
      PROPOSE(scene, scene_is(scene, open - 1, "{ ;") ? 0.9 : 2.6,
              REPLACE(scene_removal(scene, open, open), ""), "This `{` is one too many.");
    // Where the body is not indented, it may end after any statement.
    const Row *end = scene->rows + scene->row_count;
    for (const Row *inner = row + 1; !has_body && inner < MIN(end, row + 8); inner++)
      if (scene_is(scene, inner->last, "; }"))
        close_block(scene, 2.5, open, inner->last);
  }
  for (uint32_t token = MAX(scene->first, 1); token <= scene->at; token++)
    if (scene_is(scene, token - 1, "; }") &&
        (token == scene->at || token == scene_row(scene, token)->first))
      PROPOSE(scene, scene_is(scene, token, "else") ? 1.8 : 3,
              REPLACE(scene_before(scene, token), "} "), "A `}` is missing.");
  PROPOSE(scene, 2.8, closer_below(scene, count - 1, scene->rows), "A `}` is missing at the end.");
}

static bool ends_header(const Scene *scene, uint32_t token) {
  if (!scene_is(scene, token, ")"))
    return scene_is(scene, token, "else do") || scene_is(scene, token - 1, "struct union enum");
  uint32_t open = scene_partner(scene, token);
  return open < token && (scene_is(scene, open - 1, "if for while switch") ||
                          token == scene_row(scene, token)->last);
}

static void open_blocks(Scene *scene, double cost, const Row *row, uint32_t close) {
  for (uint32_t token = row->first; token <= MIN(row->last, row->first + REACH) && token < close;
       token++)
    if ((ends_header(scene, token) ||
         (scene_is(scene, token, "=") && scene_is(scene, token - 1, "]"))) &&
        !scene_is(scene, token + 1, "{ ;"))
      PROPOSE(scene, cost + (token == row->last ? 0 : 0.4),
              REPLACE(scene_after(scene, token), " {"), "The `}` on line %u has no `{`.",
              scene_row(scene, close)->number);
}

static void propose_openers(Scene *scene) {
  for (uint32_t close = 0; close < scene->lexed.count && scene->mends->len < MOST_MENDS; close++) {
    if (!scene_is(scene, close, "}") || is_aligned(scene, scene_partner(scene, close), close))
      continue;
    const Row *row = scene_row(scene, close);
    const Row *outer = next_outer_row(scene, row, -1, row->indent);
    bool looks_opened =
        outer && outer->indent == row->indent && close == row->first &&
        scene_excess(&scene->lexed, "{}", outer->first + scene_is(scene, outer->first, "}"),
                     outer->last + 1) > 0;
    if (outer)
      open_blocks(scene, looks_opened ? 3 : 1, outer, close);
    if (outer && outer + 1 < row && !looks_opened) // a header of two lines
      open_blocks(scene, 1.9, outer + 1, close);
    open_blocks(scene, 1.2, row, close);
    PROPOSE(scene, looks_opened ? 2.8 : 1.6, REPLACE(scene_removal(scene, close, close), ""),
            "This `}` is one too many.");
  }
  // Failing that, any header with no brace may be the one.
  for (const Row *row = scene_row(scene, scene->at) + 1;
       row-- > scene->rows && scene->mends->len < MOST_MENDS;)
    if (ends_header(scene, row->last) && !scene_is(scene, row->last + 1, "{"))
      PROPOSE(scene, 2.5, REPLACE(scene_after(scene, row->last), " {"), "A `{` is missing.");
}

// An `else` is cut off from its `if` by a stray semicolon, or by several statements with no braces.
static void propose_for_else(Scene *scene) {
  if (!scene_is(scene, scene->at, "else"))
    return;
  const Row *row = scene_row(scene, scene->at);
  const Row *outer = next_outer_row(scene, row, -1, row->indent);
  if (outer && scene_is(scene, outer->first, "}"))
    outer = next_outer_row(scene, outer, -1, row->indent);
  if (outer && outer > scene->rows && scene_is(scene, outer->first, "{"))
    outer--;
  uint32_t keyword = outer ? outer->first : 0;
  while (keyword < scene->at && !scene_is(scene, keyword, "if"))
    keyword++;
  uint32_t close = scene_partner(scene, keyword + 1);
  if (!outer || close >= scene->at)
    return;
  if (scene_is(scene, close + 1, ";")) {
    PROPOSE(scene, 1, REPLACE(scene_span(scene, close + 1), ""),
            "This `;` ends the `if`, which leaves its `else` alone.");
  } else if (!scene_is(scene, close + 1, "{")) {
    Replacement braces[] = {REPLACE(scene_after(scene, close), " {"),
                            REPLACE(scene_before(scene, scene->at), "} ")};
    scene_propose_all(scene, 2, braces, 2,
                      "Several statements between `if` and `else` need braces.");
  }
}

// ---- Parentheses and square brackets ------------------------------------------------------------

static double closing_cost(const Scene *scene, uint32_t token) {
  if (token == scene_row(scene, token)->last || scene_is(scene, token + 1, "; { ) ]"))
    return 1.2;
  return scene_is(scene, token + 1, "&& || , =") || !scene_is(scene, token + 1, "( [ . ->") ? 1.7
                                                                                            : 3;
}

static void propose_in_line(Scene *scene, const char *pair) {
  int excess = scene_excess(&scene->lexed, pair, 0, scene->lexed.count);
  if (!excess) // two slips may cancel out
    excess = scene_excess(&scene->lexed, pair, scene->first, scene->last + 1);
  if (!excess)
    return;
  const char *open = *pair == '(' ? "(" : "[";
  const char *close = pair + 1;
  uint32_t first = MAX(scene->first, scene->at - MIN(scene->at, REACH));
  uint32_t last = MIN(scene->last, scene->at + REACH);
  // A condition may have begun some lines above.
  while (first && first + REACH > scene->at && !scene_is(scene, first - 1, "; { }") &&
         !scene_row(scene, first - 1)->is_directive)
    first--;
  for (uint32_t token = first; token <= last; token++) {
    double distance = abs((int)token - (int)scene->at) / 100.0;
    if (scene_is(scene, token, excess > 0 ? open : close))
      PROPOSE(scene, distance + (scene_is(scene, token + 1, excess > 0 ? open : close) ? 1.5 : 1.9),
              REPLACE(scene_span(scene, token), ""), "This `%s` has no partner.",
              excess > 0 ? open : close);
    bool may_close = scene_ends_operand(scene, token) ||
                     scene_is(scene, token, "( [ void int char float double long *");
    if (excess > 0 && may_close && token <= scene->at &&
        scene_excess(&scene->lexed, pair, first, token + 1) > 0)
      PROPOSE(scene,
              closing_cost(scene, token) + distance + (scene_ends_operand(scene, token) ? 0 : 0.6),
              REPLACE(scene_after(scene, token), close), "A `%s` is missing.", close);
    if (excess > 0 || !token)
      continue;
    bool follows_word =
        scene_is(scene, token - 1, "if while for switch sizeof") ||
        (scene_ends_operand(scene, token - 1) && !scene_is(scene, token - 1, "++ --") &&
         (scene_starts_operand(scene, token) || scene_is(scene, token, close) ||
          scene->lexed.tokens[token].kind == TOKEN_KEYWORD));
    if (follows_word ||
        (*open == '(' && !scene_ends_operand(scene, token - 1) &&
         token != scene_row(scene, token)->first &&
         (scene_starts_operand(scene, token) || scene_is(scene, token, "int float double char"))))
      PROPOSE(scene, (follows_word ? 1.2 : 1.7) + distance,
              REPLACE(scene_before(scene, token), open), "A `%s` is missing.", open);
  }
}

// As in `if x > 0 {` and `if (a) && (b)`.
static void propose_around_condition(Scene *scene) {
  for (uint32_t keyword = scene->first; keyword < scene->at + 1; keyword++) {
    if (!scene_is(scene, keyword, "if while switch") || keyword + REACH < scene->at)
      continue;
    uint32_t last = keyword;
    if (scene_is(scene, keyword + 1, "(") &&
        !scene_is(scene, scene_partner(scene, keyword + 1) + 1, "&& || == != < > <= >= %"))
      continue;
    while (
        last < scene_row(scene, keyword)->last && !scene_is(scene, last + 1, "{ ;") &&
        !(scene_ends_operand(scene, last) &&
          (scene_is_name(scene, last + 1) || scene_is(scene, last + 1, "return break continue"))))
      last++;
    if (last == keyword)
      continue;
    Replacement pair[] = {REPLACE(scene_before(scene, keyword + 1), "("),
                          REPLACE(scene_after(scene, last), ")")};
    scene_propose_all(scene, 1.4, pair, 2,
                      "The whole condition of `%s` needs parentheses around it.",
                      scene_text(scene, keyword));
  }
}

void syntax_propose_brackets(Scene *scene) {
  propose_in_line(scene, "()");
  propose_in_line(scene, "[]");
  propose_around_condition(scene);
  int excess = scene_excess(&scene->lexed, "{}", 0, scene->lexed.count);
  if (excess > 0)
    propose_closers(scene);
  else if (excess < 0)
    propose_openers(scene);
  else
    propose_for_else(scene);
}
