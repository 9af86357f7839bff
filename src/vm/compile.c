// A whole program to bytecode: linking to the library, the boot routine, and overlays.
#include "vm/code.h"

// In the branch that an `if` on a number never takes.
static bool is_switched_off(const Program *program, const Node *node) {
  for (const Node *parent; (parent = tree_parent(program, node)); node = parent)
    if (parent->kind == NODE_IF && parent->children[0]->kind == NODE_INTEGER &&
        node == parent->children[parent->children[0]->integer ? 2 : 1])
      return true;
  return false;
}

static void mark_calls(const Program *program, const Routine *routine, bool *is_called) {
  g_autofree bool *reached = g_new0(bool, routine->count);
  g_autoptr(GArray) waiting = g_array_new(false, true, sizeof(uint32_t));
  for (g_array_set_size(waiting, 1); waiting->len;) {
    uint32_t at = g_array_index(waiting, uint32_t, waiting->len - 1);
    g_array_set_size(waiting, waiting->len - 1);
    for (; !reached[at]; at++) {
      const Instruction *instruction = &routine->instructions[at];
      reached[at] = true;
      if (instruction->op == OP_CALL && instruction->site->function &&
          !is_switched_off(program, routine->origins[at].node))
        is_called[instruction->site->function - 1] = true;
      uint32_t cases = instruction->op == OP_SWITCH ? instruction->case_count : 0;
      for (uint32_t index = 0; op_uses(instruction->op) & JUMPS && index <= cases; index++) {
        uint32_t target =
            at + (index < cases ? instruction->cases[index].target : instruction->target);
        g_array_append_val(waiting, target);
      }
      if (instruction->op == OP_JUMP || instruction->op == OP_RETURN)
        break;
    }
  }
}

// gcc drops code that nothing can reach, so a function that only such code calls need not exist.
static bool is_needed(const Code *code, const Function *function) {
  const Program *program = code->program;
  g_autofree bool *is_called = g_new0(bool, program->function_count);
  for (uint32_t index = 0; index < program->function_count; index++)
    if (program->functions[index]->body)
      mark_calls(program, code->routines[index], is_called);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->kind == NODE_FUNCTION && node_callee(tree_parent(program, node)) != node->function)
      is_called[node->function->index] = true;
  }
  return is_called[function->index];
}

static bool call_undefined(LibraryCall *call) {
  guest_fault(call, DIAG_LINK, "`%s` calls a function that is not defined",
              guest_quote(call, call->node));
  return false;
}

static const Routine *link_to_library(Arena *out, const Code *code, const Function *function,
                                      Diag *diag) {
  static const LibraryFunction undefined = {"", "v.", call_undefined, NULL};
  const LibraryFunction *library = library_find(function->name);
  if (library || !is_needed(code, function)) {
    Routine *routine = ARENA_NEW(out, Routine);
    *routine = (Routine){.function = function, .library = library ? library : &undefined};
    return routine;
  }
  diag_fail(diag, DIAG_LINK, function->span,
            "`%s` is not defined, in the program or in darn's C library", function->name);
  const char *nearest = library_nearest(function->name);
  if (nearest)
    diag_help(diag, "did you mean `%s`?", nearest);
  return NULL;
}

static Instruction boot_call(Arena *out, CallSite site, Scalar result, uint32_t window) {
  Instruction call = {.op = OP_CALL,
                      .scalar = result,
                      .a = window * sizeof(Value),
                      .site = arena_copy(out, &site, sizeof site)};
  call.entry = 2 * dispatch_handler(&call);
  return call;
}

