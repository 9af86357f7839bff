// Faults told in the program's own names and values: arithmetic, uninitialised values and limits.
#include "vm/machine.h"

#include <inttypes.h>
#include <string.h>

Diag *story_fault(Vm *vm, DiagKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diag_fail_list(&vm->fault, kind, machine_node(vm)->span, format, arguments);
  va_end(arguments);
  vm->scratch_is_used = true;
  run_end(vm, RUN_FAULTED);
  return &vm->fault;
}

bool story_is_skipped(Vm *vm, DiagKind kind) {
  if (vm->setup.terse)
    story_fault(vm, kind, "%s", diag_kind_name(kind));
  return vm->setup.terse;
}

const char *story_quote(Vm *vm, const Node *node) {
  vm->scratch_is_used = true;
  return tree_quote(vm->scratch, vm->code->program, node);
}

static void collect_values(Vm *vm, uint32_t frame, const Node *node, GPtrArray *phrases) {
  const guint most = 4;
  Value value;
  if (node_is_lvalue(node) && node->type->scalar && node->spelled != SPELLED_NOWHERE &&
      vm_evaluate(vm, frame, node, &value)) {
    char *phrase = arena_printf(vm->scratch, "%s = %s", story_quote(vm, node),
                                vm_show_value(vm->scratch, vm, node->type, value));
    if (phrases->len < most &&
        !g_ptr_array_find_with_equal_func(phrases, phrase, g_str_equal, NULL))
      g_ptr_array_add(phrases, phrase);
  }
  for (uint32_t index = 0; node->kind != NODE_ADDRESS && index < node->count; index++)
    if (node->children[index] && node_is_expression(node->children[index]))
      collect_values(vm, frame, node->children[index], phrases);
}

const char *story_values(Vm *vm, uint32_t frame, const Node *expression) {
  g_autoptr(GPtrArray) phrases = g_ptr_array_new();
  if (frame < vm_frame_count(vm))
    collect_values(vm, frame, expression, phrases);
  const char *text = "";
  for (guint index = 0; index < phrases->len; index++) {
    const char *joint = !index ? ", with " : index + 1 < phrases->len ? ", " : " and ";
    text = arena_printf(vm->scratch, "%s%s%s", text, joint, (char *)phrases->pdata[index]);
  }
  return text;
}

// Repeats of one call, as in a recursion, make one note.
void story_add_callers(Vm *vm) {
  const uint32_t most = 3;
  uint32_t added = 0;
  for (const Frame *frame = vm->frame; frame > vm->frames + 1 && added < most; added++) {
    const Node *call = frame_origin(frame - 1)->node;
    const char *name = frame->routine->function->name;
    uint32_t count = 0;
    for (; frame > vm->frames + 1 && frame_origin(frame - 1)->node == call; frame--)
      count++;
    diag_note_call(&vm->fault, call->span, name, count);
  }
}

// ---- Uninitialised values -----------------------------------------------------------------------

static void blame_read(Vm *vm, const Node *call, const char *name) {
  const Function *reader = node_callee(call);
  const char *reason = "";
  if (vm->core.failed_read == call->id) {
    Bytes input = vm->setup.input;
    size_t begin = MIN(vm->core.failed_position, input.size);
    size_t end = begin + (begin < input.size);
    while (end < MIN(input.size, begin + 20) && !g_ascii_isspace(input.data[end]))
      end++;
    g_autoptr(GString) word = g_string_new(NULL);
    bytes_append_escaped(word, bytes_slice(input, begin, end), '"');
    reason = word->len ? arena_printf(vm->scratch, ": the input has \"%s\" there", word->str)
                       : ": the input had ended";
  }
  const char *verb = reader ? reader->name : "this call";
  diag_note(&vm->fault, call->span, "`%s` failed to fill %s%s", verb, name, reason);
  diag_help(&vm->fault, "check that the input suits this call, and test what `%s` returns", verb);
}

