// Declarations of program points in Daikon's format 2.0.
#include "invariants/dtrace.h"

#include <stdlib.h>
#include <string.h>

void values_free(void *values) {
  data_clear((Datum *)((GArray *)values)->data, ((GArray *)values)->len);
  g_array_unref(values);
}

void declaration_free(void *data) {
  Declared *declared = data;
  EACH(Slot, slot, declared->slots) {
    g_string_free(slot->text, true);
    data_clear(&slot->datum, 1);
  }
  g_array_unref(declared->slots);
  g_ptr_array_unref(declared->parents);
  g_hash_table_unref(declared->calls);
  g_ptr_array_unref(declared->stack);
  g_free(declared);
}

// Declarations spell a blank `\_` and a backslash `\\`.
const char *declaration_unescape(Arena *out, const char *name) {
  char *plain = arena_string(out, name);
  char *to = plain;
  for (const char *from = name; *from; from++) {
    bool is_escape = from[0] == '\\' && (from[1] == '_' || from[1] == '\\');
    from += is_escape;
    *to++ = is_escape && *from == '_' ? ' ' : *from;
  }
  *to = '\0';
  return plain;
}

static Declared *declare(Reader *reader, const char *name) {
  const char *mark = strstr(name, ":::");
  const char *place = mark ? mark + 3 : "";
  PointKind kind = g_str_equal(place, "ENTER")                                   ? POINT_ENTER
                   : g_str_has_prefix(place, "EXIT")                             ? POINT_EXIT
                   : g_str_equal(place, "OBJECT") || g_str_equal(place, "CLASS") ? POINT_OBJECT
                                                                                 : POINT_LOOP;
  Declared *declared = g_new0(Declared, 1);
  *declared =
      (Declared){.point = model_add_point(reader->model, kind, name),
                 .slots = g_array_new(false, false, sizeof(Slot)),
                 .parents = g_ptr_array_new(),
                 .calls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, values_free),
                 .stack = g_ptr_array_new_with_free_func(values_free)};
  Point *point = declared->point;
  point->is_from_trace = true;
  point->subject =
      bytes_copy(reader->model->arena, (Bytes){name, mark ? (size_t)(mark - name) : strlen(name)})
          .data;
  g_hash_table_insert(reader->declared, (char *)point->name, declared);
  return declared;
}

static void add_variable(Reader *reader, Declared *declared, const char *text) {
  Arena *arena = reader->model->arena;
  Slot slot = {.name = declaration_unescape(arena, text), .text = g_string_new(NULL)};
  g_autoptr(GString) name = g_string_new(slot.name);
  g_string_replace(name, "[..]", "[]", 0);
  Term variable = {.name = arena_string(arena, name->str), .flow = -1, .index_flow = -1};
  g_array_append_val(declared->slots, slot);
  g_array_append_val(declared->point->variables, variable);
}

static bool set_representation(Reader *reader, Term *variable, const char *text) {
  static const struct {
    const char *name;
    Sort sort;
  } types[] = {
      {"int", SORT_INTEGER},      {"double", SORT_REAL},   {"boolean", SORT_BOOLEAN},
      {"hashcode", SORT_POINTER}, {"string", SORT_STRING}, {"java.lang.String", SORT_STRING},
      {"float", SORT_REAL},       {"long", SORT_INTEGER},  {"char", SORT_INTEGER},
      {"short", SORT_INTEGER},    {"byte", SORT_INTEGER}};
  variable->is_array = g_str_has_suffix(text, "[]");
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
    if (bytes_is((Bytes){text, strlen(text) - (variable->is_array ? 2 : 0)}, types[i].name)) {
      variable->sort = types[i].sort;
      return true;
    }
  }
  return reader_fail(reader, "`%s` is no rep-type", text);
}

static bool read_variable_field(Reader *reader, Declared *declared, const char *key, char *text) {
  guint last = declared->slots->len - 1;
  Term *variable = VARIABLE_AT(declared->point, last);
  Slot *slot = &g_array_index(declared->slots, Slot, last);
  if (g_str_equal(key, "rep-type"))
    return set_representation(reader, variable, text);
  if (g_str_equal(key, "constant")) {
    slot->is_constant = true;
    g_string_assign(slot->text, text);
  } else if (g_str_equal(key, "flags")) {
    variable->is_by_value = strstr(text, "is_param");
    variable->is_synthetic = strstr(text, "synthetic");
    variable->is_never_null = strstr(text, "non_null");
  } else if (g_str_equal(key, "comparability") && reader->has_comparability) {
    char *index = NULL;
    variable->flow = (int32_t)strtol(text, &index, 10);
    variable->index_flow = *index == '[' ? (int32_t)strtol(index + 1, NULL, 10) : -1;
  }
  return true;
}

