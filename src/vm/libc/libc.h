// What the files of the C library share. As in vm/library.h, false or NULL means that a fault has
// been raised.
#ifndef DARN_VM_LIBC_H
#define DARN_VM_LIBC_H

#include "vm/library.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// ---- Tables -------------------------------------------------------------------------------------

// One for each file, most used first. Each ends with a row that has no name.
// clang-format off
#define LIBC_TABLES(X)                                                                       \
  X(printf) X(scanf) X(read) X(write) X(string) X(stdlib) X(number) X(sort) X(ctype) X(file) \
  X(stdarg) X(random) X(time) X(wide) X(math)
// clang-format on

#define AS_TABLE_DECLARATION(name) extern const LibraryFunction libc_##name##_functions[];
LIBC_TABLES(AS_TABLE_DECLARATION)
#undef AS_TABLE_DECLARATION

#define HOST(function) ((void (*)(void))(function))

// ---- State --------------------------------------------------------------------------------------

enum {
  MOST_STREAMS = 64,
  MOST_FILES = 48,
  MOST_PUSHED = 8,
  MOST_EXIT_HANDLERS = 32,
  RANDOM_WORDS = 31,
  WIDE = 4, // the size of wchar_t
};

typedef enum __attribute__((packed)) {
  DEVICE_CLOSED,
  DEVICE_INPUT,
  DEVICE_OUTPUT,
  DEVICE_ERROR,
  DEVICE_NULL,
  DEVICE_FILE,
} Device;

// The first three are the standard ones. A `FILE *` points at a hidden block that only gives the
// stream an identity, so the program cannot damage it.
typedef struct {
  uint64_t handle;
  uint32_t position; // in a file
  Device device;
  uint8_t file;
  bool can_read : 1;
  bool can_write : 1;
  bool appends : 1;
  bool at_end : 1;
  bool failed : 1;
  uint8_t pushed_count;
  unsigned char pushed[MOST_PUSHED]; // by ungetc, filled from the end
} Stream;

typedef struct {
  uint64_t name;    // a hidden block; 0 for a file that has none
  uint64_t content; // a hidden block, or 0 while it is empty
  uint32_t size;
  bool is_removed; // the row only hides a given file of that name
} File;

typedef struct {
  uint32_t count;
  uint64_t functions[MOST_EXIT_HANDLERS];
} ExitHandlers;

// Pointers to whole blocks and to functions are kept as their bits.
typedef struct {
  bool is_ready;
  bool is_utf8;
  int error; // errno, until the program takes its address
  uint64_t error_block;
  uint64_t message_block;
  uint64_t locale_block;
  uint64_t calendar_block;
  uint64_t date_block;
  uint64_t slept; // nanoseconds
  Value token_rest;
  uint64_t random48;
  bool is_seeded;
  uint8_t random_index;
  uint32_t random_words[RANDOM_WORDS];
  ExitHandlers at_exit;
  ExitHandlers at_quick_exit;
  Stream streams[MOST_STREAMS];
  File files[MOST_FILES];
} State;

State *libc_state(LibraryCall *call);
int libc_errno(LibraryCall *call);
bool libc_set_errno(LibraryCall *call, int error);
// Sets errno, and the call's result.
bool libc_fail(LibraryCall *call, int error, int64_t result);
const char *libc_error_text(int error);
// The hidden block in `*slot`, which is made on first use.
bool libc_static_block(LibraryCall *call, uint64_t *slot, uint64_t size, Value *pointer);

// ---- Small helpers ------------------------------------------------------------------------------

static inline Value libc_pointer(uint64_t bits) {
  return (Value){.bits = bits};
}
static inline bool libc_return(LibraryCall *call, int64_t integer) {
  call->result = value_integer(integer);
  return true;
}
// Its text, for a message.
static inline const char *libc_quote_argument(LibraryCall *call, uint32_t index) {
  return guest_quote(call, guest_argument(call, index));
}
static inline bool libc_string(LibraryCall *call, Value pointer, Bytes *text) {
  return guest_read_string(call, pointer, UINT64_MAX, 1, text);
}
// A copy that ends with a NUL, in the call's arena.
const char *libc_host_string(LibraryCall *call, Value pointer);
// Writes `bytes`, then a terminator of `width` zero bytes.
bool libc_store(LibraryCall *call, Value pointer, Bytes bytes, uint32_t width);
// Loads a value that must be initialised.
bool libc_load(LibraryCall *call, Value pointer, Scalar scalar, Value *value);
// As `libc_store`, into a new block that the program must free.
bool libc_copy_to_heap(LibraryCall *call, Bytes bytes, uint32_t width, Value *pointer);

// Host bytes that stay on the stack until they outgrow it, and then move to the call's arena.
typedef struct {
  LibraryCall *call;
  char *data;
  size_t size;
  size_t capacity;
  char small[256];
} Buffer;

