// Facts as text: as Daikon spells them for a trace, as a person would for a C program, and as code.
#include "invariants/facts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(...) arena_printf(speller->arena, __VA_ARGS__)
#define TERM(index) (&speller->point->terms[fact->terms[index]])
#define NAME(index) spell_term(speller, fact->terms[index])
#define EACH_OF(index) spell_each(speller, fact->terms[index])

static const char *const relation_names[] = {"", "<", "==", "<=", ">", "!=", ">="};

static const char *fail(Speller *speller, const char *text) {
  speller->has_failed = true;
  return text;
}

// ---- Values -------------------------------------------------------------------------------------

static const char *spell_real(Speller *speller, Number number) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (isinf(number))
    return fail(speller, number < 0 ? "-Infinity" : "Infinity");
  for (int precision = 15; precision <= 17; precision++) {
    g_snprintf(digits, sizeof digits, "%.*g", precision, (double)number);
    if (g_ascii_strtod(digits, NULL) == (double)number)
      break;
  }
  return TEXT("%s%s", digits, digits[strspn(digits, "-0123456789")] ? "" : ".0");
}

static const char *spell_plain(Speller *speller, Number number) {
  return number == floorl(number) ? TEXT("%.0Lf", number + 0.0L) : spell_real(speller, number);
}

static const char *spell_number(Speller *speller, const Term *term, Number number) {
  const Type *type = term->type;
  if (term->sort == SORT_REAL)
    return spell_real(speller, number);
  if (term->sort == SORT_BOOLEAN && !speller->is_code)
    return number != 0 ? "true" : "false";
  if (term->sort == SORT_POINTER || term->sort == SORT_STRING)
    return number != 0 ? "a pointer" : speller->point->is_from_trace ? "null" : "NULL";
  for (uint32_t i = 0; type && i < type->count; i++)
    if (type->enumerators[i].value == number)
      return type->enumerators[i].name;
  if (type && type->scalar == SCALAR_I8 && number >= ' ' && number <= '~' && number != '\'' &&
      number != '\\')
    return TEXT("'%c'", (char)number);
  return spell_plain(speller, number);
}

static const char *spell_sequence(Speller *speller, const Term *term, const Sequence *sequence) {
  g_autoptr(GString) text = g_string_new(term->is_array ? "[" : "\"");
  for (uint32_t i = 0; i < sequence->length; i++) {
    if (!term->is_array) {
      char byte = (char)(unsigned char)sequence->cells[i];
      bytes_append_escaped(text, (Bytes){&byte, 1}, '"');
    } else if (i == 16) {
      g_string_append(text, ", ...");
      break;
    } else {
      g_string_append_printf(text, "%s%s", i ? ", " : "",
                             spell_number(speller, term, sequence->cells[i]));
    }
  }
  return TEXT("%s%s", text->str, term->is_array ? "]" : "\"");
}

// ---- Terms --------------------------------------------------------------------------------------

static const char *spell_term(Speller *speller, int32_t index);

// A term's expression, as of the time when it has its value.
static const char *spell_expression(Speller *speller, const Term *term) {
  const Term *terms = speller->point->terms;
  const char *name = term->plain;
  if (term->kind == TERM_SIZE && terms[term->left].is_array)
    return term->declared_length ? spell_plain(speller, term->declared_length) : fail(speller, "");
  if (term->kind == TERM_SIZE)
    return TEXT("(long)strlen(%s)", spell_expression(speller, &terms[term->left]));
  if (term->kind == TERM_PART)
    return spell_expression(speller, &terms[term->left]);
  if (term->kind == TERM_ELEMENT)
    return TEXT("%s[%s%s]", spell_expression(speller, &terms[term->left]),
                term->is_orig ? spell_expression(speller, &terms[term->right])
                              : spell_term(speller, term->right),
                term->offset ? " - 1" : "");
  if (term->is_array)
    name = TEXT("%.*s", (int)strlen(name) - 2, name);
  if (strstr(term->plain, "[]") && strstr(term->plain, "[]")[2])
    return fail(speller, name);
  size_t stars = strspn(name, "*");
  const char *rest = name + stars;
  if (speller->point->has_receiver)
    return TEXT("%.*sself->%s", (int)stars, name, rest);
  bool is_result = g_str_has_prefix(rest, "return") && !g_ascii_isalnum(rest[6]) && rest[6] != '_';
  return is_result ? TEXT("%.*sresult%s", (int)stars, name, rest + 6) : name;
}

