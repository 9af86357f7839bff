// A C program as a source of rows. Private to laws.
#ifndef DARN_LAWS_CALLER_H
#define DARN_LAWS_CALLER_H

#include "laws/law.h"

// ---- datum.c ------------------------------------------------------------------------------------

enum { MOST_LEAVES = 64, MOST_ELEMENTS = 40 };

typedef enum { FORM_PLAIN, FORM_STRING, FORM_ARRAY } FormKind;

// A scalar within a plain value.
typedef struct {
  const Type *type;
  uint64_t offset;
  const char *path; // ".corner.x", or ""
} Leaf;

// How the values of one sort are held. A datum is the bytes of a value, without any terminator.
typedef struct {
  FormKind kind;
  const Type *type; // of the value, or of its elements
  const char *name;
  uint32_t leaf_count;
  const Leaf *leaves;
} Form;

// False unless the type is made of a few numbers.
bool form_make(Arena *out, FormKind kind, const Type *type, Form *form);
double form_tolerance(const Form *form);

typedef struct {
  GRand *random;
  const GArray *literals; // of int64_t: the program's own numbers, and their neighbours
  bool is_wide;
} Chance;

// The first few ordinals give zero, empty and the like; the rest are random.
void datum_generate(GString *out, const Form *form, uint32_t ordinal, const Chance *chance);
// For a form that is one number.
void datum_of_number(GString *out, const Form *form, double number);
Value datum_scalar(const char *bytes, Scalar scalar);
void datum_append_scalar(GString *out, Value value, Scalar scalar);
// Reads `count` values, or a string, from the machine. False if they are not there or too many.
bool datum_read(GString *out, const Vm *vm, const Form *form, uint64_t address, uint64_t count);
// As a C initializer, but that an array is in square brackets.
void datum_spell(GString *out, const Form *form, Bytes datum);

// ---- caller.c -----------------------------------------------------------------------------------

typedef enum {
  PASS_VALUE,
  PASS_ADDRESS, // a string, or a pointer to one value
  PASS_ARRAY,   // a pointer, and then its length
} Passing;

typedef struct {
  const Function *function;
  const Code *code;
  uint32_t arity;
  Passing passing[MOST_WIDTH]; // the last is the result's
  int changed;                 // for a void function, the argument that is its result; else -1
  uint32_t stalls;             // calls that ran out of steps
} Callable;

struct Caller {
  Vm *vm;
  const Program *program;
  RunSetup setup;
  GRand *random;
  GArray *literals;
  Callable callables[MOST_FUNCTIONS];
  Form forms[MOST_SORTS + MOST_WIDTH];
  GArray *datums[MOST_SORTS + MOST_WIDTH]; // of Bytes, by value
  GString *datum;
  GString *text;
};

void caller_free(Caller *caller);
// Interns `caller->datum`.
ValueId caller_intern(Subject *subject, uint8_t sort);
// Adds the row unless it is there. NO_VALUE where the call is outside the function's domain.
ValueId caller_call(Subject *subject, uint32_t function, const ValueId *arguments);

// ---- generate.c ---------------------------------------------------------------------------------

void generate_rows(Subject *subject);
// Makes the calls of the law on fresh values, chosen to meet its premises and guards.
void generate_challenge(Subject *subject, const Law *law);

#endif
