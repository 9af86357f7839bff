// Reading from streams: the reader, and the functions that take characters, lines and blocks.
#include "vm/libc/libc.h"

// ---- The reader ---------------------------------------------------------------------------------

// Moves the stream past what was taken from the window, and keeps the rest of the window.
static void settle(Reader *reader) {
  Stream *stream = reader->stream;
  size_t used = reader->used;
  if (!used)
    return;
  if (stream->pushed_count)
    stream->pushed_count -= (uint8_t)used;
  else if (stream->device == DEVICE_INPUT)
    guest_seek_input(reader->call, vm_input_position(reader->call->vm) + used);
  else
    stream->position += (uint32_t)used;
  reader->window += used;
  reader->size -= used;
  reader->count += used;
  reader->used = 0;
}

// A file is read a byte at a time, since the bytes after may be a struct's unset padding.
static Bytes next_in_file(Reader *reader) {
  Stream *stream = reader->stream;
  const File *file = &libc_state(reader->call)->files[stream->file];
  if (stream->position >= file->size)
    return (Bytes){0};
  Value place = libc_pointer(file->content + stream->position);
  const char *byte = guest_read(reader->call, place, 1);
  reader->faulted = !byte;
  return (Bytes){byte, byte != NULL};
}

int reader_refill(Reader *reader) {
  Stream *stream = reader->stream;
  if (!stream || reader->faulted)
    return EOF;
  settle(reader);
  if (!stream->can_read) {
    stream->failed = true;
    reader->faulted = !libc_set_errno(reader->call, EBADF);
    return EOF;
  }
  Bytes next = {0};
  if (stream->pushed_count)
    next = (Bytes){(const char *)stream->pushed + MOST_PUSHED - stream->pushed_count,
                   stream->pushed_count};
  else if (!stream->at_end && stream->device == DEVICE_INPUT)
    next = guest_peek_input(reader->call, 1);
  else if (!stream->at_end && stream->device == DEVICE_FILE)
    next = next_in_file(reader);
  reader->window = (const unsigned char *)next.data;
  reader->size = next.size;
  stream->at_end = !next.size;
  return next.size ? reader->window[0] : EOF;
}

bool reader_commit(Reader *reader, uint64_t from, Input input) {
  if (!reader->stream || reader->faulted)
    return !reader->faulted;
  settle(reader);
  uint64_t size = reader->count - from;
  if (reader->stream->device == DEVICE_INPUT) {
    input.end = vm_input_position(reader->call->vm);
    input.begin = input.end - MIN(size, input.end);
    guest_report_input(reader->call, input);
  }
  return size < 64 || guest_charge(reader->call, size);
}

// Takes up to `most` bytes, stopping after a `delimiter`.
static void take_until(Reader *reader, int delimiter, uint64_t most, Buffer *line) {
  buffer_start(line, reader->call);
  for (int byte; line->size < most && (byte = reader_peek(reader)) != EOF;) {
    buffer_add(line, byte);
    reader_take(reader);
    if (byte == delimiter)
      break;
  }
}

// Reads such a line for the call's argument `target`.
static bool read_line(LibraryCall *call, Stream *stream, int delimiter, uint64_t most,
                      uint32_t target, Buffer *line) {
  Reader reader = reader_of(call, stream);
  take_until(&reader, delimiter, most, line);
  Input input = {.argument = guest_argument(call, target), .failed = most && !line->size};
  return reader_commit(&reader, 0, input);
}

static bool leave_unfilled(LibraryCall *call, Value pointer, uint64_t size) {
  guest_mark_unfilled(call, pointer, MIN(size, guest_room(call, pointer)));
  return true;
}

// ---- Characters ---------------------------------------------------------------------------------

static bool get_byte(LibraryCall *call, Stream *stream) {
  Reader reader = reader_of(call, stream);
  int byte = reader_peek(&reader);
  if (byte != EOF)
    reader_take(&reader);
  return reader_commit(&reader, 0, (Input){.failed = byte == EOF}) && libc_return(call, byte);
}

static bool run_getchar(LibraryCall *call) {
  return get_byte(call, stream_standard(call, STREAM_INPUT));
}

static bool run_fgetc(LibraryCall *call) {
  Stream *stream = stream_argument(call, 0);
  return stream && get_byte(call, stream);
}