const Routine *boot_routine(Arena *out, const Program *program, const Function *function,
                            CallSite site, Scalar result, uint32_t window) {
  enum { COUNT = 3 };
  static const Scalar status[] = {SCALAR_I32};
  uint32_t first_free = window + 1 + site.count;
  const Instruction instructions[COUNT] = {
      boot_call(out, (CallSite){.function = 1 + program->initializer->index}, SCALAR_NONE,
                first_free),
      boot_call(out, site, result, window),
      boot_call(out, (CallSite){1 + program->function_count, 1, status, false}, SCALAR_NONE, 0),
  };
  Origin *origins = ARENA_ARRAY(out, Origin, COUNT);
  for (uint32_t index = 0; index < COUNT; index++)
    origins[index] = (Origin){.node = function->body, .step = function->body};
  Routine routine = {.function = function,
                     .body = function->body,
                     .count = COUNT,
                     .instructions = arena_copy(out, instructions, sizeof instructions),
                     .origins = origins,
                     .register_count = first_free + 1};
  return arena_copy(out, &routine, sizeof routine);
}

// `vm_start` puts main's arguments in registers 2 to 4, so that its result lands where `exit`,
// whose routine comes after the program's, expects its argument.
static const Routine *boot_main(Arena *out, const Program *program, const Function *entry) {
  static const Scalar scalars[] = {SCALAR_I32, SCALAR_POINTER, SCALAR_POINTER};
  return boot_routine(out, program, entry, (CallSite){1 + entry->index, 3, scalars, false},
                      SCALAR_I32, 1);
}

// GNU C lets a static struct's initializer fill its flexible array.
static const uint64_t *static_sizes(Arena *out, const Program *program) {
  uint64_t *sizes = ARENA_ARRAY(out, uint64_t, program->static_count);
  for (uint32_t index = 0; index < program->static_count; index++)
    sizes[index] = program->statics[index]->type->size;
  const Node *body = program->initializer->body;
  for (NodeId id = body->id; id <= body->last; id++) {
    const Node *part = program->nodes[id];
    if (part->kind != NODE_PART || part->part.bits)
      continue;
    const Node *declare = tree_parent(program, tree_parent(program, part));
    if (declare->kind != NODE_DECLARE || !declare->variable->is_static)
      continue;
    const Type *type = part->type->size ? part->type : part->children[0]->type;
    uint64_t *size = &sizes[declare->variable->index];
    *size = MAX(*size, part->part.offset + type->size);
  }
  return sizes;
}

const Code *vm_compile(Arena *out, const Program *program, Diag *diag) {
  Code *code = ARENA_NEW(out, Code);
  code->program = program;
  code->routines = ARENA_ARRAY(out, const Routine *, program->function_count + 1);
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    if (function->body) {
      code->routines[index] = lower_function(out, code, function, function->body);
      g_assert(code->routines[index]);
    }
  }
  for (uint32_t index = 0; index < program->function_count; index++) {
    if (!code->routines[index])
      code->routines[index] = link_to_library(out, code, program->functions[index], diag);
    if (!code->routines[index])
      return NULL;
  }
  Routine finish = {.library = library_find("exit")};
  code->routines[program->function_count] = arena_copy(out, &finish, sizeof finish);
  const Function *entry = tree_find_function(program, VM_ENTRY_NAME);
  entry = entry ? entry : tree_find_function(program, "main");
  code->boot = entry ? boot_main(out, program, entry) : NULL;
  code->static_sizes = static_sizes(out, program);
  return code;
}

const Code *vm_compile_overlay(Arena *out, const Code *base, const Substitution *substitutions,
                               uint32_t count) {
  const Program *program = base->program;
  Code *code = arena_copy(out, base, sizeof *base);
  code->routines =
      arena_copy(out, base->routines, (program->function_count + 1) * sizeof(Routine *));
  for (uint32_t index = 0; index < count; index++) {
    const Function *function = tree_function_of(program, substitutions[index].target->id);
    const Routine **routine = &code->routines[function->index];
    if (*routine != base->routines[function->index])
      continue;
    const Node *body = tree_substitute(out, function, substitutions, count);
    *routine = body ? lower_function(out, code, function, body) : NULL;
    if (!*routine)
      return NULL;
  }
  return code;
}

const Program *vm_code_program(const Code *code) {
  return code->program;
}