static bool story_missing_result(Vm *vm, const Node *node, Unset unset, const char *use) {
  const Function *function = tree_function_of(vm->code->program, unset.birth);
  Span brace = function->body->span;
  brace.begin = brace.end - 1;
  Diag *fault =
      story_fault(vm, DIAG_MISSING_RETURN,
                  "the result of `%s` is used %s, but it did not return one", function->name, use);
  fault->span = node->span;
  diag_note(fault, brace, "`%s` can end without returning a value", function->name);
  diag_help(fault, "give every path through `%s` a `return` with a value", function->name);
  return false;
}

bool story_unset(Vm *vm, const Node *node, uint64_t tag, const char *use) {
  const Program *program = vm->code->program;
  Unset unset = tag_unset(tag);
  if (story_is_skipped(vm, unset.kind == UNSET_RESULT ? DIAG_MISSING_RETURN : DIAG_UNINITIALISED)) {
    vm->fault.span = node->span;
    return false;
  }
  if (unset.kind == UNSET_RESULT)
    return story_missing_result(vm, node, unset, use);
  const Node *birth = program->nodes[unset.birth];
  const Variable *variable = birth && birth->kind == NODE_DECLARE ? birth->variable : NULL;
  const char *quote = story_quote(vm, node);
  const char *path = variable && unset.offset != UNSET_FAR
                         ? show_path(vm->scratch, variable->name, variable->type, unset.offset, 1)
                         : quote;
  const char *name = arena_printf(vm->scratch, "`%s`", path);
  const char *context = strcmp(path, quote) != 0 && node->kind != NODE_RETURN
                            ? arena_printf(vm->scratch, " (through `%s`)", quote)
                            : "";
  Diag *fault = variable
                    ? story_fault(vm, DIAG_UNINITIALISED, "%s has no value yet, and is used %s%s",
                                  name, use, context)
                    : story_fault(vm, DIAG_UNINITIALISED,
                                  "a value that was never set is used %s, through %s", use, name);
  fault->span = node->span;
  if (variable) {
    diag_note(fault, variable->span, "`%s` was declared here, without a value", variable->name);
    diag_help(fault, "give %s a value before it is read", name);
  } else if (birth && unset.kind == UNSET_ARGUMENT) {
    diag_note(fault, birth->span, "this call passes no argument %u", unset.offset + 1);
  } else if (birth && unset.kind == UNSET_BLOCK) {
    diag_note(fault, birth->span, "it comes from byte %u of the block allocated here",
              unset.offset);
    diag_help(fault, "set the memory before it is read; `calloc` sets it to zero");
  }
  if (unset.unfilled)
    blame_read(vm, program->nodes[unset.unfilled], variable ? name : "it");
  return false;
}

// ---- Arithmetic ---------------------------------------------------------------------------------

static bool story_overflow(Vm *vm, const char *quote, Value left, Value right) {
  const Instruction *instruction = vm->frame->current;
  const char *sum = instruction->op == OP_NEGATE
                        ? arena_printf(vm->scratch, "-(%" PRId64 ")", left.integer)
                        : arena_printf(vm->scratch, "%" PRId64 " %s %" PRId64, left.integer,
                                       operator_spelling(instruction->operation), right.integer);
  Diag *fault = story_fault(vm, DIAG_OVERFLOW, "`%s` overflows: %s does not fit in `%s`", quote,
                            sum, type_of_scalar(instruction->scalar)->name);
  if (instruction->scalar == SCALAR_I32)
    diag_help(fault, "`long long` holds larger numbers");
  return false;
}

bool story_arithmetic(Vm *vm, DiagKind kind, Value left, Value right) {
  if (story_is_skipped(vm, kind))
    return false;
  const Node *node = machine_node(vm);
  const char *quote = story_quote(vm, node);
  const Node *culprit = kind == DIAG_BAD_ARRAY_SIZE || node->count < 2 ? node : node->children[1];
  const char *values = story_values(vm, machine_depth(vm) - 1, culprit);
  Scalar scalar = vm->frame->current->scalar;
  if (kind == DIAG_OVERFLOW)
    return story_overflow(vm, quote, left, right);
  if (kind == DIAG_DIVISION_BY_ZERO)
    story_fault(vm, kind, "`%s` divides by zero%s", quote, values);
  else if (kind == DIAG_BAD_SHIFT)
    story_fault(vm, kind, "`%s` shifts by %" PRId64 ", but `%s` allows only 0 to %u", quote,
                right.integer, type_of_scalar(scalar)->name, 8 * scalar_size(scalar) - 1);
  else
    story_fault(vm, kind, "the length `%s` is %" PRId64 ", but an array needs at least 1 element",
                quote, left.integer);
  return false;
}