static const char *spell_term(Speller *speller, int32_t index) {
  const Term *term = &speller->point->terms[index];
  if (!speller->is_code)
    return term->name;
  const char *expression = spell_expression(speller, term);
  if (!term->is_orig || term->is_fixed)
    return expression;
  // Only a scalar that is always there can be saved at entry.
  const Summary *summary = speller->point->summary;
  if (term->is_array || term->sort == SORT_STRING || speller->has_failed ||
      summary->profiles[index].count < summary->samples)
    return fail(speller, expression);
  g_auto(GStrv) words = g_regex_split_simple("\\W+", term->plain, 0, 0);
  g_autofree char *joined = g_strjoinv("_", words);
  const char *name =
      TEXT("orig_%.*s", (int)strlen(joined) - g_str_has_suffix(term->plain, "]"), joined);
  const char *capture = TEXT("__typeof__(+%s) %s = %s;", expression, name, expression);
  if (term->sort == SORT_POINTER)
    capture = TEXT("const void *%s = %s;", name, expression);
  if (!g_ptr_array_find_with_equal_func(speller->captures, capture, g_str_equal, NULL))
    g_ptr_array_add(speller->captures, (char *)capture);
  return name;
}

static const char *spell_each(Speller *speller, int32_t index) {
  const char *name = spell_term(speller, index);
  if (!speller->point->terms[index].is_array)
    return name;
  return TEXT(speller->is_code ? "%s[each]" : "%s elements", name);
}

// ---- Conditions ---------------------------------------------------------------------------------

static const char *spell_within(Speller *speller, const Condition *condition, int outer) {
  Operator operation = condition->operation;
  const Condition *leaf = operation == OPERATOR_NOT ? condition->left : condition;
  bool is_test = outer <= operator_precedence(OPERATOR_AND);
  if (speller->point->is_from_trace && is_test && leaf->term >= 0 &&
      speller->point->terms[leaf->term].sort == SORT_BOOLEAN)
    return TEXT("%s == %s", spell_term(speller, leaf->term), operation ? "false" : "true");
  if (!operation)
    return condition->term < 0 ? condition->spelling : spell_term(speller, condition->term);
  int precedence = operator_precedence(operation);
  if (!condition->right)
    return TEXT("%s%s", operator_spelling(operation),
                spell_within(speller, condition->left, precedence));
  bool is_logical = operation == OPERATOR_AND || operation == OPERATOR_OR;
  const char *text = TEXT("%s %s %s", spell_within(speller, condition->left, precedence),
                          operator_spelling(operation),
                          spell_within(speller, condition->right, precedence + !is_logical));
  bool is_mixed = operation == OPERATOR_AND && outer == operator_precedence(OPERATOR_OR);
  return precedence < outer || is_mixed ? TEXT("(%s)", text) : text;
}

const char *spell_condition(Speller *speller, const Condition *condition) {
  return spell_within(speller, condition, 0);
}

// ---- Templates ----------------------------------------------------------------------------------

static const char *spell_choices(Speller *speller, const char *name, const char *const *choices,
                                 uint32_t count, bool are_strings) {
  const char *text = NULL;
  for (uint32_t i = 0; i < count; i++) {
    const char *choice = choices[i];
    if (speller->is_code && are_strings)
      choice = TEXT("!strcmp(%s, %s)", name, choice);
    else if (speller->is_code || count == 1)
      choice = TEXT("%s == %s", name, choice);
    text = text ? TEXT("%s%s%s", text, speller->is_code ? " || " : ", ", choice) : choice;
  }
  return speller->is_code || count == 1 ? text : TEXT("%s one of { %s }", name, text);
}

