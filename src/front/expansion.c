// A few lines of macros can expand to billions of tokens, and libclang cannot be interrupted. So we
// estimate the expansion first: a use costs its macro's body, plus its arguments as often as the
// body repeats a parameter. It takes every `#if` to hold.
#include "front/parse.h"

// A long token, such as a string, counts as several.
enum { BYTES_PER_TOKEN = 16 };

typedef struct {
  double tokens; // apart from parameters
  double copies; // of the most repeated parameter
} Cost;

typedef struct {
  const Lexed *lexed;
  uint32_t name; // these are indexes of tokens
  uint32_t body;
  uint32_t end;
  bool is_weighed;
  Cost cost;
} MacroCost;

typedef struct {
  Arena *arena;
  GHashTable *macros; // name to MacroCost
  const Lexed *lexed;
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

static Cost macro_cost(const Estimate *outer, MacroCost *macro);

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
    const Token *token = &estimate->lexed->tokens[index];
    bool is_name = token->kind == TOKEN_IDENTIFIER;
    const char *name = is_name ? name_at(estimate, index) : "";
    double *parameter = copies ? g_hash_table_lookup(copies, name) : NULL;
    MacroCost *macro = parameter ? NULL : g_hash_table_lookup(estimate->macros, name);
    Cost cost = macro ? macro_cost(estimate, macro) : (Cost){0, 1};
    // `#` may double a string, by escaping its backslashes.
    if (parameter)
      *parameter += lexed_is(estimate->lexed, index - 1, "#") ? 2 * factor : factor;
    uint32_t own = 1 + (token->span.end - token->span.begin) / BYTES_PER_TOKEN;
    total += factor * (own + cost.tokens);
    next_factor = cost.copies;
  }
  return total;
}

static Cost macro_cost(const Estimate *outer, MacroCost *macro) {
  if (macro->is_weighed)
    return macro->cost;
  macro->is_weighed = true; // a macro does not expand within itself
  Estimate *estimate = &(Estimate){outer->arena, outer->macros, macro->lexed};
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
  *macro = (MacroCost){estimate->lexed, name, MIN(body, line.count), line.count, false, {1, 1}};
  g_hash_table_insert(estimate->macros, name_at(estimate, name), macro);
  return line.count;
}

double expansion_weigh(Arena *arena, GHashTable *macros, const Lexed *lexed, uint32_t *at,
                       uint32_t end) {
  Estimate estimate = {arena, macros, lexed};
  uint32_t begin = *at;
  while (*at < end && !(lexed_is_directive(lexed, *at, "define") && *at + 2 < lexed->count))
    ++*at;
  double total = g_hash_table_size(macros) ? weigh(&estimate, begin, *at, NULL) : *at - begin;
  if (*at < end)
    *at = add_macro(&estimate, *at + 2);
  return total;
}

double expansion_heaviest(Arena *arena, GHashTable *macros) {
  double most = 0;
  GHashTableIter all;
  g_hash_table_iter_init(&all, macros);
  for (void *macro; g_hash_table_iter_next(&all, NULL, &macro);)
    most = MAX(most, macro_cost(&(Estimate){arena, macros, NULL}, macro).tokens);
  return most;
}
