// Reading a C function's signature as columns, and calling it on the machine. Each call starts the
// program afresh, so a function cannot remember an earlier one.
#include "laws/caller.h"

#include <string.h>

enum { CALL_STEPS = 100000, MOST_STALLS = 100, MOST_LITERAL = 1 << 24 };

void caller_free(Caller *caller) {
  if (!caller)
    return;
  for (uint32_t i = 0; i < G_N_ELEMENTS(caller->datums); i++)
    g_clear_pointer(&caller->datums[i], g_array_unref);
  g_rand_free(caller->random);
  g_array_unref(caller->literals);
  g_string_free(caller->datum, true);
  g_string_free(caller->text, true);
  g_free(caller);
}

// ---- Signatures ---------------------------------------------------------------------------------

static bool returns_truth(const Program *program, const Function *function, uint32_t depth);

static bool is_truth(const Program *program, const Function *function, const Node *node,
                     uint32_t depth) {
  const Function *callee = node_callee(node);
  if (callee)
    return callee == function || (callee->body && returns_truth(program, callee, depth + 1));
  if (node->kind == NODE_CONDITIONAL && node->children[1])
    return is_truth(program, function, node->children[1], depth) &&
           is_truth(program, function, node->children[2], depth);
  if (node->kind == NODE_INTEGER)
    return node->integer == 0 || node->integer == 1;
  Operator operation = node->operation;
  return (node->kind == NODE_BINARY || node->kind == NODE_UNARY) &&
         (operator_compares(operation) || operation == OPERATOR_AND || operation == OPERATOR_OR ||
          operation == OPERATOR_NOT);
}

// Much C has predicates that return an int.
static bool returns_truth(const Program *program, const Function *function, uint32_t depth) {
  const Type *type = function->type->target;
  if (type->scalar != SCALAR_I32 || type->count || !function->parameter_count || depth > 3)
    return type->scalar == SCALAR_BOOL;
  for (NodeId id = function->body->id; id <= function->body->last; id++) {
    const Node *node = program->nodes[id];
    if (node->kind == NODE_RETURN && node->count && node->children[0] &&
        !is_truth(program, function, node->children[0], depth))
      return false;
  }
  return true;
}

static bool is_length(const Variable *parameter) {
  return scalar_is_integer(parameter->type->scalar) && parameter->type->size >= 4 &&
         !parameter->type->count;
}

// `next` is the parameter after it, if any.
static bool choose_form(Arena *out, const Type *type, const Variable *next, Passing *passing,
                        Form *form) {
  if (type->kind != TYPE_POINTER) {
    *passing = PASS_VALUE;
    return form_make(out, FORM_PLAIN, type, form);
  }
  const Type *target = type->target;
  bool is_string = target->scalar == SCALAR_I8;
  bool is_array = !is_string && target->kind == TYPE_ARITHMETIC && next && is_length(next);
  *passing = is_array ? PASS_ARRAY : PASS_ADDRESS;
  return form_make(out, is_string ? FORM_STRING : is_array ? FORM_ARRAY : FORM_PLAIN, target, form);
}

// Returns why the function cannot be studied, or NULL.
static const char *read_signature(Subject *subject, Callable *callable, Form *forms) {
  Arena *out = subject->arena;
  const Function *function = callable->function;
  if (function->type->is_variadic)
    return "it is variadic";
  for (uint32_t i = 0; i < function->parameter_count; i++) {
    const Variable *parameter = function->variables[i];
    const Variable *next = i + 1 < function->parameter_count ? function->variables[i + 1] : NULL;
    uint32_t column = callable->arity++;
    if (column == MOST_ARITY)
      return "it has too many parameters";
    if (!choose_form(out, parameter->type, next, &callable->passing[column], &forms[column]))
      return arena_printf(out, "darn cannot make up a `%s`", type_spelling(out, parameter->type));
    if (callable->changed < 0 && callable->passing[column] != PASS_VALUE)
      callable->changed = (int)column;
    i += callable->passing[column] == PASS_ARRAY;
  }
  const Type *type = function->type->target;
  Form *result = &forms[callable->arity];
  if (type->kind == TYPE_VOID) {
    if (callable->changed < 0)
      return "it has no result";
    *result = forms[callable->changed];
    return NULL;
  }
  callable->changed = -1;
  if ((type->kind == TYPE_POINTER && type->target->size > 1 && !type_is_record(type->target)) ||
      !choose_form(out, type, NULL, &callable->passing[callable->arity], result))
    return arena_printf(out, "darn cannot compare a `%s`", type_spelling(out, type));
  if (returns_truth(subject->caller->program, function, 0))
    form_make(out, FORM_PLAIN, type_of_scalar(SCALAR_BOOL), result);
  return NULL;
}

