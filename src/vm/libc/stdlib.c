// The heap, the end of a program, and its surroundings.
#include "vm/libc/libc.h"

// ---- The heap -----------------------------------------------------------------------------------

// A product that overflows becomes a size that the machine calls absurd.
static uint64_t product(Value count, Value size) {
  uint64_t total;
  return __builtin_mul_overflow(count.bits, size.bits, &total) ? UINT64_MAX : total;
}

static bool run_malloc(LibraryCall *call) {
  return guest_allocate(call, call->arguments[0].bits, BLOCK_UNSET, &call->result);
}

static bool run_aligned_alloc(LibraryCall *call) {
  return guest_allocate(call, call->arguments[1].bits, BLOCK_UNSET, &call->result);
}

static bool run_calloc(LibraryCall *call) {
  uint64_t size = product(call->arguments[0], call->arguments[1]);
  return guest_allocate(call, size, BLOCK_ZEROED, &call->result);
}

static bool run_free(LibraryCall *call) {
  return !call->arguments[0].bits || guest_release(call, call->arguments[0], BLOCK_UNSET);
}

static bool reallocate(LibraryCall *call, uint64_t size) {
  if (!call->arguments[0].bits)
    return guest_allocate(call, size, BLOCK_UNSET, &call->result);
  if (!size)
    return run_free(call);
  call->result = call->arguments[0];
  return guest_resize(call, &call->result, size, BLOCK_UNSET);
}

static bool run_realloc(LibraryCall *call) {
  return reallocate(call, call->arguments[1].bits);
}

static bool run_reallocarray(LibraryCall *call) {
  return reallocate(call, product(call->arguments[1], call->arguments[2]));
}

static bool run_alloca(LibraryCall *call) {
  return guest_allocate_on_stack(call, call->arguments[0].bits, &call->result);
}

// ---- Ending -------------------------------------------------------------------------------------

static bool add_handler(LibraryCall *call, ExitHandlers *handlers) {
  if (!call->arguments[0].bits) {
    guest_fault(call, DIAG_NULL_POINTER, "`%s` needs a function, but `%s` is a null pointer",
                call->function->name, libc_quote_argument(call, 0));
    return false;
  }
  if (handlers->count == MOST_EXIT_HANDLERS) {
    guest_fault(call, DIAG_UNSUPPORTED, "darn allows `%s` at most %d functions",
                call->function->name, MOST_EXIT_HANDLERS);
    return false;
  }
  handlers->functions[handlers->count++] = call->arguments[0].bits;
  return true;
}

static bool run_atexit(LibraryCall *call) {
  return add_handler(call, &libc_state(call)->at_exit);
}

static bool run_at_quick_exit(LibraryCall *call) {
  return add_handler(call, &libc_state(call)->at_quick_exit);
}

static bool run_exit_at_once(LibraryCall *call) {
  return guest_exit(call, (int)call->arguments[0].integer);
}

// Entered again after each handler.
static bool exit_after(LibraryCall *call, ExitHandlers *handlers) {
  if (!handlers->count)
    return run_exit_at_once(call);
  return guest_call_back(call, libc_pointer(handlers->functions[--handlers->count]), NULL, 0);
}

static bool run_exit(LibraryCall *call) {
  return exit_after(call, &libc_state(call)->at_exit);
}

static bool run_quick_exit(LibraryCall *call) {
  return exit_after(call, &libc_state(call)->at_quick_exit);
}

static bool run_abort(LibraryCall *call) {
  guest_fault(call, DIAG_ABORT, "the program called `abort`");
  return false;
}

// The condition of the `?:` that the assert macro put around `call`.
static const Node *find_asserted(const Node *node, const Node *call) {
  if (!node || (node->kind == NODE_CONDITIONAL && node->children[2] == call))
    return node ? node->children[0] : NULL;
  const Node *found = NULL;
  for (uint32_t index = 0; !found && index < node->count; index++)
    found = find_asserted(node->children[index], call);
  return found;
}