static inline void buffer_start(Buffer *buffer, LibraryCall *call) {
  buffer->call = call;
  buffer->data = buffer->small;
  buffer->size = 0;
  buffer->capacity = sizeof buffer->small;
}
// Makes room for `more` bytes and a NUL, and returns where they go.
char *buffer_reserve(Buffer *buffer, size_t more);
void buffer_append(Buffer *buffer, const void *data, size_t size);
static inline void buffer_add(Buffer *buffer, int byte) {
  if (buffer->size + 2 > buffer->capacity)
    buffer_reserve(buffer, 1);
  buffer->data[buffer->size++] = (char)byte;
}
static inline Bytes buffer_bytes(const Buffer *buffer) {
  return (Bytes){buffer->data, buffer->size};
}
static inline const char *buffer_string(Buffer *buffer) {
  buffer->data[buffer->size] = '\0';
  return buffer->data;
}

// ---- Streams ------------------------------------------------------------------------------------

enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERROR };

static inline Stream *stream_standard(LibraryCall *call, int number) {
  return &libc_state(call)->streams[number];
}
// The stream that argument `index` points at.
Stream *stream_argument(LibraryCall *call, uint32_t index);
// Unless the stream is open for writing, sets its error flag and does nothing else.
bool stream_write(LibraryCall *call, Stream *stream, const Output *output);
// Says in `output` that its bytes are copied from `pointer`, if that is in a literal.
void output_trace_literal(LibraryCall *call, Output *output, Value pointer);
// Grows the stream's file for `size` more bytes, moves past them, and says where they go.
bool file_extend(LibraryCall *call, Stream *stream, uint64_t size, Value *place);

// Bytes from a stream or a string. It asks for no input until a byte is needed.
typedef struct {
  LibraryCall *call;
  Stream *stream; // NULL for a string
  const unsigned char *window;
  size_t size;
  size_t used;
  uint64_t count; // of the bytes taken before this window
  bool faulted;
} Reader;

static inline Reader reader_of(LibraryCall *call, Stream *stream) {
  return (Reader){.call = call, .stream = stream};
}
int reader_refill(Reader *reader);
// The next byte, or EOF.
static inline int reader_peek(Reader *reader) {
  return reader->used < reader->size ? reader->window[reader->used] : reader_refill(reader);
}
// Takes the byte that `reader_peek` gave.
static inline void reader_take(Reader *reader) {
  reader->used++;
}
static inline uint64_t reader_count(const Reader *reader) {
  return reader->count + reader->used;
}
// Moves the stream past what was taken, and tells observers of a read of standard input that began
// when `reader_count` was `from`. Every use of a reader ends with this.
bool reader_commit(Reader *reader, uint64_t from, Input input);

// ---- Wide characters ----------------------------------------------------------------------------

// Appends the character as UTF-8; false where the locale has no such character.
bool wide_encode(Buffer *out, uint32_t character, bool is_utf8);
// As the wide output functions do: `?` stands for what the locale lacks.
void wide_encode_all(Buffer *out, Bytes units, bool is_utf8);
// Takes one character; -1 at the end or at bytes that are no character.
int32_t wide_take(Reader *reader, bool is_utf8);
// Appends the characters of `text` as wchar_t; false where it holds anything else.
bool wide_decode_all(Buffer *out, Bytes text, bool is_utf8);

// ---- Arguments of formats -----------------------------------------------------------------------

typedef struct {
  Value value;
  Scalar scalar;
  const Node *node; // NULL where it came through a va_list
  bool is_missing;
} Argument;

// Those after a format: the call's own, or a va_list's.
typedef struct {
  LibraryCall *call;
  uint32_t first; // the index of the first one, or of the va_list
  uint32_t taken;
  bool is_list;
  Value start;
  Value cursor;
} Arguments;

bool arguments_start(Arguments *arguments, LibraryCall *call, uint32_t first);
// Takes the argument at `position`, counted from 1, or the next if that is 0.
bool arguments_take(Arguments *arguments, uint32_t position, Argument *argument);
// Leaves a va_list after what was taken.
bool arguments_finish(Arguments *arguments);

// ---- Conversions of formats ---------------------------------------------------------------------

typedef enum __attribute__((packed)) {
  LENGTH_NONE,
  LENGTH_CHAR,
  LENGTH_SHORT,
  LENGTH_LONG,
  LENGTH_LONGEST, // `ll` and `L`, which glibc takes for each other
} Length;

typedef struct {
  Bytes text;        // such as `%5d`
  uint32_t position; // N in `%N$d`, or 0
  Length length;
  char letter; // 0 where the format ends first
  bool is_scan;
} Conversion;

// These read a part of a conversion at `*at` in a format that ends with a NUL.
int conversion_read_number(const char **at);
uint32_t conversion_read_position(const char **at);
Length conversion_read_length(const char **at);
// The signed integer that a length modifier names.
Scalar conversion_integer(Length length);
// Whether printf can show the argument as `wanted`, a promoted type.
bool conversion_check_value(LibraryCall *call, const Conversion *conversion, Scalar wanted,
                            const Argument *argument);
// Whether the argument points at a `wanted`, whatever its sign.
bool conversion_check_target(LibraryCall *call, const Conversion *conversion, Scalar wanted,
                             const Argument *argument);

#endif