static const char *spell_one_of(Speller *speller, const Fact *fact) {
  const char *choices[MOST_CHOICES];
  for (uint32_t i = 0; i < fact->count; i++)
    choices[i] = spell_number(speller, TERM(0), fact->numbers[i]);
  if (TERM(0)->sort == SORT_BOOLEAN && !TERM(0)->is_array && !speller->point->is_from_trace)
    return TEXT("%s%s", fact->numbers[0] != 0 ? "" : "!", NAME(0));
  return spell_choices(speller, EACH_OF(0), choices, fact->count, false);
}

static const char *spell_whole(Speller *speller, const Fact *fact) {
  const char *choices[MOST_CHOICES];
  for (uint32_t i = 0; i < fact->count; i++)
    choices[i] = spell_sequence(speller, TERM(0), fact->sequences[i]);
  speller->has_failed |= TERM(0)->is_array;
  return spell_choices(speller, NAME(0), choices, fact->count, true);
}

static const char *spell_bound(Speller *speller, const Fact *fact) {
  return TEXT("%s %s %s", EACH_OF(0), relation_names[fact->relation],
              spell_number(speller, TERM(0), fact->numbers[0]));
}

static const char *spell_modulus(Speller *speller, const Fact *fact) {
  if (speller->point->is_from_trace)
    return TEXT("%s == %.0Lf  (mod %.0Lf)", EACH_OF(0), fact->numbers[1], fact->numbers[0]);
  // C's remainder of a negative number is negative.
  if (fact->numbers[1] != 0 && speller->point->summary->profiles[fact->terms[0]].tally.least < 0)
    return TEXT("(%s - %.0Lf) %% %.0Lf == 0", EACH_OF(0), fact->numbers[1], fact->numbers[0]);
  return TEXT("%s %% %.0Lf == %.0Lf", EACH_OF(0), fact->numbers[0], fact->numbers[1]);
}

// Appends `factor * name` to a sum; a NULL name stands for 1.
static const char *add_to_sum(Speller *speller, const char *sum, Number factor, const char *name) {
  if (factor == 0)
    return sum;
  const char *size = spell_plain(speller, fabsl(factor));
  const char *part = !name ? size : fabsl(factor) == 1 ? name : TEXT("%s * %s", size, name);
  return sum ? TEXT("%s %c %s", sum, factor < 0 ? '-' : '+', part)
             : TEXT("%s%s", factor < 0 ? "-" : "", part);
}

static const char *spell_linear(Speller *speller, const Fact *fact) {
  const char *left = add_to_sum(speller, NULL, fact->numbers[0], NAME(0));
  Number constant = fact->numbers[fact->arity];
  if (speller->point->is_from_trace) {
    for (uint32_t i = 1; i < fact->arity; i++)
      left = add_to_sum(speller, left, fact->numbers[i], NAME(i));
    return TEXT("%s == 0", add_to_sum(speller, left, constant, NULL));
  }
  const char *right = NULL;
  bool has_real = TERM(0)->sort == SORT_REAL;
  for (uint32_t i = 1; i < fact->arity; i++) {
    has_real |= TERM(i)->sort == SORT_REAL;
    if (fact->numbers[i] < 0)
      right = add_to_sum(speller, right, -fact->numbers[i], NAME(i));
  }
  for (uint32_t i = 1; i < fact->arity; i++) {
    if (fact->numbers[i] > 0 && (right || constant == 0))
      right = add_to_sum(speller, right, -fact->numbers[i], NAME(i));
    else if (fact->numbers[i] > 0)
      left = add_to_sum(speller, left, fact->numbers[i], NAME(i));
  }
  right = add_to_sum(speller, right, -constant, NULL);
  if (has_real && speller->is_code)
    return TEXT("fabs(%s - (%s)) <= 1e-9 * (1 + fabs(%s))", left, right ? right : "0", left);
  return TEXT("%s == %s", left, right ? right : "0");
}