// Appends `name = value` for the scalars that `node` reads.
static void list_values(LibraryCall *call, const Node *node, GString *list) {
  if (!node || !node_is_expression(node))
    return;
  Value value;
  if (node_is_lvalue(node) && node->type->scalar != SCALAR_NONE &&
      vm_evaluate(call->vm, vm_frame_count(call->vm) - 1, node, &value)) {
    Arena *arena = guest_arena(call);
    const char *entry = arena_printf(arena, " `%s` is %s,", guest_quote(call, node),
                                     vm_show_value(arena, call->vm, node->type, value));
    if (!strstr(list->str, entry))
      g_string_append(list, entry);
  }
  for (uint32_t index = 0; index < node->count; index++)
    list_values(call, node->children[index], list);
}

static bool run_assert_fail(LibraryCall *call) {
  Bytes condition;
  if (!libc_string(call, call->arguments[0], &condition))
    return false;
  g_autoptr(GString) values = g_string_new("");
  uint32_t frames = vm_frame_count(call->vm);
  if (frames && !guest_setup(call)->terse)
    list_values(call, find_asserted(vm_frame_step(call->vm, frames - 1), call->node), values);
  if (values->len)
    g_string_prepend_c(g_string_truncate(values, values->len - 1), ':');
  guest_fault(call, DIAG_ASSERTION, "the assertion `%.*s` failed%s", BYTES_ARGUMENTS(condition),
              values->str);
  return false;
}

// ---- Surroundings -------------------------------------------------------------------------------

static bool run_errno(LibraryCall *call) {
  State *state = libc_state(call);
  bool is_new = !state->error_block;
  return libc_static_block(call, &state->error_block, sizeof(int), &call->result) &&
         (!is_new || libc_set_errno(call, state->error));
}

// The environment is empty.
static bool run_getenv(LibraryCall *call) {
  Bytes name;
  return libc_string(call, call->arguments[0], &name);
}

static bool run_getpid(LibraryCall *call) {
  return libc_return(call, 1000);
}

// Programs written on Windows call `pause` and `cls`, which a Linux shell does not find.
static bool run_system(LibraryCall *call) {
  enum { COMMAND_NOT_FOUND = 127 << 8 };
  if (!call->arguments[0].bits)
    return true;
  const char *command = libc_host_string(call, call->arguments[0]);
  if (!command)
    return false;
  if (g_ascii_strcasecmp(command, "pause") == 0 || g_ascii_strcasecmp(command, "cls") == 0)
    return libc_return(call, COMMAND_NOT_FOUND);
  guest_fault(call, DIAG_UNSUPPORTED, "`system` cannot run `%s`: darn starts no other programs",
              command);
  return false;
}

const LibraryFunction libc_stdlib_functions[] = {
    {"malloc", "pz", run_malloc, NULL},
    {"calloc", "pzz", run_calloc, NULL},
    {"realloc", "ppz", run_realloc, NULL},
    {"reallocarray", "ppzz", run_reallocarray, NULL},
    {"aligned_alloc", "pzz", run_aligned_alloc, NULL},
    {"free", "vp", run_free, NULL},
    {"alloca", "pz", run_alloca, NULL},
    {"exit", "vi", run_exit, NULL},
    {"quick_exit", "vi", run_quick_exit, NULL},
    {"_Exit", "vi", run_exit_at_once, NULL},
    {"_exit", "vi", run_exit_at_once, NULL},
    {"atexit", "ip", run_atexit, NULL},
    {"at_quick_exit", "ip", run_at_quick_exit, NULL},
    {"abort", "v", run_abort, NULL},
    {"__darn_assert_fail", "vp", run_assert_fail, NULL},
    {"__darn_errno", "p", run_errno, NULL},
    {"getenv", "pp", run_getenv, NULL},
    {"getpid", "i", run_getpid, NULL},
    {"system", "ip", run_system, NULL},
    {0},
};