static uint8_t add_sort(Subject *subject, const Form *form) {
  Caller *caller = subject->caller;
  double tolerance = form_tolerance(form);
  if (tolerance > 0 && subject->options->tolerance > 0)
    tolerance = subject->options->tolerance;
  uint8_t sort = subject_sort(subject, form->name, tolerance);
  if (!caller->datums[sort]) {
    caller->datums[sort] = g_array_new(false, false, sizeof(Bytes));
    caller->forms[sort] = *form;
    subject->sorts[sort].is_closed =
        form->kind == FORM_PLAIN && form->type->scalar && form->type->count;
  }
  return sort;
}

// Two files may each have a static function of one name, or different structs of one name.
static bool clashes(const Subject *subject, const Callable *callable, const Form *forms) {
  for (uint32_t i = 0; i < subject->function_count; i++)
    if (g_str_equal(subject->functions[i].name, callable->function->name))
      return true;
  for (uint32_t sort = 0; sort < subject->sort_count; sort++)
    for (uint32_t i = 0; i <= callable->arity; i++)
      if (g_str_equal(subject->sorts[sort].name, forms[i].name) &&
          !type_same(subject->caller->forms[sort].type, forms[i].type))
        return true;
  return false;
}

static void add_function(Subject *subject, const Code *code, const Function *function) {
  Callable callable = {.function = function, .changed = -1};
  Form forms[MOST_WIDTH];
  const char *problem = read_signature(subject, &callable, forms);
  if (!problem && !subject_has_room(subject))
    problem = "there are too many functions";
  if (!problem && clashes(subject, &callable, forms))
    problem = "another function or type has the same name";
  if (problem) {
    g_ptr_array_add(subject->notes,
                    arena_printf(subject->arena, "`%s` is left out: %s", function->name, problem));
    return;
  }
  uint8_t sorts[MOST_WIDTH];
  for (uint32_t i = 0; i <= callable.arity; i++)
    sorts[i] = add_sort(subject, &forms[i]);
  callable.code = vm_compile_call(subject->arena, code, function);
  subject->caller->callables[subject->function_count] = callable;
  subject_add_function(subject, function->name, sorts, callable.arity);
}

// Behaviour changes at the numbers that the program names.
static GArray *collect_literals(const Program *program) {
  GArray *literals = g_array_new(false, false, sizeof(int64_t));
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->kind == NODE_INTEGER && node->integer > 2 && node->integer < MOST_LITERAL)
      g_array_append_vals(literals,
                          (int64_t[]){node->integer - 1, node->integer, node->integer + 1}, 3);
  }
  return literals;
}

Subject *laws_call_program(Vm *vm, const Code *code, const RunSetup *setup,
                           const LawsOptions *options, Diag *diag) {
  const Program *program = vm_code_program(code);
  g_autoptr(Subject) subject = subject_new(options);
  Caller *caller = subject->caller = g_new0(Caller, 1);
  caller->vm = vm;
  caller->program = program;
  caller->setup = *setup;
  caller->setup.steps = CALL_STEPS;
  caller->setup.terse = true;
  caller->random = g_rand_new_with_seed(options->seed);
  caller->literals = collect_literals(program);
  caller->datum = g_string_new(NULL);
  caller->text = g_string_new(NULL);
  for (uint32_t i = 0; i < program->function_count; i++) {
    const Function *function = program->functions[i];
    if (function->body && function->span.file && function != program->initializer &&
        !g_str_equal(function->name, "main"))
      add_function(subject, code, function);
  }
  if (!subject->function_count) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "the program has no function that darn can call");
    for (uint32_t i = 0; i < MIN(subject->notes->len, DIAG_MOST_NOTES); i++)
      diag_note(diag, (Span){0}, "%s", (const char *)subject->notes->pdata[i]);
    diag_help(diag, "laws need functions, other than `main`, of numbers, strings, arrays or small "
                    "structs");
    return NULL;
  }
  generate_rows(subject);
  return g_steal_pointer(&subject);
}