static const char *spell_compare(Speller *speller, const Fact *fact) {
  const char *relation = relation_names[fact->relation];
  if (fact->numbers[0] != 0) {
    Fact line = *fact;
    memcpy(line.numbers, (Number[]){1, -1, -fact->numbers[0]}, 3 * sizeof(Number));
    return spell_linear(speller, &line);
  }
  if (TERM(1)->is_array) {
    speller->has_failed = true;
    return TEXT("%s %s %s%s", NAME(0), relation, NAME(1),
                fact->relation == EQUAL ? "" : " (elementwise)");
  }
  if (speller->is_code && TERM(0)->sort == SORT_STRING)
    return TEXT("strcmp(%s, %s) %s 0", NAME(0), NAME(1), relation);
  return TEXT("%s %s %s", EACH_OF(0), relation, NAME(1));
}

static const char *spell_order(Speller *speller, const Fact *fact) {
  if (speller->is_code)
    return TEXT("each == 0 || %s[each - 1] %s %s", NAME(0), relation_names[fact->relation],
                EACH_OF(0));
  return TEXT("%s sorted by %s", NAME(0), relation_names[fact->relation]);
}

static const char *spell_member(Speller *speller, const Fact *fact) {
  if (TERM(0)->is_array)
    return fail(speller, TEXT("%s in %s", NAME(1), NAME(0)));
  return speller->is_code ? TEXT("strstr(%s, %s)", NAME(0), NAME(1))
                          : TEXT("%s is a substring of %s", NAME(1), NAME(0));
}

static const char *spell_reverse(Speller *speller, const Fact *fact) {
  return fail(speller, TEXT("%s is the reverse of %s", NAME(0), NAME(1)));
}

static const char *spell_states(Speller *speller, const Fact *fact) {
  return spell_condition(speller, fact->claim);
}

// ---- Facts --------------------------------------------------------------------------------------

const char *spell_claim(Speller *speller, const Fact *fact) {
#define AS_SPELLER(template, function, name) spell_##function,
  static const char *(*const spellers[])(Speller * speller,
                                         const Fact *fact) = {TEMPLATES(AS_SPELLER)};
#undef AS_SPELLER
  return spellers[fact->template](speller, fact);
}

const char *spell_fact(Speller *speller, const Fact *fact) {
  const char *claim = spell_claim(speller, fact);
  if (!fact->premise)
    return claim;
  return TEXT(speller->point->is_from_trace ? "(%s)  ==>  (%s)" : "%s ==> %s",
              spell_condition(speller, fact->premise), claim);
}

// The number of elements that C may read, or NULL.
static const char *spell_length(Speller *speller, int32_t index) {
  const Term *array = &speller->point->terms[index];
  if (array->kind == TERM_PART)
    return spell_term(speller, array->right);
  bool is_full = array->declared_length && !speller->point->summary->profiles[index].has_gaps;
  return is_full ? spell_plain(speller, array->declared_length) : fail(speller, "");
}

const char *spell_assertion(Speller *speller, const Fact *fact) {
  guint capture_count = speller->captures->len;
  speller->has_failed = fact->is_partial || speller->point->is_from_trace;
  if (speller->has_failed)
    return NULL;
  const char *text = TEXT("assert(%s);", spell_claim(speller, fact));
  if (fact->arity && TERM(0)->is_array)
    text = TEXT("for (long each = 0; each < %s; each++) %s", spell_length(speller, fact->terms[0]),
                text);
  if (fact->premise)
    text = TEXT("if (%s) %s", spell_condition(speller, fact->premise), text);
  if (speller->has_failed)
    g_ptr_array_set_size(speller->captures, (gint)capture_count);
  return speller->has_failed ? NULL : text;
}

const char *spell_values(Speller *speller, const Fact *fact) {
  const Point *point = speller->point;
  g_autofree bool *mentioned = g_new0(bool, point->term_count);
  fact_mark_terms(fact, mentioned);
  const char *text = "";
  for (uint32_t i = 0; i < point->term_count; i++) {
    const Term *term = &point->terms[i];
    const Datum *datum = &point->sample[i];
    if (mentioned[i] && datum->is_present)
      text = TEXT("%s%s%s = %s", text, *text ? ", " : "", term->name,
                  datum->sequence ? spell_sequence(speller, term, datum->sequence)
                                  : spell_number(speller, term, datum->number));
  }
  return text;
}
