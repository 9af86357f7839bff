// What every other module stands on: arenas, bytes, source files, diagnostics and deadlines.
#ifndef DARN_BASE_H
#define DARN_BASE_H

#include <glib.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ---- Arenas -------------------------------------------------------------------------------------

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
// Forgets every allocation but keeps one block, so that a loop can reuse the arena cheaply.
void arena_clear(Arena *arena);
// Zeroed, and aligned for any type.
void *arena_allocate(Arena *arena, size_t size) G_GNUC_MALLOC __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
char *arena_string(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (count)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// ---- Bytes --------------------------------------------------------------------------------------

// Borrowed bytes, which may hold NULs and need not be UTF-8.
typedef struct {
  const char *data;
  size_t size;
} Bytes;

// For "%.*s".
#define BYTES_ARGUMENTS(bytes) (int)(bytes).size, (bytes).data

Bytes bytes_of(const char *text);
Bytes bytes_slice(Bytes bytes, size_t begin, size_t end);
bool bytes_equal(Bytes left, Bytes right);
bool bytes_is(Bytes bytes, const char *text);
// The copy is followed by a NUL.
Bytes bytes_copy(Arena *out, Bytes bytes);
// Appends `bytes` as they are spelled between the given quotes in C.
void bytes_append_escaped(GString *out, Bytes bytes, char quote);
// Insertions, deletions, changes and swaps of neighbours; for "did you mean".
size_t bytes_distance(Bytes left, Bytes right);

// ---- Source files -------------------------------------------------------------------------------

// Bytes [begin, end) of one file. Files count from 1, so a zeroed span is nowhere.
typedef struct {
  uint32_t file;
  uint32_t begin;
  uint32_t end;
} Span;

// Both count from 1; the column counts bytes, as compilers do.
typedef struct {
  uint32_t line;
  uint32_t column;
} Position;

typedef struct {
  const char *path; // as the user gave it
  Bytes text;       // byte for byte, followed by a NUL
  bool is_unit;     // compiled on its own, not reached by #include
  uint32_t line_count;
  const uint32_t *line_starts;
} SourceFile;

// The user's files. darn's own headers are never among them.
typedef struct Sources Sources;

Sources *sources_new(void);
void sources_free(Sources *sources);
// Copies `path` and `text`, and returns the file's number.
uint32_t sources_add(Sources *sources, const char *path, Bytes text, bool is_unit);
// Files are numbered 1 to this count.
uint32_t sources_count(const Sources *sources);
const SourceFile *sources_file(const Sources *sources, uint32_t file);
Bytes sources_text(const Sources *sources, Span span);
Position sources_position(const Sources *sources, Span span);
// The line without its ending.
Span sources_line(const Sources *sources, uint32_t file, uint32_t line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sources, sources_free)

static inline bool span_contains(Span outer, Span inner) {
  return outer.file == inner.file && outer.begin <= inner.begin && inner.end <= outer.end;
}

// ---- Diagnostics --------------------------------------------------------------------------------

typedef enum {
  DIAG_CLASS_NONE,
  DIAG_CLASS_INPUT,       // the command line or a file is wrong
  DIAG_CLASS_UNSUPPORTED, // sound C that darn lacks
  DIAG_CLASS_UNDEFINED,   // the running program has a bug
  DIAG_CLASS_LIMIT,       // a budget is spent
} DiagClass;

#define DIAG_KINDS(X) /* kind, class, name */          \
  X(NONE, NONE, "none")                                \
  X(USAGE, INPUT, "usage")                             \
  X(FILE, INPUT, "file")                               \
  X(COMPILE, INPUT, "compile")                         \
  X(LINK, INPUT, "link")                               \
  X(UNSUPPORTED, UNSUPPORTED, "unsupported")           \
  X(OUT_OF_BOUNDS, UNDEFINED, "out-of-bounds")         \
  X(USE_AFTER_FREE, UNDEFINED, "use-after-free")       \
  X(USE_AFTER_RETURN, UNDEFINED, "use-after-return")   \
  X(USE_AFTER_SCOPE, UNDEFINED, "use-after-scope")     \
  X(BAD_FREE, UNDEFINED, "bad-free")                   \
  X(NULL_POINTER, UNDEFINED, "null-pointer")           \
  X(BAD_POINTER, UNDEFINED, "bad-pointer")             \
  X(UNINITIALISED, UNDEFINED, "uninitialised")         \
  X(MISSING_RETURN, UNDEFINED, "missing-return")       \
  X(OVERFLOW, UNDEFINED, "signed-overflow")            \
  X(DIVISION_BY_ZERO, UNDEFINED, "division-by-zero")   \
  X(BAD_SHIFT, UNDEFINED, "bad-shift")                 \
  X(BAD_FORMAT, UNDEFINED, "bad-format")               \
  X(BAD_CALL, UNDEFINED, "bad-call")                   \
  X(OVERLAP, UNDEFINED, "overlap")                     \
  X(WRITE_TO_LITERAL, UNDEFINED, "write-to-literal")   \
  X(BAD_ARRAY_SIZE, UNDEFINED, "bad-array-size")       \
  X(ABSURD_ALLOCATION, UNDEFINED, "absurd-allocation") \
  X(STACK_OVERFLOW, UNDEFINED, "stack-overflow")       \
  X(ASSERTION, UNDEFINED, "assertion")                 \
  X(ABORT, UNDEFINED, "abort")                         \
  X(LEAK, UNDEFINED, "leak")                           \
  X(STEP_LIMIT, LIMIT, "step-limit")                   \
  X(TIME_LIMIT, LIMIT, "time-limit")                   \
  X(MEMORY_LIMIT, LIMIT, "memory-limit")               \
  X(OUTPUT_LIMIT, LIMIT, "output-limit")               \
  X(DEPTH_LIMIT, LIMIT, "depth-limit")                 \
  X(SOURCE_LIMIT, LIMIT, "source-limit")               \
  X(NESTING_LIMIT, LIMIT, "nesting-limit")

#define AS_DIAG_KIND(kind, class, name) DIAG_##kind,
typedef enum { DIAG_KINDS(AS_DIAG_KIND) DIAG_KIND_COUNT } DiagKind;
#undef AS_DIAG_KIND

enum { DIAG_TEXT_SIZE = 512, DIAG_MOST_NOTES = 6 };

typedef struct {
  Span span;
  bool is_call; // it is of a call in progress; such notes go outwards
  char message[DIAG_TEXT_SIZE];
} DiagNote;

// A plain value that owns nothing. Its texts may quote the user's bytes, so whoever shows them
// escapes them.
typedef struct {
  DiagKind kind;
  Span span;
  char message[DIAG_TEXT_SIZE];
  char help[DIAG_TEXT_SIZE]; // empty where no next step is known
  uint32_t note_count;
  DiagNote notes[DIAG_MOST_NOTES];
} Diag;

// Starts `diag` afresh. Returns false, so that a failing function can return the call.
bool diag_fail(Diag *diag, DiagKind kind, Span span, const char *format, ...) G_GNUC_PRINTF(4, 5);
bool diag_fail_list(Diag *diag, DiagKind kind, Span span, const char *format, va_list arguments)
    G_GNUC_PRINTF(4, 0);
void diag_note(Diag *diag, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
void diag_note_call(Diag *diag, Span span, const char *function, uint32_t depth);
void diag_help(Diag *diag, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *diag_kind_name(DiagKind kind);
DiagClass diag_class(DiagKind kind);

// ---- Files --------------------------------------------------------------------------------------

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// Reads a whole file, or a pipe, of at most `limit` bytes. The bytes are followed by a NUL.
bool file_read(Arena *out, const char *path, size_t limit, Bytes *bytes, Diag *diag);
// Refuses UTF-16 and UTF-32 by name.
bool file_check_encoding(const char *path, Bytes text, Diag *diag);
// Both of those, for text that is never written back: it loses its byte-order mark.
bool file_read_text(Arena *out, const char *path, size_t limit, Bytes *text, Diag *diag);

// A library that is loaded on first use, since linking to it would slow every command.
typedef struct {
  const char *name;
  size_t offset; // of its pointer in `functions`
} SharedSymbol;

typedef struct {
  const char *name;
  const char *path;
  const SharedSymbol *symbols;
  size_t count;
  void *functions;
  GOnce once;
} SharedLibrary;

// Fills `functions`, once for all threads.
bool shared_library_load(SharedLibrary *library, Diag *diag);

// ---- Deadlines ----------------------------------------------------------------------------------

// Threads may share one. A null deadline never passes.
typedef struct Deadline {
  _Atomic int64_t end; // microseconds on the monotonic clock
  const struct Deadline *parent;
} Deadline;

// It passes after `seconds`, or when `parent` does.
void deadline_start(Deadline *deadline, double seconds, const Deadline *parent);
void deadline_extend(Deadline *deadline, double seconds);
// Safe in a signal handler.
void deadline_cancel(Deadline *deadline);
bool deadline_passed(const Deadline *deadline);
double deadline_remaining(const Deadline *deadline);
// Seconds on the monotonic clock.
double deadline_now(void);

#endif