// ---- Calls --------------------------------------------------------------------------------------

ValueId caller_intern(Subject *subject, uint8_t sort) {
  Caller *caller = subject->caller;
  Bytes datum = {caller->datum->str, caller->datum->len};
  datum_spell(g_string_truncate(caller->text, 0), &caller->forms[sort], datum);
  ValueId value = subject_value(subject, sort, caller->text->str);
  if (value == caller->datums[sort]->len) {
    datum = bytes_copy(subject->arena, datum);
    g_array_append_val(caller->datums[sort], datum);
  }
  return value;
}

static ValueId read_result(Subject *subject, uint32_t function, Value result, uint64_t count) {
  Caller *caller = subject->caller;
  const Callable *callable = &caller->callables[function];
  uint8_t sort = subject->functions[function].sorts[callable->arity];
  const Form *form = &caller->forms[sort];
  g_string_truncate(caller->datum, 0);
  if (callable->function->type->target->kind == TYPE_ARITHMETIC)
    datum_append_scalar(caller->datum, result, form->type->scalar);
  else if (!datum_read(caller->datum, caller->vm, form, result.bits, count))
    return NO_VALUE;
  return caller_intern(subject, sort);
}

static ValueId run(Subject *subject, uint32_t function, const ValueId *values) {
  Caller *caller = subject->caller;
  Callable *callable = &caller->callables[function];
  Passed arguments[2 * MOST_ARITY] = {0};
  // A string has room to grow, as `strcat` needs.
  char strings[MOST_ARITY][4 * MOST_ELEMENTS] = {0};
  Passed *changed = NULL;
  uint64_t count = 1;
  Passed *argument = arguments;
  for (uint32_t i = 0; i < callable->arity; i++, argument++) {
    uint8_t sort = subject->functions[function].sorts[i];
    const Form *form = &caller->forms[sort];
    Bytes datum = g_array_index(caller->datums[sort], Bytes, values[i]);
    if (form->kind == FORM_STRING)
      argument->block = (Bytes){memcpy(strings[i], datum.data, datum.size), sizeof strings[i]};
    else if (callable->passing[i] == PASS_VALUE && form->type->scalar)
      argument->value = datum_scalar(datum.data, form->type->scalar);
    else
      argument->block = datum;
    if ((int)i == callable->changed) {
      changed = argument;
      count = datum.size / form->type->size;
    }
    if (callable->passing[i] == PASS_ARRAY)
      (++argument)->value = value_integer((int64_t)(datum.size / form->type->size));
  }
  Value result;
  if (vm_invoke(caller->vm, callable->code, &caller->setup, arguments, &result))
    return read_result(subject, function, changed ? changed->value : result, count);
  callable->stalls += diag_class(vm_fault(caller->vm)->kind) == DIAG_CLASS_LIMIT ||
                      vm_fault(caller->vm)->kind == DIAG_STACK_OVERFLOW;
  return NO_VALUE;
}

ValueId caller_call(Subject *subject, uint32_t function, const ValueId *arguments) {
  RowSet *rows = &subject->functions[function].rows;
  uint32_t row = row_find(rows, arguments);
  if (row != NO_ROW)
    return row_at(rows, row)[rows->arity];
  if (deadline_passed(subject->options->deadline))
    return NO_VALUE;
  // A function that often runs on and on gets less patience.
  Caller *caller = subject->caller;
  caller->setup.steps = CALL_STEPS / (caller->callables[function].stalls < MOST_STALLS ? 1 : 50);
  ValueId cells[MOST_WIDTH];
  memcpy(cells, arguments, rows->arity * sizeof *cells);
  cells[rows->arity] = run(subject, function, arguments);
  row_add(rows, cells);
  return cells[rows->arity];
}
