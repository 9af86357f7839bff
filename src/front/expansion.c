// A few lines of macros can expand to billions of tokens, and libclang cannot be interrupted. So we
// estimate a file's expansion first: a use costs its macro's body, plus its arguments as often as
// the body repeats a parameter. It sees one file at a time, and no names made by pasting.
#include "front/parse.h"

enum { MOST_TOKENS = 4 * TREE_MOST_NODES };

typedef struct {
  double tokens; // apart from parameters
  double copies; // of the most repeated parameter
} Cost;

typedef struct {
  uint32_t name; // these are indexes of tokens
  uint32_t body;
  uint32_t end;
  bool is_weighed;
  Cost cost;
} MacroCost;

typedef struct {
  Arena *arena;
  const Lexed *lexed;
  GHashTable *macros; // name to MacroCost
} Estimate;

// The first token from `index` on that starts a line of its own.
static uint32_t directive_end(const Lexed *lexed, uint32_t index) {
  for (; index < lexed->count; index++) {
    bool is_joined = false;
    for (uint32_t at = lexed->tokens[index - 1].span.end; at < lexed->tokens[index].span.begin;
         at++) {
      char byte = lexed->text.data[at];
      if (byte == '\n' && !is_joined)
        return index;
      is_joined = byte == '\\' || (is_joined && byte != '\n');
    }
  }
  return lexed->count;
}

static char *name_at(const Estimate *estimate, uint32_t index) {
  return (char *)bytes_copy(estimate->arena, lexed_text(estimate->lexed, index)).data;
}

static Cost macro_cost(Estimate *estimate, MacroCost *macro);

// The cost of the tokens in [begin, end), among which those named in `copies` are parameters.
static double weigh(Estimate *estimate, uint32_t begin, uint32_t end, GHashTable *copies) {
  g_autoptr(GArray) outside = g_array_new(false, false, sizeof(double));
  double total = 0;
  double factor = 1; // how often the current token is copied
  double next_factor = 1;
  for (uint32_t index = begin; index < end; index++) {
    int bracket = lexed_bracket(estimate->lexed, index);
    if (bracket > 0) {
      g_array_append_val(outside, factor);
      factor *= next_factor;
    } else if (bracket < 0 && outside->len) {
      factor = g_array_index(outside, double, outside->len - 1);
      g_array_set_size(outside, outside->len - 1);
    }
    bool is_name = estimate->lexed->tokens[index].kind == TOKEN_IDENTIFIER;
    const char *name = is_name ? name_at(estimate, index) : "";
    double *parameter = copies ? g_hash_table_lookup(copies, name) : NULL;
    MacroCost *macro = parameter ? NULL : g_hash_table_lookup(estimate->macros, name);
    Cost cost = macro ? macro_cost(estimate, macro) : (Cost){1, 1};
    if (parameter)
      *parameter += factor;
    total += factor * cost.tokens;
    next_factor = cost.copies;
  }
  return total;
}

static Cost macro_cost(Estimate *estimate, MacroCost *macro) {
  if (macro->is_weighed)
    return macro->cost;
  macro->is_weighed = true; // a macro does not expand within itself
  uint32_t count = macro->body - macro->name - 1;
  double *counts = ARENA_ARRAY(estimate->arena, double, count + 1);
  g_autoptr(GHashTable) copies = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_insert(copies, "__VA_ARGS__", &counts[count]);
  for (uint32_t index = 0; index < count; index++)
    g_hash_table_insert(copies, name_at(estimate, macro->name + 1 + index), &counts[index]);
  macro->cost.tokens = weigh(estimate, macro->body, macro->end, copies);
  for (uint32_t index = 0; index <= count; index++)
    macro->cost.copies = MAX(macro->cost.copies, counts[index]);
  return macro->cost;
}

// Returns the first token after the definition.
static uint32_t add_macro(Estimate *estimate, uint32_t name) {
  Lexed line = *estimate->lexed;
  line.count = directive_end(&line, name + 1);
  bool has_parameters = line.text.data[line.tokens[name].span.end] == '(';
  uint32_t body = has_parameters ? lexed_find(&line, name + 2, ")") + 1 : name + 1;
  MacroCost *macro = ARENA_NEW(estimate->arena, MacroCost);
  *macro = (MacroCost){name, MIN(body, line.count), line.count, false, {1, 1}};
  g_hash_table_insert(estimate->macros, name_at(estimate, name), macro);
  return line.count;
}

void screen_expansion(Parse *parse, const Lexed *lexed, Span blame) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
  Estimate estimate = {arena, lexed, macros};
  double total = 0;
  for (uint32_t begin = 0; begin < lexed->count && !parse->failed;) {
    uint32_t end = begin;
    while (end < lexed->count &&
           !(lexed_is_directive(lexed, end, "define") && end + 2 < lexed->count))
      end++;
    total += g_hash_table_size(macros) ? weigh(&estimate, begin, end, NULL) : 0;
    if (total > MOST_TOKENS)
      parse_fail(parse, DIAG_SOURCE_LIMIT, blame.file ? blame : lexed->tokens[begin].span,
                 "from here on, macros expand to more than %d tokens", MOST_TOKENS);
    begin = end < lexed->count ? add_macro(&estimate, end + 2) : end;
  }
}
