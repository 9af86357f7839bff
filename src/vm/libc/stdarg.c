// Variadic arguments. A va_list holds one pointer, into the block that vm/library.h describes.
#include "vm/libc/libc.h"

static bool list_load(LibraryCall *call, uint32_t index, Value *cursor) {
  return guest_load(call, call->arguments[index], SCALAR_POINTER, cursor) &&
         guest_check(call, *cursor, guest_argument(call, index));
}

static bool list_is_spent(LibraryCall *call, Value cursor) {
  return guest_room(call, cursor) < sizeof(VariadicHeader);
}

// Moves `cursor` past one argument, whose bytes are at `place`.
static bool list_step(LibraryCall *call, Value *cursor, VariadicHeader *header, Value *place) {
  const char *bytes = guest_read(call, *cursor, sizeof *header);
  if (!bytes)
    return false;
  memcpy(header, bytes, sizeof *header);
  if (header->scalar >= SCALAR_COUNT || header->size > guest_room(call, *cursor)) {
    guest_fault(call, DIAG_BAD_POINTER, "the `va_list` was not set by `va_start` or `va_copy`");
    return false;
  }
  *place = guest_offset(*cursor, sizeof *header);
  *cursor = guest_offset(*place, (int64_t)((header->size + 15) & ~UINT64_C(15)));
  return true;
}

bool arguments_start(Arguments *arguments, LibraryCall *call, uint32_t first) {
  *arguments = (Arguments){.call = call, .first = first};
  arguments->is_list = call->function->name[0] == 'v';
  if (arguments->is_list && !list_load(call, first, &arguments->start))
    return false;
  arguments->cursor = arguments->start;
  return true;
}

static bool take_from_list(Arguments *arguments, uint32_t position, Argument *argument) {
  LibraryCall *call = arguments->call;
  if (position <= arguments->taken) {
    arguments->taken = 0;
    arguments->cursor = arguments->start;
  }
  VariadicHeader header = {0};
  Value place = {0};
  for (; arguments->taken < position; arguments->taken++) {
    if (list_is_spent(call, arguments->cursor))
      return true;
    if (!list_step(call, &arguments->cursor, &header, &place))
      return false;
  }
  *argument = (Argument){.scalar = (Scalar)header.scalar};
  return !argument->scalar || guest_load(call, place, argument->scalar, &argument->value);
}

bool arguments_take(Arguments *arguments, uint32_t position, Argument *argument) {
  LibraryCall *call = arguments->call;
  if (!position)
    position = arguments->taken + 1;
  *argument = (Argument){.is_missing = true};
  if (arguments->is_list)
    return take_from_list(arguments, position, argument);
  arguments->taken = position;
  uint32_t index = arguments->first + position - 1;
  if (index < call->count)
    *argument = (Argument){call->arguments[index], call->scalars[index],
                           guest_argument(call, index), false};
  return true;
}

bool arguments_finish(Arguments *arguments) {
  LibraryCall *call = arguments->call;
  return !arguments->is_list ||
         guest_store(call, call->arguments[arguments->first], SCALAR_POINTER, arguments->cursor);
}

static bool run_start(LibraryCall *call) {
  return guest_store(call, call->arguments[0], SCALAR_POINTER, guest_variadic_block(call));
}

static bool is_readable_as(const VariadicHeader *header, const Type *type) {
  Scalar given = (Scalar)header->scalar;
  if (given == SCALAR_NONE || type->scalar == SCALAR_NONE)
    return given == type->scalar && header->size == type->size;
  if (scalar_is_floating(given) || scalar_is_floating(type->scalar))
    return given == type->scalar;
  return type->size >= sizeof(int) && type->size <= scalar_size(given);
}

static bool run_argument(LibraryCall *call) {
  Value cursor;
  VariadicHeader header;
  if (!list_load(call, 0, &cursor))
    return false;
  if (list_is_spent(call, cursor)) {
    guest_fault(call, DIAG_BAD_CALL, "`va_arg` asks for more arguments than the call passed");
    return false;
  }
  if (!list_step(call, &cursor, &header, &call->result))
    return false;
  const Node *witness = guest_argument(call, 1);
  const Type *wanted = witness ? witness->type->target : NULL;
  if (wanted && !is_readable_as(&header, wanted)) {
    Diag *fault = guest_fault(
        call, DIAG_BAD_CALL, "`va_arg` asks for `%s`, but the call passed `%s`",
        type_spelling(guest_arena(call), wanted),
        header.scalar ? type_spelling(guest_arena(call), type_of_scalar((Scalar)header.scalar))
                      : "struct");
    if (wanted->scalar == SCALAR_F32 || (wanted->scalar && wanted->size < sizeof(int)))
      diag_help(fault, "`...` passes a `float` as `double`, and a `char` or `short` as `int`");
    return false;
  }
  return guest_store(call, call->arguments[0], SCALAR_POINTER, cursor);
}

static bool run_copy(LibraryCall *call) {
  Value cursor;
  return list_load(call, 1, &cursor) &&
         guest_store(call, call->arguments[0], SCALAR_POINTER, cursor);
}

static bool run_end(LibraryCall *call) {
  Value cursor;
  return list_load(call, 0, &cursor);
}

const LibraryFunction libc_stdarg_functions[] = {
    {"__darn_va_start", "vp", run_start, NULL},
    {"__darn_va_arg", "ppp", run_argument, NULL},
    {"__darn_va_copy", "vpp", run_copy, NULL},
    {"__darn_va_end", "vp", run_end, NULL},
    {0},
};
