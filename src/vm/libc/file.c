// Files and the streams open on them. Files live in the machine's memory: one that the user handed
// over is copied there when it is first named, and the host's own are out of reach.
#include "vm/libc/libc.h"

// ---- Files --------------------------------------------------------------------------------------

static bool is_open(const State *state, const File *file) {
  for (size_t index = 0; index < MOST_STREAMS; index++) {
    const Stream *stream = &state->streams[index];
    if (stream->device == DEVICE_FILE && &state->files[stream->file] == file)
      return true;
  }
  return false;
}

static bool release(LibraryCall *call, uint64_t *block) {
  Value pointer = libc_pointer(*block);
  *block = 0;
  return !pointer.bits || guest_release(call, pointer, BLOCK_HIDDEN);
}

static bool truncate_file(LibraryCall *call, File *file) {
  file->size = 0;
  return release(call, &file->content);
}

static bool hide_bytes(LibraryCall *call, Bytes bytes, uint64_t *block) {
  Value pointer;
  if (!guest_allocate(call, bytes.size + 1, BLOCK_HIDDEN, &pointer))
    return false;
  *block = pointer.bits;
  return libc_store(call, pointer, bytes, 1);
}

// `name` may be NULL.
static File *create_file(LibraryCall *call, const char *name) {
  State *state = libc_state(call);
  for (File *file = state->files; file < state->files + MOST_FILES; file++) {
    if (file->name || is_open(state, file))
      continue;
    file->is_removed = false;
    bool is_made =
        truncate_file(call, file) && (!name || hide_bytes(call, bytes_of(name), &file->name));
    return is_made ? file : NULL;
  }
  guest_fault(call, DIAG_UNSUPPORTED, "darn holds at most %d files for a program", MOST_FILES);
  return NULL;
}

static const char *plain_name(const char *name) {
  while (name[0] == '.' && name[1] == '/')
    name += 2;
  return name;
}

static const char *name_argument(LibraryCall *call, uint32_t index) {
  const char *name = libc_host_string(call, call->arguments[index]);
  return name ? plain_name(name) : NULL;
}

static const GivenFile *find_given(LibraryCall *call, const char *name) {
  const RunSetup *setup = guest_setup(call);
  for (uint32_t index = 0; index < setup->file_count; index++)
    if (strcmp(plain_name(setup->files[index].name), name) == 0)
      return &setup->files[index];
  return NULL;
}

// Finds the row of that name, which may say that the file was removed; else sets `*found` to NULL.
static bool find_row(LibraryCall *call, const char *name, File **found) {
  State *state = libc_state(call);
  for (File *file = state->files; file < state->files + MOST_FILES; file++) {
    Bytes text;
    if (!file->name)
      continue;
    if (!libc_string(call, libc_pointer(file->name), &text))
      return false;
    *found = file;
    if (bytes_is(text, name))
      return true;
  }
  const GivenFile *given = find_given(call, name);
  *found = given ? create_file(call, name) : NULL;
  if (!*found)
    return !given;
  (*found)->size = (uint32_t)given->content.size;
  return hide_bytes(call, given->content, &(*found)->content);
}

static bool exists(const File *row) {
  return row && !row->is_removed;
}

// Streams that are open on the file keep it. A given file leaves a row that says it is gone.
static bool unname(LibraryCall *call, File *file, const char *name) {
  if (!release(call, &file->name))
    return false;
  if (!find_given(call, name))
    return true;
  File *marker = create_file(call, name);
  if (marker)
    marker->is_removed = true;
  return marker != NULL;
}