// ---- Limits -------------------------------------------------------------------------------------

// The innermost loop that holds every step of the survey's shallowest call.
static const Node *stuck_loop(const Vm *vm) {
  const Program *program = vm->code->program;
  if (vm->survey.depth > machine_depth(vm))
    return NULL;
  const Node *node = program->nodes[vm->survey.first];
  while (node && !(node_is_loop(node) && node_contains(node, vm->survey.last)))
    node = tree_parent(program, node);
  return node;
}

bool story_stuck(Vm *vm) {
  DiagKind cause = vm->survey.cause;
  if (story_is_skipped(vm, cause))
    return false;
  const char *spent =
      cause == DIAG_TIME_LIMIT
          ? "when its time ran out"
          : arena_printf(vm->scratch, "at the limit of %" PRIu64 " steps", run_step_limit(vm));
  const char *flag = cause == DIAG_TIME_LIMIT ? "--timeout" : "--max-steps";
  const Node *loop = stuck_loop(vm);
  const Node *condition = loop ? node_condition(loop) : NULL;
  if (condition) {
    story_fault(vm, cause, "the program was still in this loop %s: its condition is `%s`%s", spent,
                story_quote(vm, condition), story_values(vm, vm->survey.depth - 1, condition))
        ->span = condition->span;
  } else if (loop) {
    story_fault(vm, cause, "the program was still in this loop %s: it has no condition", spent)
        ->span = loop->span;
  } else {
    story_fault(vm, cause, "the program was still in `%s` %s", vm->frame->routine->function->name,
                spent)
        ->span = frame_origin(vm->frame)->step->span;
  }
  diag_help(&vm->fault, "%sif it only needs longer, raise %s",
            loop ? "check that each pass brings the loop nearer to its end; " : "", flag);
  return false;
}

static const char *show_size(Vm *vm, uint64_t size) {
  g_autofree char *text = g_format_size_full(size, G_FORMAT_SIZE_IEC_UNITS);
  return arena_string(vm->scratch, text);
}

bool story_too_large(Vm *vm, uint64_t stack_bytes) {
  Diag *fault = story_fault(vm, DIAG_STACK_OVERFLOW, "`%s` needs %s, and the stack holds %s",
                            story_quote(vm, machine_node(vm)), show_size(vm, stack_bytes),
                            show_size(vm, vm->limits.stack));
  diag_help(fault, "get large arrays from `malloc`, or raise --max-stack");
  return false;
}

static const Variable *largest_variable(const Function *function) {
  const Variable *largest = NULL;
  for (uint32_t index = 0; index < function->variable_count; index++)
    if (!largest || function->variables[index]->type->size > largest->type->size)
      largest = function->variables[index];
  return largest;
}

bool story_too_deep(Vm *vm, const Routine *callee, DiagKind kind) {
  const char *name = callee->function->name;
  const Variable *largest = largest_variable(callee->function);
  if (story_is_skipped(vm, kind))
    return false;
  if (kind == DIAG_STACK_OVERFLOW && largest && largest->type->size > vm->limits.stack / 16) {
    Diag *fault = story_fault(vm, kind, "`%s` needs %s for `%s`, and the stack holds %s", name,
                              show_size(vm, largest->type->size), largest->name,
                              show_size(vm, vm->limits.stack));
    fault->span = largest->span;
    diag_help(fault, "make `%s` static or get it from `malloc`, or raise --max-stack",
              largest->name);
    return false;
  }
  Diag *fault =
      story_fault(vm, kind, "this call of `%s` %s, %u calls deep%s", name,
                  kind == DIAG_STACK_OVERFLOW ? "overflows the stack" : "passes the limit",
                  machine_depth(vm) + 1, story_values(vm, machine_depth(vm) - 1, machine_node(vm)));
  diag_help(fault, "check that the recursion reaches its base case; if it does, raise %s",
            kind == DIAG_STACK_OVERFLOW ? "--max-stack" : "--max-depth");
  return false;
}