static bool read_field(Reader *reader, Declared *declared, char *key) {
  static const char *const keys[] = {
      "ppt-type",       "parent",       "flags",         "var-kind",  "enclosing-var",
      "reference-type", "array",        "dec-type",      "rep-type",  "lang-flags",
      "comparability",  "constant",     "min-value",     "max-value", "min-length",
      "max-length",     "valid-values", "function-args", "variable",  NULL};
  char *text = key + strcspn(key, " \t");
  if (*text)
    *text++ = '\0';
  g_strstrip(text);
  if (!g_strv_contains(keys, key))
    return reader_fail(reader, "`%s` has no place in a declaration; is a blank line missing?", key);
  if (g_str_equal(key, "variable")) {
    add_variable(reader, declared, text);
  } else if (declared->slots->len) {
    return read_variable_field(reader, declared, key, text);
  } else if (g_str_equal(key, "parent") && g_str_has_prefix(text, "parent ")) {
    char *name = g_strchug(text + strlen("parent "));
    name[strcspn(name, " \t")] = '\0';
    g_ptr_array_add(declared->parents, (char *)declaration_unescape(reader->model->arena, name));
  }
  return true;
}

static bool finish_variables(Reader *reader, Declared *declared) {
  for (guint i = 0; i < declared->slots->len; i++) {
    Term *variable = VARIABLE_AT(declared->point, i);
    Slot *slot = &g_array_index(declared->slots, Slot, i);
    // What a parameter points at is the caller's to see.
    variable->is_by_value &= !variable->is_array && variable->sort != SORT_STRING;
    variable->is_background = slot->is_constant;
    if (slot->is_constant && !reader_parse_value(reader, variable, slot->text->str, &slot->datum))
      return false;
  }
  return true;
}

// Daikon numbers each way out of a function, and reports on their union as well.
static void join_exits(Reader *reader, Declared *declared) {
  Point *point = declared->point;
  g_autofree char *name = g_strconcat(point->subject, ":::EXIT", NULL);
  if (point->kind != POINT_EXIT || g_str_equal(point->name, name))
    return;
  Declared *whole = g_hash_table_lookup(reader->declared, name);
  if (!whole) {
    whole = declare(reader, name);
    g_array_append_vals(whole->point->variables, point->variables->data, point->variables->len);
    g_ptr_array_extend(whole->parents, declared->parents, NULL, NULL);
    point->is_passage = true;
    whole->first_exit = point;
    // The union is reported first.
    GPtrArray *points = reader->model->points;
    g_ptr_array_add(points, g_ptr_array_steal_index(points, points->len - 2));
  } else if (whole->first_exit && !whole->first_exit->terms) {
    whole->first_exit->is_passage = false;
  }
  g_ptr_array_set_size(declared->parents, 0);
  g_ptr_array_add(declared->parents, (char *)whole->point->name);
}

bool declaration_read(Reader *reader, const char *text) {
  if (!reader->has_version)
    return reader_fail(reader, "`decl-version 2.0` must come before the first declaration");
  const char *name = declaration_unescape(reader->model->arena, text);
  // Each trace of a program may repeat its declarations.
  Declared *declared = g_hash_table_contains(reader->declared, name) ? NULL : declare(reader, name);
  for (char *line; (line = reader_line(reader)) && *g_strchug(line);) {
    bool is_comment = line[0] == '#' || g_str_has_prefix(line, "//");
    if (declared && !is_comment && !read_field(reader, declared, line))
      return false;
  }
  if (declared && finish_variables(reader, declared))
    join_exits(reader, declared);
  return !reader->has_failed;
}

// ---- Linking ------------------------------------------------------------------------------------

static void add_chains(Reader *reader, Point *point) {
  EACH(Term, variable, point->variables) {
    if (variable->sort != SORT_BOOLEAN || variable->is_array)
      continue;
    Chain *chain = g_hash_table_lookup(reader->booleans, variable->name);
    if (!chain) {
      chain = model_add_chain(reader->model);
      g_ptr_array_add(chain->tests, (char *)variable->name);
      g_hash_table_insert(reader->booleans, (char *)variable->name, chain);
    }
    point_add_space(point,
                    (Space){.chain = chain, .is_own = true, .is_objects = !variable->is_by_value});
  }
}

static bool leads_to(const Point *from, const Point *to) {
  EACH(Link, link, from->links) {
    if (leads_to(link->target, to))
      return true;
  }
  return from == to;
}

void declaration_link(Reader *reader, Declared *declared) {
  if (declared->is_linked)
    return;
  declared->is_linked = true;
  Point *point = declared->point;
  g_autofree char *name = g_strconcat(point->subject, ":::ENTER", NULL);
  if (point->kind == POINT_EXIT)
    declared->entry = g_hash_table_lookup(reader->declared, name);
  point->entry = declared->entry ? declared->entry->point : NULL;
  for (guint i = 0; i < declared->parents->len; i++) {
    Declared *parent = g_hash_table_lookup(reader->declared, declared->parents->pdata[i]);
    if (!parent)
      continue;
    declaration_link(reader, parent);
    const Point *target = parent->point;
    bool fits = target->kind == POINT_OBJECT || (target->entry == point->entry && point->entry);
    if (fits && !leads_to(target, point))
      g_array_append_vals(point->links, &(Link){.target = parent->point, .receiver = ""}, 1);
  }
  if (!point->is_passage)
    add_chains(reader, point);
}
