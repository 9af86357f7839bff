// The library's state, errno, and ways to move bytes between the host and the program.
#include "vm/libc/libc.h"

_Static_assert(sizeof(State) <= LIBRARY_STATE_SIZE, "the library's state must fit");

State *libc_state(LibraryCall *call) {
  State *state = guest_state(call);
  if (!state->is_ready) {
    state->is_ready = true;
    state->streams[STREAM_INPUT] = (Stream){.device = DEVICE_INPUT, .can_read = true};
    state->streams[STREAM_OUTPUT] = (Stream){.device = DEVICE_OUTPUT, .can_write = true};
    state->streams[STREAM_ERROR] = (Stream){.device = DEVICE_ERROR, .can_write = true};
  }
  return state;
}

int libc_errno(LibraryCall *call) {
  State *state = libc_state(call);
  Value error = value_integer(state->error);
  if (state->error_block)
    guest_load(call, libc_pointer(state->error_block), SCALAR_I32, &error);
  return (int)error.integer;
}

bool libc_set_errno(LibraryCall *call, int error) {
  State *state = libc_state(call);
  state->error = error;
  return !state->error_block ||
         guest_store(call, libc_pointer(state->error_block), SCALAR_I32, value_integer(error));
}

bool libc_fail(LibraryCall *call, int error, int64_t result) {
  return libc_set_errno(call, error) && libc_return(call, result);
}

const char *libc_error_text(int error) {
  const char *text = strerrordesc_np(error);
  return text ? text : "Unknown error";
}

bool libc_static_block(LibraryCall *call, uint64_t *slot, uint64_t size, Value *pointer) {
  if (!*slot) {
    if (!guest_allocate(call, size, BLOCK_HIDDEN, pointer))
      return false;
    *slot = pointer->bits;
  }
  *pointer = libc_pointer(*slot);
  return true;
}

const char *libc_host_string(LibraryCall *call, Value pointer) {
  Bytes text;
  return libc_string(call, pointer, &text) ? bytes_copy(guest_arena(call), text).data : NULL;
}

bool libc_store(LibraryCall *call, Value pointer, Bytes bytes, uint32_t width) {
  if (bytes.size + width == 0)
    return true;
  char *place = guest_write(call, pointer, bytes.size + width);
  if (!place)
    return false;
  if (bytes.size)
    memmove(place, bytes.data, bytes.size);
  memset(place + bytes.size, 0, width);
  return true;
}

bool libc_load(LibraryCall *call, Value pointer, Scalar scalar, Value *value) {
  return guest_load(call, pointer, scalar, value) && guest_check(call, *value, NULL);
}

bool libc_copy_to_heap(LibraryCall *call, Bytes bytes, uint32_t width, Value *pointer) {
  return guest_allocate(call, bytes.size + width, BLOCK_UNSET, pointer) &&
         libc_store(call, *pointer, bytes, width);
}

char *buffer_reserve(Buffer *buffer, size_t more) {
  size_t needed = buffer->size + more + 1;
  if (needed > buffer->capacity) {
    buffer->capacity = MAX(needed, 2 * buffer->capacity);
    char *data = arena_allocate(guest_arena(buffer->call), buffer->capacity);
    buffer->data = memcpy(data, buffer->data, buffer->size);
  }
  return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size) {
  if (size)
    memcpy(buffer_reserve(buffer, size), data, size);
  buffer->size += size;
}
