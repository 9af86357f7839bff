// The terms of a point: its variables, their values at entry, and what is derived from arrays.
#include "invariants/model.h"

#include <string.h>

typedef struct {
  Arena *arena;
  const Point *point;
  GArray *terms;
  uint32_t derived_count;
} Deriver;

#define TERM_AT(deriver, index) (&g_array_index((deriver)->terms, Term, index))

static bool flows_meet(int32_t left, int32_t right) {
  return left < 0 || right < 0 || left == right;
}

bool terms_meet(const Term *left, const Term *right) {
  return flows_meet(left->flow, right->flow);
}

static void add_term(Deriver *deriver, Term term, const char *plain) {
  term.plain = plain;
  term.twin = -1;
  term.name =
      term.is_orig && !term.is_fixed ? arena_printf(deriver->arena, "orig(%s)", plain) : plain;
  for (guint i = 0; term.is_orig && i < deriver->terms->len; i++) {
    Term *other = TERM_AT(deriver, i);
    if (!other->is_orig && g_str_equal(other->plain, plain)) {
      other->twin = (int32_t)deriver->terms->len;
      term.twin = (int32_t)i;
    }
  }
  g_array_append_val(deriver->terms, term);
}

static void add_variables(Deriver *deriver, const Point *source, bool is_orig) {
  guint count = MIN(source->variables->len, MOST_TERMS);
  // The result goes first, since the earlier term stands on the left of a fact.
  for (guint i = 0; i < 2 * count; i++) {
    Term term = *VARIABLE_AT(source, i % count);
    if (g_str_has_prefix(term.name, "return") != (i < count) ||
        (term.is_by_value && deriver->point->entry && !is_orig))
      continue;
    term.left = (int32_t)(i % count);
    term.is_orig = is_orig;
    term.is_background |= is_orig;
    add_term(deriver, term, term.name);
  }
}

static void add_size(Deriver *deriver, int32_t index) {
  Term whole = *TERM_AT(deriver, index);
  bool is_string = !whole.is_array && whole.sort == SORT_STRING && !deriver->point->is_from_trace;
  // The fields of an array of structs are as many as its elements.
  if (!is_string && !(whole.is_array && g_str_has_suffix(whole.plain, "[]")))
    return;
  add_term(deriver,
           (Term){.kind = TERM_SIZE,
                  .left = index,
                  .is_orig = whole.is_orig,
                  .is_background =
                      whole.is_background || (whole.is_array && deriver->point->kind == POINT_LOOP),
                  .declared_length = whole.declared_length,
                  .flow = whole.index_flow},
           arena_printf(deriver->arena, is_string ? "strlen(%s)" : "size(%s)", whole.plain));
}

static void add_subscript(Deriver *deriver, TermKind kind, int32_t array, int32_t index,
                          int32_t offset) {
  if (deriver->derived_count++ >= MOST_DERIVED)
    return;
  Term term = *TERM_AT(deriver, array);
  const Term *subscript = TERM_AT(deriver, index);
  const char *plain =
      arena_printf(deriver->arena, "%.*s[%s%s%s]", (int)strlen(term.plain) - 2, term.plain,
                   kind == TERM_PART ? "0.." : "",
                   term.is_orig ? subscript->plain : subscript->name, offset ? "-1" : "");
  term.kind = kind;
  term.left = array;
  term.right = index;
  term.offset = offset;
  term.is_array = kind == TERM_PART;
  term.is_background &= subscript->is_background;
  add_term(deriver, term, plain);
}

static bool can_index(const Term *array, const Term *index) {
  return array->is_array && g_str_has_suffix(array->plain, "[]") && !strstr(array->plain, "[][]") &&
         !index->is_array && index->sort == SORT_INTEGER &&
         flows_meet(array->index_flow, index->flow) && (index->is_orig || !array->is_orig);
}

void terms_derive(Model *model, Point *point) {
  g_autoptr(GArray) terms = g_array_new(false, false, sizeof(Term));
  Deriver deriver = {model->arena, point, terms, 0};
  add_variables(&deriver, point, false);
  if (point->entry)
    add_variables(&deriver, point->entry, true);
  int32_t count = (int32_t)terms->len;
  for (int32_t i = 0; i < count; i++)
    add_size(&deriver, i);
  for (int32_t array = 0; array < count; array++) {
    for (int32_t index = 0; index < count; index++) {
      const Term *subscript = TERM_AT(&deriver, index);
      if (!can_index(TERM_AT(&deriver, array), subscript))
        continue;
      // Without a data flow to go by, every integer is a candidate, so each gets one term only.
      bool is_known = subscript->flow >= 0 && TERM_AT(&deriver, array)->index_flow >= 0;
      add_subscript(&deriver, TERM_ELEMENT, array, index, 0);
      if (is_known) {
        add_subscript(&deriver, TERM_ELEMENT, array, index, -1);
        add_subscript(&deriver, TERM_PART, array, index, -1);
      }
    }
  }
  point->term_count = terms->len;
  point->terms = ARENA_ARRAY(model->arena, Term, terms->len);
  for (guint i = 0; i < terms->len; i++)
    point->terms[i] = *TERM_AT(&deriver, i);
}

// ---- Their values -------------------------------------------------------------------------------

static Datum size_of(const Term *whole, const Datum *datum) {
  if (whole->is_array)
    return (Datum){.number = datum->number, .is_present = datum->is_present};
  return datum->sequence ? datum_of(datum->sequence->length) : (Datum){0};
}

static Datum subscript_of(const Term *term, const Datum *array, const Datum *index) {
  Sequence *whole = array->sequence;
  Number at = index->number + term->offset;
  if (term->kind == TERM_PART)
    at = MAX(at, -1);
  if (!whole || !index->is_present || at >= whole->length || (at < 0 && term->kind == TERM_ELEMENT))
    return (Datum){0};
  if (term->kind == TERM_ELEMENT)
    return datum_of(whole->cells[(uint32_t)at]);
  if (at + 1 == whole->length)
    return datum_copy(array);
  Sequence *part = sequence_new((uint32_t)(at + 1));
  memcpy(part->cells, whole->cells, part->length * sizeof(Number));
  return datum_of_array(part);
}

void terms_evaluate(const Point *point, const Datum *values, const Datum *entry, Datum *sample) {
  for (uint32_t i = 0; i < point->term_count; i++) {
    const Term *term = &point->terms[i];
    const Datum *source = term->is_orig ? entry : values;
    if (term->kind == TERM_VARIABLE)
      sample[i] = source ? datum_copy(&source[term->left]) : (Datum){0};
    else if (term->kind == TERM_SIZE)
      sample[i] = size_of(&point->terms[term->left], &sample[term->left]);
    else
      sample[i] = subscript_of(term, &sample[term->left], &sample[term->right]);
  }
  // An array that is too long to look into has only its size.
  for (uint32_t i = 0; i < point->term_count; i++)
    if (point->terms[i].is_array && !sample[i].sequence)
      sample[i].is_present = false;
}