// Stepping back over the same byte keeps positions in standard input true for observers.
static bool step_back(LibraryCall *call, Stream *stream, unsigned char byte) {
  uint64_t position = vm_input_position(call->vm);
  if (stream->device != DEVICE_INPUT || stream->pushed_count || !position)
    return false;
  guest_seek_input(call, position - 1);
  if ((unsigned char)guest_peek_input(call, 1).data[0] == byte)
    return true;
  guest_seek_input(call, position);
  return false;
}

static bool run_ungetc(LibraryCall *call) {
  Stream *stream = stream_argument(call, 1);
  if (!stream)
    return false;
  if (call->arguments[0].integer == EOF || !stream->can_read || stream->pushed_count == MOST_PUSHED)
    return libc_return(call, EOF);
  unsigned char byte = (unsigned char)call->arguments[0].integer;
  if (!step_back(call, stream, byte))
    stream->pushed[MOST_PUSHED - ++stream->pushed_count] = byte;
  stream->at_end = false;
  return libc_return(call, byte);
}

static bool get_wide(LibraryCall *call, Stream *stream) {
  Reader reader = reader_of(call, stream);
  int32_t character = wide_take(&reader, libc_state(call)->is_utf8);
  return reader_commit(&reader, 0, (Input){.failed = character < 0}) &&
         libc_return(call, (uint32_t)character);
}

static bool run_getwchar(LibraryCall *call) {
  return get_wide(call, stream_standard(call, STREAM_INPUT));
}

static bool run_fgetwc(LibraryCall *call) {
  Stream *stream = stream_argument(call, 0);
  return stream && get_wide(call, stream);
}

// ---- Lines --------------------------------------------------------------------------------------

static bool run_gets(LibraryCall *call) {
  Buffer line;
  if (!read_line(call, stream_standard(call, STREAM_INPUT), '\n', UINT64_MAX, 0, &line))
    return false;
  if (!line.size)
    return leave_unfilled(call, call->arguments[0], UINT64_MAX);
  line.size -= line.data[line.size - 1] == '\n';
  call->result = call->arguments[0];
  return libc_store(call, call->result, buffer_bytes(&line), 1);
}

static bool run_fgets(LibraryCall *call) {
  int64_t size = call->arguments[1].integer;
  Stream *stream = stream_argument(call, 2);
  if (!stream || size <= 0)
    return stream != NULL;
  Buffer line;
  if (!read_line(call, stream, '\n', (uint64_t)size - 1, 0, &line))
    return false;
  if (!line.size && size > 1)
    return leave_unfilled(call, call->arguments[0], (uint64_t)size);
  call->result = call->arguments[0];
  return libc_store(call, call->result, buffer_bytes(&line), 1);
}

static bool run_fgetws(LibraryCall *call) {
  int64_t size = call->arguments[1].integer * WIDE;
  Stream *stream = stream_argument(call, 2);
  if (!stream || size <= 0)
    return stream != NULL;
  Reader reader = reader_of(call, stream);
  Buffer line;
  buffer_start(&line, call);
  int32_t character = 0;
  while (line.size + WIDE < (uint64_t)size && character != '\n' &&
         (character = wide_take(&reader, libc_state(call)->is_utf8)) >= 0)
    buffer_append(&line, &character, WIDE);
  bool failed = !line.size && character < 0;
  if (!reader_commit(&reader, 0, (Input){.argument = guest_argument(call, 0), .failed = failed}))
    return false;
  if (failed)
    return leave_unfilled(call, call->arguments[0], (uint64_t)size);
  call->result = call->arguments[0];
  return libc_store(call, call->result, buffer_bytes(&line), WIDE);
}

// Grows the block that getline's first two arguments describe, in the steps that glibc takes.
static bool make_room(LibraryCall *call, uint64_t needed, Value *block) {
  enum { FIRST_SIZE = 120 };
  Value size = {0};
  if (!libc_load(call, call->arguments[0], SCALAR_POINTER, block) ||
      (block->bits && !libc_load(call, call->arguments[1], SCALAR_U64, &size)))
    return false;
  if (size.bits >= needed)
    return true;
  bool is_new = !size.bits;
  if (is_new)
    size.bits = FIRST_SIZE;
  if (size.bits < needed)
    size.bits = MAX(needed, 2 * size.bits);
  return (is_new ? guest_allocate(call, size.bits, BLOCK_UNSET, block)
                 : guest_resize(call, block, size.bits, BLOCK_UNSET)) &&
         guest_store(call, call->arguments[0], SCALAR_POINTER, *block) &&
         guest_store(call, call->arguments[1], SCALAR_U64, size);
}