bool file_extend(LibraryCall *call, Stream *stream, uint64_t size, Value *place) {
  File *file = &libc_state(call)->files[stream->file];
  if (stream->appends)
    stream->position = file->size;
  uint64_t end = stream->position + size;
  uint64_t gap = stream->position - MIN(stream->position, file->size);
  if (!guest_count_output(call, gap + size))
    return false;
  Value content = libc_pointer(file->content);
  if (end > guest_room(call, content)) {
    uint64_t capacity = MAX(end, MAX(2 * (uint64_t)file->size, 256));
    if (file->content ? !guest_resize(call, &content, capacity, BLOCK_HIDDEN)
                      : !guest_allocate(call, capacity, BLOCK_HIDDEN, &content))
      return false;
    file->content = content.bits;
  }
  if (!guest_fill(call, guest_offset(content, file->size), 0, gap))
    return false;
  *place = guest_offset(content, stream->position);
  stream->position = (uint32_t)end;
  file->size = MAX(file->size, stream->position);
  return true;
}

static bool run_remove(LibraryCall *call) {
  const char *name = name_argument(call, 0);
  File *file;
  if (!name || !find_row(call, name, &file))
    return false;
  return exists(file) ? unname(call, file, name) : libc_fail(call, ENOENT, -1);
}

static bool run_rename(LibraryCall *call) {
  const char *old_name = name_argument(call, 0);
  const char *new_name = old_name ? name_argument(call, 1) : NULL;
  File *file;
  File *replaced;
  if (!new_name || !find_row(call, old_name, &file) || !find_row(call, new_name, &replaced))
    return false;
  if (!exists(file))
    return libc_fail(call, ENOENT, -1);
  if (file == replaced)
    return true;
  uint64_t old_block = file->name;
  if ((replaced && !release(call, &replaced->name)) ||
      !hide_bytes(call, bytes_of(new_name), &file->name))
    return false;
  return unname(call, &(File){.name = old_block}, old_name);
}

// ---- Streams ------------------------------------------------------------------------------------

static bool return_stream(LibraryCall *call, Stream *stream) {
  return libc_static_block(call, &stream->handle, 1, &call->result);
}

Stream *stream_argument(LibraryCall *call, uint32_t index) {
  uint64_t handle = call->arguments[index].bits;
  Stream *streams = libc_state(call)->streams;
  for (Stream *stream = streams; handle && stream < streams + MOST_STREAMS; stream++)
    if (stream->handle == handle)
      return stream;
  const char *name = call->function->name;
  const char *text = libc_quote_argument(call, index);
  if (!handle) {
    Diag *fault = guest_fault(call, DIAG_NULL_POINTER,
                              "`%s` needs an open file, but `%s` is a null pointer", name, text);
    diag_help(fault, "`fopen` returns NULL when it fails; under darn it finds only the files given "
                     "with --file and those that the program wrote");
  } else if (guest_room(call, call->arguments[index])) {
    guest_fault(call, DIAG_BAD_POINTER, "`%s` needs an open file, but `%s` is not a `FILE *`", name,
                text);
  } else {
    guest_fault(call, DIAG_USE_AFTER_FREE, "`%s` needs an open file, but `%s` was already closed",
                name, text);
  }
  return NULL;
}

static Stream *free_stream(LibraryCall *call) {
  Stream *streams = libc_state(call)->streams;
  for (Stream *stream = streams + STREAM_ERROR + 1; stream < streams + MOST_STREAMS; stream++)
    if (!stream->handle)
      return stream;
  Diag *fault =
      guest_fault(call, DIAG_UNSUPPORTED, "darn allows at most %d open streams", MOST_STREAMS);
  diag_help(fault, "call `fclose` on each file when it is no longer needed");
  return NULL;
}

static Device device_named(const char *name, bool for_writing) {
  if (strcmp(name, "/dev/null") == 0)
    return DEVICE_NULL;
  if (strcmp(name, "/dev/stdin") == 0 && !for_writing)
    return DEVICE_INPUT;
  if (strcmp(name, "/dev/stdout") == 0 && for_writing)
    return DEVICE_OUTPUT;
  return strcmp(name, "/dev/stderr") == 0 && for_writing ? DEVICE_ERROR : DEVICE_FILE;
}

