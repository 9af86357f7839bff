// Laws in words.
#include "laws/law.h"

#include <math.h>
#include <string.h>

const char *const *strings_keep(Arena *out, const GPtrArray *strings) {
  const char **list = ARENA_ARRAY(out, const char *, strings->len + 1);
  for (uint32_t i = 0; i < strings->len; i++)
    list[i] = strings->pdata[i];
  return list;
}

static bool is_function_name(const Data *data, char letter) {
  for (uint32_t i = 0; i < data->table_count; i++)
    if (data->tables[i].name[0] == letter && !data->tables[i].name[1])
      return true;
  return false;
}

// Each sort has its own run of letters. None has `k`, which counts periods.
Names spell_names(Arena *out, const Data *data, const Law *law) {
  static const char *const alphabets[] = {"pqrs", "xyzwuv", "abcde", "mnij", "tgh"};
  uint8_t alphabet_of[MOST_SORTS + MOST_WIDTH] = {0};
  uint32_t used[G_N_ELEMENTS(alphabets)] = {0};
  uint32_t last = 0;
  Names names = {0};
  for (uint32_t i = 0; i < law->variable_count; i++) {
    uint8_t *own = &alphabet_of[law->sorts[i]];
    if (!*own && !data->sorts[law->sorts[i]].is_boolean)
      *own = last = MIN(last + 1, G_N_ELEMENTS(alphabets) - 1);
    const char *letters = alphabets[*own];
    while (letters[used[*own]] && is_function_name(data, letters[used[*own]]))
      used[*own]++;
    names.of[i] = letters[used[*own]] ? arena_string(out, (char[]){letters[used[*own]++], 0})
                                      : arena_printf(out, "%c%u", *letters, i);
  }
  return names;
}

static const uint8_t *spell_from(GString *out, const Data *data, const uint8_t *symbols,
                                 const Names *names, const char *prefix) {
  uint8_t symbol = *symbols++;
  if (symbol >= VARIABLE) {
    g_string_append(out, names->of[symbol - VARIABLE]);
    return symbols;
  }
  g_string_append_c(g_string_append(g_string_append(out, prefix), data->tables[symbol].name), '(');
  for (uint32_t i = 0; i < data->tables[symbol].arity; i++)
    symbols = spell_from(g_string_append(out, i ? ", " : ""), data, symbols, names, prefix);
  g_string_append_c(out, ')');
  return symbols;
}

void spell_term(GString *out, const Data *data, const Term *term, const Names *names,
                const char *prefix) {
  spell_from(out, data, term->symbols, names, prefix);
}

static const char *spell_period(Arena *out, double period) {
  double turns = nearbyint(period / G_PI);
  if (turns >= 1 && turns <= 8 && numbers_agree(period, turns * G_PI, 1e-5))
    return turns == 1 ? "pi" : arena_printf(out, "%g*pi", turns);
  return arena_printf(out, "%.15g", period);
}

static const char *spell_operands(Arena *out, const Guard *guard, const Names *names) {
  const char *text = names->of[guard->operands[0]];
  for (uint32_t i = 1; i < guard->count; i++)
    text = arena_printf(out, "%s, %s", text, names->of[guard->operands[i]]);
  return text;
}

const char *spell_guard(Arena *out, const Data *data, const Guard *guard, const Names *names) {
  static const char *const constants[] = {"true", "false", "0", "1"};
  const char *first = names->of[guard->operands[0]];
  const char *second = names->of[guard->operands[guard->count > 1]];
  bool is_negated = guard->is_negated;
  const char *equals = is_negated ? "!=" : "=";
  switch (guard->kind) {
  case GUARD_CONSTANT:
    if (guard->detail == CONSTANT_EMPTY)
      return arena_printf(out, "%s is %sempty", first, is_negated ? "not " : "");
    return arena_printf(out, "%s %s %s", first, equals, constants[guard->detail]);
  case GUARD_EQUAL:
    return arena_printf(out, "%s %s %s", first, equals, second);
  case GUARD_LESS:
    return arena_printf(out, "%s %s %s", first, is_negated ? ">=" : "<", second);
  case GUARD_POSITIVE:
    return arena_printf(out, "%s %s 0", first, is_negated ? "<=" : ">");
  case GUARD_NEGATIVE:
    return arena_printf(out, "%s %s 0", first, is_negated ? ">=" : "<");
  case GUARD_NATURAL:
    return arena_printf(out, "min(%s) %s 0", spell_operands(out, guard, names),
                        is_negated ? "<" : ">=");
  case GUARD_OPPOSITE:
    return arena_printf(out, "%s %s -%s", first, equals, second);
  case GUARD_CONGRUENT:
    return arena_printf(out, "%s %s %s + %s*k", first, equals, second,
                        spell_period(out, guard->period));
  default:
    return arena_printf(out, "%s%s(%s)", is_negated ? "not " : "", data->tables[guard->detail].name,
                        spell_operands(out, guard, names));
  }
}

// Also appends the side to `text`.
static const char *const *spell_side(Arena *out, const Data *data, const Law *law,
                                     const Names *names, bool is_right, GString *text) {
  const char **atoms = ARENA_ARRAY(out, const char *, MOST_ATOMS + 1);
  uint32_t count = 0;
  for (const Atom *atom = law->atoms; atom < law->atoms + law->atom_count; atom++) {
    if (atom->is_right != is_right)
      continue;
    size_t start = g_string_append(text, count ? " & " : "")->len;
    spell_term(text, data, &atom->term, names, "");
    g_string_append(g_string_append(text, " = "), names->of[atom->result]);
    atoms[count++] = arena_string(out, text->str + start);
  }
  return atoms;
}

LawStatement spell_law(Arena *out, const Data *data, const Law *law) {
  Names names = spell_names(out, data, law);
  g_autoptr(GString) text = g_string_sized_new(128);
  const char **guards = ARENA_ARRAY(out, const char *, MOST_GUARDS + 1);
  for (uint32_t i = 0; i < law->guard_count; i++) {
    guards[i] = spell_guard(out, data, &law->guards[i], &names);
    g_string_append(g_string_append(text, i ? " and " : "if "), guards[i]);
  }
  g_string_append(text, law->guard_count ? ": " : "");
  LawStatement statement = {.guards = guards,
                            .is_equivalence = law->is_equivalence,
                            .name = law->name,
                            .size = law_size(law),
                            .support = law->support,
                            .is_sampled = law->is_sampled,
                            .breaks = law->breaks};
  statement.left = spell_side(out, data, law, &names, false, text);
  if (statement.left[0])
    g_string_append(text, law->is_equivalence ? " <=> " : " => ");
  statement.right = spell_side(out, data, law, &names, true, text);
  statement.text = arena_string(out, text->str);
  return statement;
}
