// Terms in other languages: Z3's, and C.
#include "logic/term.h"

#include <inttypes.h>

// ---- Z3 -----------------------------------------------------------------------------------------

// C truncates towards zero, but Z3 keeps the remainder positive.
static Z3_ast divide(const Solver *solver, Operator operation, Z3_ast left, Z3_ast right) {
  Z3_context context = solver->context;
  __typeof__(z3->mk_div) make = operation == OPERATOR_DIVIDE ? z3->mk_div : z3->mk_mod;
  Z3_ast mirrored = make(context, z3->mk_unary_minus(context, left), right);
  return z3->mk_ite(context, z3->mk_ge(context, left, z3->mk_int64(context, 0, solver->integers)),
                    make(context, left, right), z3->mk_unary_minus(context, mirrored));
}

static Z3_ast operate(const Solver *solver, Operator operation, const Z3_ast *parts) {
  Z3_context context = solver->context;
  switch (operation) {
  case OPERATOR_ADD:
    return z3->mk_add(context, 2, parts);
  case OPERATOR_SUBTRACT:
    return z3->mk_sub(context, 2, parts);
  case OPERATOR_MULTIPLY:
    return z3->mk_mul(context, 2, parts);
  case OPERATOR_LESS:
    return z3->mk_lt(context, parts[0], parts[1]);
  case OPERATOR_LESS_EQUAL:
    return z3->mk_le(context, parts[0], parts[1]);
  case OPERATOR_EQUAL:
    return z3->mk_eq(context, parts[0], parts[1]);
  default:
    return divide(solver, operation, parts[0], parts[1]);
  }
}

static Z3_ast make_ast(const Solver *solver, const Term *term, const Z3_ast *parts) {
  Z3_context context = solver->context;
  switch (term->kind) {
  case TERM_NUMBER:
    return z3->mk_int64(context, term->number, solver->integers);
  case TERM_VARIABLE:
    return z3->mk_fresh_const(context, "value", solver->integers);
  case TERM_FLAG:
    return z3->mk_fresh_const(context, "flag", solver->booleans);
  case TERM_TRUTH:
    return term->number ? z3->mk_true(context) : z3->mk_false(context);
  case TERM_CHOICE:
    return z3->mk_ite(context, parts[0], parts[1], parts[2]);
  case TERM_NOT:
    return z3->mk_not(context, parts[0]);
  case TERM_AND:
    return z3->mk_and(context, 2, parts);
  case TERM_OR:
    return z3->mk_or(context, 2, parts);
  default:
    return operate(solver, term->operation, parts);
  }
}

Z3_ast term_translate(const Solver *solver, const Term *term) {
  if (term->ast)
    return term->ast;
  Z3_ast parts[3] = {0};
  for (int index = 0; index < 3 && term->parts[index]; index++)
    parts[index] = term_translate(solver, term->parts[index]);
  return ((Term *)term)->ast = make_ast(solver, term, parts);
}

// ---- C ------------------------------------------------------------------------------------------

// Terms share their parts, so their text can be vast.
enum { MOST_TEXT = 600 };

typedef struct {
  GString *text;
  TermName *name;
  void *context;
} Speller;

static void spell(const Speller *speller, const Term *term, int least_precedence);

static void spell_binary(const Speller *speller, Operator operation, const Term *left,
                         const Term *right, int least_precedence) {
  static const Operator mirrors[OPERATOR_COUNT] = {[OPERATOR_LESS] = OPERATOR_GREATER,
                                                   [OPERATOR_LESS_EQUAL] = OPERATOR_GREATER_EQUAL,
                                                   [OPERATOR_EQUAL] = OPERATOR_EQUAL,
                                                   [OPERATOR_NOT_EQUAL] = OPERATOR_NOT_EQUAL};
  if (mirrors[operation] && left->kind == TERM_NUMBER && right->kind != TERM_NUMBER) {
    spell_binary(speller, mirrors[operation], right, left, least_precedence);
    return;
  }
  Term negated = {.kind = TERM_NUMBER, .number = (int64_t) - (uint64_t)right->number};
  if (operation == OPERATOR_ADD && right->kind == TERM_NUMBER && negated.number > 0) {
    operation = OPERATOR_SUBTRACT;
    right = &negated;
  }
  int precedence = operator_precedence(operation);
  g_string_append(speller->text, precedence < least_precedence ? "(" : "");
  spell(speller, left, precedence);
  g_string_append_printf(speller->text, " %s ", operator_spelling(operation));
  spell(speller, right, precedence + (operation != OPERATOR_AND && operation != OPERATOR_OR));
  g_string_append(speller->text, precedence < least_precedence ? ")" : "");
}

static void spell(const Speller *speller, const Term *term, int least_precedence) {
  GString *text = speller->text;
  const Term *const *parts = term->parts;
  if (text->len > MOST_TEXT)
    return;
  if (term->kind == TERM_NUMBER || term->kind == TERM_TRUTH) {
    g_string_append_printf(text, "%" PRId64, term->number);
  } else if (term->kind == TERM_VARIABLE || term->kind == TERM_FLAG) {
    g_string_append(text, speller->name(speller->context, term));
  } else if (term->kind == TERM_NOT && parts[0]->operation == OPERATOR_EQUAL) {
    spell_binary(speller, OPERATOR_NOT_EQUAL, parts[0]->parts[0], parts[0]->parts[1],
                 least_precedence);
  } else if (term->kind == TERM_NOT) {
    g_string_append_c(text, '!');
    spell(speller, parts[0], PRECEDENCE_PREFIX);
  } else if (term->kind == TERM_CHOICE) {
    for (int index = 0; index < 3; index++) {
      g_string_append(text, (const char *[]){"(", " ? ", " : "}[index]);
      spell(speller, parts[index], 0);
    }
    g_string_append_c(text, ')');
  } else {
    Operator operation = term->kind == TERM_AND  ? OPERATOR_AND
                         : term->kind == TERM_OR ? OPERATOR_OR
                                                 : term->operation;
    spell_binary(speller, operation, parts[0], parts[1], least_precedence);
  }
}

const char *term_spell(Arena *out, const Term *term, TermName *name, void *context) {
  g_autoptr(GString) text = g_string_new(NULL);
  spell(&(Speller){text, name, context}, term, 0);
  return arena_printf(out, "%.*s%s", MOST_TEXT, text->str, text->len > MOST_TEXT ? "..." : "");
}