// Sets `*file` to NULL, and errno, where the mode does not allow opening it.
static bool open_file(LibraryCall *call, const char *name, const char *mode, File **file) {
  if (!find_row(call, name, file))
    return false;
  if (exists(*file) ? mode[0] != 'r' && strchr(mode, 'x') : mode[0] == 'r' || !name[0]) {
    int error = exists(*file) ? EEXIST : ENOENT;
    *file = NULL;
    return libc_set_errno(call, error);
  }
  if (!*file && !(*file = create_file(call, name)))
    return false;
  (*file)->is_removed = false;
  return mode[0] != 'w' || truncate_file(call, *file);
}

// Opens what the first two arguments name; the stream stays closed if that fails.
static bool open_stream(LibraryCall *call, Stream *stream) {
  const char *name = name_argument(call, 0);
  const char *mode = name ? libc_host_string(call, call->arguments[1]) : NULL;
  if (!mode)
    return false;
  if (!mode[0] || !strchr("rwa", mode[0]))
    return libc_set_errno(call, EINVAL);
  Stream opened = {.handle = stream->handle,
                   .device = device_named(name, mode[0] != 'r'),
                   .can_read = mode[0] == 'r',
                   .can_write = mode[0] != 'r',
                   .appends = mode[0] == 'a'};
  if (opened.device == DEVICE_FILE) {
    File *file;
    if (!open_file(call, name, mode, &file))
      return false;
    if (!file)
      return true;
    opened.file = (uint8_t)(file - libc_state(call)->files);
    if (strchr(mode, '+'))
      opened.can_read = opened.can_write = true;
    else if (opened.appends)
      opened.position = file->size;
  }
  *stream = opened;
  return return_stream(call, stream);
}

static bool run_fopen(LibraryCall *call) {
  Stream *stream = free_stream(call);
  return stream && open_stream(call, stream);
}

static bool run_freopen(LibraryCall *call) {
  Stream *stream = stream_argument(call, 2);
  if (!stream)
    return false;
  if (!call->arguments[0].bits)
    return return_stream(call, stream);
  *stream = (Stream){.handle = stream->handle};
  return open_stream(call, stream);
}

static bool run_tmpfile(LibraryCall *call) {
  Stream *stream = free_stream(call);
  const File *file = stream ? create_file(call, NULL) : NULL;
  if (!file)
    return false;
  *stream = (Stream){.device = DEVICE_FILE,
                     .file = (uint8_t)(file - libc_state(call)->files),
                     .can_read = true,
                     .can_write = true};
  return return_stream(call, stream);
}

// The standard streams keep their identity when closed, as in glibc.
static bool run_fclose(LibraryCall *call) {
  Stream *stream = stream_argument(call, 0);
  if (!stream)
    return false;
  if (stream->device == DEVICE_CLOSED)
    call->result = value_integer(EOF);
  *stream = (Stream){.handle = stream->handle};
  return stream <= stream_standard(call, STREAM_ERROR) || release(call, &stream->handle);
}

static bool run_stdin(LibraryCall *call) {
  return return_stream(call, stream_standard(call, STREAM_INPUT));
}

static bool run_stdout(LibraryCall *call) {
  return return_stream(call, stream_standard(call, STREAM_OUTPUT));
}

static bool run_stderr(LibraryCall *call) {
  return return_stream(call, stream_standard(call, STREAM_ERROR));
}

// With no buffers, flushing and choosing a buffer have only their stream to check.
static bool run_setbuf(LibraryCall *call) {
  return stream_argument(call, 0) != NULL;
}

static bool run_fflush(LibraryCall *call) {
  return !call->arguments[0].bits || stream_argument(call, 0);
}

static bool run_feof(LibraryCall *call) {
  const Stream *stream = stream_argument(call, 0);
  return stream && libc_return(call, stream->at_end);
}

static bool run_ferror(LibraryCall *call) {
  const Stream *stream = stream_argument(call, 0);
  return stream && libc_return(call, stream->failed);
}