static bool get_delimited(LibraryCall *call, Stream *stream, int delimiter) {
  Buffer line;
  Value block;
  if (!stream || !read_line(call, stream, delimiter, UINT64_MAX, 0, &line) ||
      !make_room(call, line.size + 1, &block))
    return false;
  if (!line.size)
    return leave_unfilled(call, block, UINT64_MAX) && libc_return(call, -1);
  return libc_store(call, block, buffer_bytes(&line), 1) && libc_return(call, (int64_t)line.size);
}

static bool run_getline(LibraryCall *call) {
  return get_delimited(call, stream_argument(call, 2), '\n');
}

static bool run_getdelim(LibraryCall *call) {
  return get_delimited(call, stream_argument(call, 3), (unsigned char)call->arguments[2].integer);
}

// ---- Blocks -------------------------------------------------------------------------------------

// Copies, so that bytes come back with the marks that they were written with.
static bool read_from_file(LibraryCall *call, Stream *stream, uint64_t size, uint64_t *count) {
  const File *file = &libc_state(call)->files[stream->file];
  *count = MIN(size, file->size - MIN(stream->position, file->size));
  Value from = libc_pointer(file->content + stream->position);
  stream->position += (uint32_t)*count;
  stream->at_end |= *count < size;
  return guest_copy(call, call->arguments[0], from, *count);
}

static bool run_fread(LibraryCall *call) {
  Value target = call->arguments[0];
  uint64_t item = call->arguments[1].bits;
  uint64_t size = item * call->arguments[2].bits;
  Stream *stream = stream_argument(call, 3);
  if (!stream || !size)
    return stream != NULL;
  uint64_t count = 0;
  if (stream->device == DEVICE_FILE && stream->can_read && !stream->pushed_count) {
    if (!read_from_file(call, stream, size, &count))
      return false;
  } else {
    Buffer block;
    if (!read_line(call, stream, EOF, size, 0, &block) ||
        !libc_store(call, target, buffer_bytes(&block), 0))
      return false;
    count = block.size;
  }
  if (count < size)
    leave_unfilled(call, guest_offset(target, (int64_t)count), size - count);
  return libc_return(call, (int64_t)(count / item));
}

// Like the system call, it gives what has arrived and does not wait for the rest.
static bool run_read(LibraryCall *call) {
  if (call->arguments[0].integer != STREAM_INPUT)
    return libc_fail(call, EBADF, -1);
  Reader reader = reader_of(call, stream_standard(call, STREAM_INPUT));
  uint64_t size = call->arguments[2].bits;
  if (!size)
    return true;
  bool has_ended = reader_peek(&reader) == EOF;
  Buffer block;
  take_until(&reader, EOF, reader.stream->device == DEVICE_INPUT ? MIN(size, reader.size) : size,
             &block);
  Input input = {.argument = guest_argument(call, 1), .failed = has_ended};
  return reader_commit(&reader, 0, input) &&
         libc_store(call, call->arguments[1], buffer_bytes(&block), 0) &&
         libc_return(call, (int64_t)block.size);
}

const LibraryFunction libc_read_functions[] = {
    {"getchar", "i", run_getchar, NULL},
    {"getchar_unlocked", "i", run_getchar, NULL},
    {"getc", "ip", run_fgetc, NULL},
    {"getc_unlocked", "ip", run_fgetc, NULL},
    {"fgetc", "ip", run_fgetc, NULL},
    {"ungetc", "iip", run_ungetc, NULL},
    {"getwchar", "u", run_getwchar, NULL},
    {"getwc", "up", run_fgetwc, NULL},
    {"fgetwc", "up", run_fgetwc, NULL},
    {"gets", "pp", run_gets, NULL},
    {"fgets", "ppip", run_fgets, NULL},
    {"fgetws", "ppip", run_fgetws, NULL},
    {"getline", "lppp", run_getline, NULL},
    {"getdelim", "lppip", run_getdelim, NULL},
    {"fread", "zpzzp", run_fread, NULL},
    {"read", "lipz", run_read, NULL},
    {0},
};
