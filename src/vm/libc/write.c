// Writing characters, strings and blocks to streams. Nothing is buffered.
#include "vm/libc/libc.h"

bool stream_write(LibraryCall *call, Stream *stream, const Output *output) {
  if (!stream->can_write) {
    stream->failed = true;
    return libc_set_errno(call, EBADF);
  }
  if (!output->bytes.size)
    return true;
  if (stream->device == DEVICE_NULL)
    return guest_count_output(call, output->bytes.size);
  if (stream->device == DEVICE_FILE) {
    Value place;
    return file_extend(call, stream, output->bytes.size, &place) &&
           libc_store(call, place, output->bytes, 0);
  }
  Output shown = *output;
  shown.is_error = stream->device == DEVICE_ERROR;
  return guest_output(call, shown);
}

void output_trace_literal(LibraryCall *call, Output *output, Value pointer) {
  const Node *literal = guest_literal(call, pointer);
  if (!literal)
    return;
  output->literal = literal;
  output->literal_begin = (uint32_t)pointer.bits;
  output->literal_end = output->literal_begin + (uint32_t)output->bytes.size;
  output->is_conversion = false;
}

// Writes `bytes`, which argument `index` points at.
static bool write_argument(LibraryCall *call, Stream *stream, uint32_t index, Bytes bytes) {
  Output output = {.bytes = bytes, .argument = guest_argument(call, index)};
  output_trace_literal(call, &output, call->arguments[index]);
  return stream_write(call, stream, &output);
}

static bool write_text(LibraryCall *call, Stream *stream, const char *text) {
  return stream_write(call, stream, &(Output){.bytes = bytes_of(text)});
}

static bool put_byte(LibraryCall *call, Stream *stream) {
  char byte = (char)call->arguments[0].integer;
  Output output = {.bytes = {&byte, 1}, .argument = guest_argument(call, 0)};
  return stream && stream_write(call, stream, &output) &&
         libc_return(call, stream->can_write ? (unsigned char)byte : EOF);
}

static bool run_putchar(LibraryCall *call) {
  return put_byte(call, stream_standard(call, STREAM_OUTPUT));
}

static bool run_fputc(LibraryCall *call) {
  return put_byte(call, stream_argument(call, 1));
}

static bool run_puts(LibraryCall *call) {
  Stream *stream = stream_standard(call, STREAM_OUTPUT);
  Bytes text;
  return libc_string(call, call->arguments[0], &text) && write_argument(call, stream, 0, text) &&
         write_text(call, stream, "\n") &&
         libc_return(call, stream->can_write ? (int64_t)text.size + 1 : EOF);
}

static bool run_fputs(LibraryCall *call) {
  Stream *stream = stream_argument(call, 1);
  Bytes text;
  return stream && libc_string(call, call->arguments[0], &text) &&
         write_argument(call, stream, 0, text) && libc_return(call, stream->can_write ? 1 : EOF);
}

static bool run_perror(LibraryCall *call) {
  Stream *stream = stream_standard(call, STREAM_ERROR);
  Bytes prefix = {0};
  if (call->arguments[0].bits && !libc_string(call, call->arguments[0], &prefix))
    return false;
  if (prefix.size && !(write_argument(call, stream, 0, prefix) && write_text(call, stream, ": ")))
    return false;
  return write_text(call, stream, libc_error_text(libc_errno(call))) &&
         write_text(call, stream, "\n");
}

// A file takes unset bytes too, with their marks: programs save whole structs, padding and all.
static bool write_block(LibraryCall *call, Stream *stream, uint32_t index, uint64_t size) {
  Value from = call->arguments[index];
  if (!size)
    return true;
  if (stream->device == DEVICE_FILE && stream->can_write && size <= guest_room(call, from)) {
    Value place;
    return file_extend(call, stream, size, &place) && guest_copy(call, place, from, size);
  }
  const char *data = guest_read(call, from, size);
  return data && write_argument(call, stream, index, (Bytes){data, size});
}

static bool run_fwrite(LibraryCall *call) {
  Stream *stream = stream_argument(call, 3);
  uint64_t size = call->arguments[1].bits * call->arguments[2].bits;
  return stream && write_block(call, stream, 0, size) &&
         libc_return(call, size && stream->can_write ? call->arguments[2].integer : 0);
}

static bool run_write(LibraryCall *call) {
  int64_t number = call->arguments[0].integer;
  if (number != STREAM_OUTPUT && number != STREAM_ERROR)
    return libc_fail(call, EBADF, -1);
  Stream *stream = stream_standard(call, (int)number);
  return write_block(call, stream, 1, call->arguments[2].bits) &&
         libc_return(call, stream->can_write ? call->arguments[2].integer : -1);
}

static bool write_wide(LibraryCall *call, Stream *stream, Bytes units) {
  Buffer text;
  buffer_start(&text, call);
  wide_encode_all(&text, units, libc_state(call)->is_utf8);
  Output output = {.bytes = buffer_bytes(&text), .argument = guest_argument(call, 0)};
  return stream_write(call, stream, &output);
}

static bool put_wide(LibraryCall *call, Stream *stream) {
  uint32_t character = (uint32_t)call->arguments[0].bits;
  return stream && write_wide(call, stream, (Bytes){(const char *)&character, WIDE}) &&
         libc_return(call, stream->can_write ? character : UINT32_MAX);
}

static bool run_putwchar(LibraryCall *call) {
  return put_wide(call, stream_standard(call, STREAM_OUTPUT));
}

static bool run_fputwc(LibraryCall *call) {
  return put_wide(call, stream_argument(call, 1));
}

static bool run_fputws(LibraryCall *call) {
  Stream *stream = stream_argument(call, 1);
  Bytes units;
  return stream && guest_read_string(call, call->arguments[0], UINT64_MAX, WIDE, &units) &&
         write_wide(call, stream, units) && libc_return(call, stream->can_write ? 1 : EOF);
}

const LibraryFunction libc_write_functions[] = {
    {"putchar", "ii", run_putchar, NULL},
    {"putchar_unlocked", "ii", run_putchar, NULL},
    {"putc", "iip", run_fputc, NULL},
    {"putc_unlocked", "iip", run_fputc, NULL},
    {"fputc", "iip", run_fputc, NULL},
    {"puts", "ip", run_puts, NULL},
    {"fputs", "ipp", run_fputs, NULL},
    {"perror", "vp", run_perror, NULL},
    {"fwrite", "zpzzp", run_fwrite, NULL},
    {"write", "lipz", run_write, NULL},
    {"putwchar", "ui", run_putwchar, NULL},
    {"putwc", "uip", run_fputwc, NULL},
    {"fputwc", "uip", run_fputwc, NULL},
    {"fputws", "ipp", run_fputws, NULL},
    {0},
};