static bool run_clearerr(LibraryCall *call) {
  Stream *stream = stream_argument(call, 0);
  if (stream)
    stream->at_end = stream->failed = false;
  return stream != NULL;
}

static bool run_fileno(LibraryCall *call) {
  const Stream *stream = stream_argument(call, 0);
  return stream && libc_return(call, stream - libc_state(call)->streams);
}

// The answer must not depend on how darn was started.
static bool run_isatty(LibraryCall *call) {
  return libc_fail(call, ENOTTY, 0);
}

// ---- Positions ----------------------------------------------------------------------------------

// -1 for the standard devices, which behave as pipes do.
static int64_t position_of(const Stream *stream) {
  if (stream->device != DEVICE_FILE)
    return -1;
  return MAX((int64_t)stream->position - stream->pushed_count, 0);
}

static bool seek(LibraryCall *call, Stream *stream, int64_t offset, int64_t origin) {
  if (stream->device != DEVICE_FILE)
    return libc_fail(call, ESPIPE, -1);
  int64_t base = origin == SEEK_CUR   ? position_of(stream)
                 : origin == SEEK_END ? libc_state(call)->files[stream->file].size
                                      : 0;
  if (origin < SEEK_SET || origin > SEEK_END || offset < -base || offset > INT32_MAX - base)
    return libc_fail(call, EINVAL, -1);
  stream->position = (uint32_t)(base + offset);
  stream->pushed_count = 0;
  stream->at_end = false;
  return true;
}

static bool run_fseek(LibraryCall *call) {
  Stream *stream = stream_argument(call, 0);
  return stream && seek(call, stream, call->arguments[1].integer, call->arguments[2].integer);
}

static bool run_ftell(LibraryCall *call) {
  const Stream *stream = stream_argument(call, 0);
  if (stream && position_of(stream) < 0)
    return libc_fail(call, ESPIPE, -1);
  return stream && libc_return(call, position_of(stream));
}

static bool run_rewind(LibraryCall *call) {
  return run_clearerr(call) && seek(call, stream_argument(call, 0), 0, SEEK_SET);
}

static bool run_fgetpos(LibraryCall *call) {
  if (!run_ftell(call))
    return false;
  return call->result.integer < 0 ||
         (guest_store(call, call->arguments[1], SCALAR_I64, call->result) && libc_return(call, 0));
}

static bool run_fsetpos(LibraryCall *call) {
  Stream *stream = stream_argument(call, 0);
  Value position;
  return stream && libc_load(call, call->arguments[1], SCALAR_I64, &position) &&
         seek(call, stream, position.integer, SEEK_SET);
}

const LibraryFunction libc_file_functions[] = {
    {"__darn_stdin", "p", run_stdin, NULL},   {"__darn_stdout", "p", run_stdout, NULL},
    {"__darn_stderr", "p", run_stderr, NULL}, {"fopen", "ppp", run_fopen, NULL},
    {"freopen", "pppp", run_freopen, NULL},   {"tmpfile", "p", run_tmpfile, NULL},
    {"fclose", "ip", run_fclose, NULL},       {"fflush", "ip", run_fflush, NULL},
    {"setbuf", "vpp", run_setbuf, NULL},      {"setvbuf", "ippiz", run_setbuf, NULL},
    {"feof", "ip", run_feof, NULL},           {"ferror", "ip", run_ferror, NULL},
    {"clearerr", "vp", run_clearerr, NULL},   {"fileno", "ip", run_fileno, NULL},
    {"isatty", "ii", run_isatty, NULL},       {"fseek", "ipli", run_fseek, NULL},
    {"ftell", "lp", run_ftell, NULL},         {"rewind", "vp", run_rewind, NULL},
    {"fgetpos", "ipp", run_fgetpos, NULL},    {"fsetpos", "ipp", run_fsetpos, NULL},
    {"remove", "ip", run_remove, NULL},       {"unlink", "ip", run_remove, NULL},
    {"rename", "ipp", run_rename, NULL},      {0},
};
