// The printf family. Each run of plain text and each conversion is written as a piece of its own,
// so that observers know which part of which literal made every byte.
#include "vm/libc/libc.h"

// Widths and precisions beyond this are refused, since a field is built in the host's memory.
enum { MOST_FIELD = 1 << 24 };

#define FLAG_CHARACTERS "-+ #0"
enum { FLAG_LEFT = 1, FLAG_PLUS = 2, FLAG_SPACE = 4, FLAG_ALTERNATE = 8, FLAG_ZERO = 16 };

typedef struct {
  LibraryCall *call;
  Stream *stream; // or NULL, to gather the text
  Buffer *gathered;
  uint64_t most_gathered; // bytes beyond are only counted
  bool is_wide;           // the format was wide, and widths count characters
  bool met_error;
  uint64_t count;
  const char *format;
  const Node *literal;
  uint32_t literal_offset;
  Arguments arguments;
  Buffer *field;
} Printer;

typedef struct {
  Conversion conversion;
  unsigned flags;
  int width;
  int precision; // negative for none
} Directive;

// ---- Writing pieces -----------------------------------------------------------------------------

static uint64_t width_of(const Printer *printer, Bytes bytes) {
  if (!printer->is_wide)
    return bytes.size;
  uint64_t count = 0;
  for (size_t index = 0; index < bytes.size; index++)
    count += (bytes.data[index] & 0xc0) != 0x80;
  return count;
}

static bool emit(Printer *printer, const Output *output) {
  Bytes bytes = output->bytes;
  printer->count += width_of(printer, bytes);
  if (printer->stream)
    return stream_write(printer->call, printer->stream, output);
  Buffer *gathered = printer->gathered;
  buffer_append(gathered, bytes.data, MIN(bytes.size, printer->most_gathered - gathered->size));
  return guest_charge(printer->call, bytes.size);
}

// A piece made by the part `source` of the format.
static Output piece(const Printer *printer, Bytes bytes, Bytes source) {
  Output output = {.bytes = bytes, .literal = printer->literal};
  if (output.literal) {
    output.literal_begin = printer->literal_offset + (uint32_t)(source.data - printer->format);
    output.literal_end = output.literal_begin + (uint32_t)source.size;
  }
  return output;
}

static bool emit_text(Printer *printer, Bytes text) {
  Output output = piece(printer, text, text);
  return emit(printer, &output);
}

static Output converted(const Printer *printer, const Directive *directive, Bytes bytes,
                        const Node *argument) {
  Output output = piece(printer, bytes, directive->conversion.text);
  output.argument = argument;
  output.is_conversion = true;
  return output;
}

static bool emit_converted(Printer *printer, const Directive *directive, Bytes bytes,
                           const Node *argument) {
  Output output = converted(printer, directive, bytes, argument);
  return emit(printer, &output);
}

static bool emit_padded(Printer *printer, const Directive *directive, const Output *text) {
  uint64_t width = width_of(printer, text->bytes);
  if (width >= (uint64_t)directive->width)
    return emit(printer, text);
  size_t size = (size_t)directive->width - width;
  Bytes spaces = {memset(buffer_reserve(printer->field, size), ' ', size), size};
  Output padding = converted(printer, directive, spaces, text->argument);
  bool is_left = directive->flags & FLAG_LEFT;
  return emit(printer, is_left ? text : &padding) && emit(printer, is_left ? &padding : text);
}

// ---- Conversions --------------------------------------------------------------------------------

static bool take(Printer *printer, const Conversion *conversion, Scalar wanted,
                 Argument *argument) {
  return arguments_take(&printer->arguments, conversion->position, argument) &&
         conversion_check_value(printer->call, conversion, wanted, argument);
}

// Has the host format one number, given after its width and precision.
static Bytes format_on_host(Printer *printer, const Directive *directive, const char *length, ...) {
  char format[16] = "%";
  char *end = format + 1;
  for (unsigned flag = 0; FLAG_CHARACTERS[flag]; flag++)
    if (directive->flags & (1U << flag))
      *end++ = FLAG_CHARACTERS[flag];
  *stpcpy(stpcpy(end, "*.*"), length) = directive->conversion.letter;
  Buffer *field = printer->field;
  for (;;) {
    va_list arguments;
    va_start(arguments, length);
    int written = vsnprintf(field->data, field->capacity, format, arguments);
    va_end(arguments);
    size_t size = (size_t)MAX(written, 0);
    if (size < field->capacity)
      return (Bytes){field->data, size};
    buffer_reserve(field, size);
  }
}

// `%d`, `%5d` and `%02d` are most of what programs print, and the host is slow to start on each.
enum { MOST_SIMPLE_WIDTH = 64 };

static Bytes format_decimal(Buffer *field, const Directive *directive, int64_t number) {
  char *end = field->data + MOST_SIMPLE_WIDTH;
  char *begin = end;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do {
    *--begin = (char)('0' + rest % 10);
    rest /= 10;
  } while (rest);
  while ((directive->flags & FLAG_ZERO) && end - begin + (number < 0) < directive->width)
    *--begin = '0';
  if (number < 0)
    *--begin = '-';
  while (end - begin < directive->width)
    *--begin = ' ';
  return (Bytes){begin, (size_t)(end - begin)};
}

static int64_t narrow(int64_t number, Length length, bool is_signed) {
  switch (length) {
  case LENGTH_CHAR:
    return is_signed ? (int8_t)number : (uint8_t)number;
  case LENGTH_SHORT:
    return is_signed ? (int16_t)number : (uint16_t)number;
  case LENGTH_NONE:
    return is_signed ? (int64_t)(int32_t)number : (int64_t)(uint32_t)number;
  default:
    return number;
  }
}

static bool print_integer(Printer *printer, const Directive *directive, bool is_signed) {
  const Conversion *conversion = &directive->conversion;
  Argument argument;
  if (!take(printer, conversion, conversion->length >= LENGTH_LONG ? SCALAR_I64 : SCALAR_I32,
            &argument))
    return false;
  int64_t number = narrow(argument.value.integer, conversion->length, is_signed);
  bool is_simple = is_signed && !(directive->flags & ~FLAG_ZERO) &&
                   directive->width <= MOST_SIMPLE_WIDTH && directive->precision < 0;
  Bytes text = is_simple ? format_decimal(printer->field, directive, number)
                         : format_on_host(printer, directive, "l", directive->width,
                                          directive->precision, number);
  return emit_converted(printer, directive, text, argument.node);
}

static bool print_floating(Printer *printer, const Directive *directive) {
  bool is_long = directive->conversion.length == LENGTH_LONGEST;
  Argument argument;
  if (!take(printer, &directive->conversion, is_long ? SCALAR_F80 : SCALAR_F64, &argument))
    return false;
  int width = directive->width;
  int precision = directive->precision;
  Bytes text = is_long
                   ? format_on_host(printer, directive, "L", width, precision,
                                    value_number(argument.value, SCALAR_F80))
                   : format_on_host(printer, directive, "", width, precision, argument.value.real);
  return emit_converted(printer, directive, text, argument.node);
}

static bool print_pointer(Printer *printer, const Directive *directive) {
  Argument argument;
  if (!take(printer, &directive->conversion, SCALAR_POINTER, &argument))
    return false;
  void *address = NULL;
  memcpy(&address, &argument.value.bits, sizeof address);
  Bytes text =
      format_on_host(printer, directive, "", directive->width, directive->precision, address);
  return emit_converted(printer, directive, text, argument.node);
}

static bool print_wide_text(Printer *printer, const Directive *directive, Bytes units,
                            const Node *argument) {
  bool is_utf8 = libc_state(printer->call)->is_utf8;
  Buffer text;
  buffer_start(&text, printer->call);
  if (printer->is_wide)
    wide_encode_all(&text, units, is_utf8 || !printer->stream);
  for (size_t offset = 0; !printer->is_wide && offset < units.size; offset += WIDE) {
    uint32_t character;
    memcpy(&character, units.data + offset, WIDE);
    size_t before = text.size;
    if (!wide_encode(&text, character, is_utf8)) {
      printer->met_error = true;
      return libc_set_errno(printer->call, EILSEQ);
    }
    if (directive->precision >= 0 && text.size > (size_t)directive->precision) {
      text.size = before;
      break;
    }
  }
  Output output = converted(printer, directive, buffer_bytes(&text), argument);
  return emit_padded(printer, directive, &output);
}

static bool takes_wide(const Conversion *conversion) {
  return conversion->length >= LENGTH_LONG || g_ascii_isupper(conversion->letter);
}

static bool print_character(Printer *printer, Directive *directive) {
  Argument argument;
  if (!take(printer, &directive->conversion, SCALAR_I32, &argument))
    return false;
  directive->precision = -1;
  uint32_t character = (uint32_t)argument.value.bits;
  if (takes_wide(&directive->conversion))
    return print_wide_text(printer, directive, (Bytes){(const char *)&character, WIDE},
                           argument.node);
  char byte = (char)character;
  Output output = converted(printer, directive, (Bytes){&byte, 1}, argument.node);
  return emit_padded(printer, directive, &output);
}

static bool print_string(Printer *printer, const Directive *directive) {
  Argument argument;
  Bytes text;
  uint32_t unit = takes_wide(&directive->conversion) ? WIDE : 1;
  uint64_t most = directive->precision < 0 ? UINT64_MAX : (uint64_t)directive->precision;
  if (!take(printer, &directive->conversion, SCALAR_POINTER, &argument) ||
      !guest_read_string(printer->call, argument.value, most, unit, &text))
    return false;
  if (unit == WIDE)
    return print_wide_text(printer, directive, text, argument.node);
  Output output = converted(printer, directive, text, argument.node);
  output_trace_literal(printer->call, &output, argument.value);
  return emit_padded(printer, directive, &output);
}

static bool print_error(Printer *printer, const Directive *directive) {
  Bytes text = bytes_of(libc_error_text(libc_errno(printer->call)));
  Output output = converted(printer, directive, text, NULL);
  return emit_padded(printer, directive, &output);
}

static bool store_count(Printer *printer, const Conversion *conversion) {
  Scalar scalar = conversion_integer(conversion->length);
  Value count = value_integer(narrow((int64_t)printer->count, conversion->length, true));
  Argument argument;
  return arguments_take(&printer->arguments, conversion->position, &argument) &&
         conversion_check_target(printer->call, conversion, scalar, &argument) &&
         guest_store(printer->call, argument.value, scalar, count);
}

static bool print_directive(Printer *printer, Directive *directive) {
  switch (directive->conversion.letter) {
  case 'd':
  case 'i':
    return print_integer(printer, directive, true);
  case 'b':
  case 'B':
  case 'o':
  case 'u':
  case 'x':
  case 'X':
    return print_integer(printer, directive, false);
  case 'a':
  case 'A':
  case 'e':
  case 'E':
  case 'f':
  case 'F':
  case 'g':
  case 'G':
    return print_floating(printer, directive);
  case 'c':
  case 'C':
    return print_character(printer, directive);
  case 's':
  case 'S':
    return print_string(printer, directive);
  case 'p':
    return print_pointer(printer, directive);
  case 'm':
    return print_error(printer, directive);
  case 'n':
    return store_count(printer, &directive->conversion);
  case '%':
    return emit_converted(printer, directive, (Bytes){"%", 1}, NULL);
  case '\0':
    printer->met_error = true;
    return libc_set_errno(printer->call, EINVAL);
  default: // glibc prints what it does not understand, and programs lean on that in "100%\n"
    return emit_text(printer, directive->conversion.text);
  }
}

// ---- Formats ------------------------------------------------------------------------------------

static unsigned read_flags(const char **at) {
  unsigned flags = 0;
  for (;; ++*at) {
    // Grouping and local digits change nothing in the locales that we have.
    if (**at == '\'' || **at == 'I')
      continue;
    const char *flag = **at && **at <= '0' ? strchr(FLAG_CHARACTERS, **at) : NULL;
    if (!flag)
      return flags;
    flags |= 1U << (flag - FLAG_CHARACTERS);
  }
}

// A width or a precision: digits, or `*` for an argument.
static bool read_amount(Printer *printer, const char **at, int *amount) {
  if (**at != '*') {
    *amount = conversion_read_number(at);
    return true;
  }
  Conversion star = {.text = {(*at)++, 1}, .letter = 'd'};
  star.position = conversion_read_position(at);
  Argument argument;
  if (!take(printer, &star, SCALAR_I32, &argument))
    return false;
  *amount = MAX((int)argument.value.integer, -INT32_MAX);
  return true;
}

static bool read_directive(Printer *printer, const char *begin, Directive *directive) {
  const char *at = begin + 1;
  *directive = (Directive){.precision = -1};
  Conversion *conversion = &directive->conversion;
  if (!g_ascii_islower(*at)) {
    conversion->position = conversion_read_position(&at);
    directive->flags = read_flags(&at);
    if (!read_amount(printer, &at, &directive->width))
      return false;
    if (directive->width < 0) {
      directive->width = -directive->width;
      directive->flags |= FLAG_LEFT;
    }
    if (*at == '.') {
      at++;
      if (!read_amount(printer, &at, &directive->precision))
        return false;
    }
  }
  conversion->length = conversion_read_length(&at);
  conversion->letter = *at;
  conversion->text = (Bytes){begin, (size_t)(at - begin) + (*at != '\0')};
  int size = MAX(directive->width, *at == 's' ? 0 : directive->precision);
  if (size <= MOST_FIELD)
    return true;
  guest_fault(printer->call, DIAG_OUTPUT_LIMIT,
              "`%.*s` asks for a field of %d characters; the limit is %d",
              BYTES_ARGUMENTS(conversion->text), size, MOST_FIELD);
  return false;
}

static bool print_format(Printer *printer, Bytes format) {
  const char *at = format.data;
  const char *end = at + format.size;
  while (at < end && !printer->met_error) {
    const char *percent = at;
    while (percent < end && *percent != '%')
      percent++;
    if (percent > at && !emit_text(printer, (Bytes){at, (size_t)(percent - at)}))
      return false;
    if (percent == end)
      break;
    Directive directive;
    if (!read_directive(printer, percent, &directive) || !print_directive(printer, &directive))
      return false;
    at = percent + directive.conversion.text.size;
  }
  return true;
}

// Prints the format in argument `index`, and sets the call's result.
static bool print(Printer *printer, uint32_t index) {
  LibraryCall *call = printer->call;
  Value pointer = call->arguments[index];
  Bytes format;
  if (!guest_read_string(call, pointer, UINT64_MAX, printer->is_wide ? WIDE : 1, &format) ||
      !arguments_start(&printer->arguments, call, index + 1))
    return false;
  if (printer->stream && !printer->stream->can_write) {
    printer->stream->failed = true;
    return libc_fail(call, EBADF, -1);
  }
  // A format that is no literal is copied, since `%n` could overwrite it as it is read.
  Buffer copy;
  buffer_start(&copy, call);
  printer->literal = printer->is_wide ? NULL : guest_literal(call, pointer);
  printer->literal_offset = (uint32_t)pointer.bits;
  if (printer->is_wide)
    wide_encode_all(&copy, format, libc_state(call)->is_utf8 || !printer->stream);
  else if (!printer->literal)
    buffer_append(&copy, format.data, format.size);
  if (!printer->literal)
    format = (Bytes){buffer_string(&copy), copy.size};
  Buffer field;
  buffer_start(&field, call);
  Printer running = *printer;
  running.format = format.data;
  running.field = &field;
  if (!print_format(&running, format) || !arguments_finish(&running.arguments))
    return false;
  return libc_return(call,
                     running.met_error || running.count > INT32_MAX ? -1 : (int64_t)running.count);
}

// ---- The functions ------------------------------------------------------------------------------

static bool print_to_stream(LibraryCall *call, Stream *stream, uint32_t index, bool is_wide) {
  Printer printer = {.call = call, .stream = stream, .is_wide = is_wide};
  return stream && print(&printer, index);
}

static bool gather(LibraryCall *call, uint32_t index, uint64_t most, bool is_wide, Buffer *text) {
  buffer_start(text, call);
  Printer printer = {.call = call, .gathered = text, .most_gathered = most, .is_wide = is_wide};
  return print(&printer, index);
}

static bool run_printf(LibraryCall *call) {
  return print_to_stream(call, stream_standard(call, STREAM_OUTPUT), 0, false);
}

static bool run_fprintf(LibraryCall *call) {
  return print_to_stream(call, stream_argument(call, 0), 1, false);
}

static bool run_wprintf(LibraryCall *call) {
  return print_to_stream(call, stream_standard(call, STREAM_OUTPUT), 0, true);
}

static bool run_fwprintf(LibraryCall *call) {
  return print_to_stream(call, stream_argument(call, 0), 1, true);
}

// Prints at most `most` bytes, and a NUL, into the first argument.
static bool print_to_string(LibraryCall *call, uint32_t index, uint64_t most) {
  Value target = call->arguments[0];
  Buffer text;
  if (!gather(call, index, MIN(most, guest_room(call, target)), false, &text))
    return false;
  // Text that does not fit was not kept, but the fault should tell its true size.
  uint64_t size = call->result.integer < 0 ? text.size : MIN(call->result.bits, most);
  if (size > text.size)
    return guest_write(call, target, size + 1) != NULL;
  return libc_store(call, target, buffer_bytes(&text), 1);
}

static bool run_sprintf(LibraryCall *call) {
  return print_to_string(call, 1, UINT64_MAX);
}

static bool run_snprintf(LibraryCall *call) {
  uint64_t size = call->arguments[1].bits;
  Buffer nothing;
  return size ? print_to_string(call, 2, size - 1) : gather(call, 2, 0, false, &nothing);
}

static bool run_asprintf(LibraryCall *call) {
  Buffer text;
  Value block;
  if (!gather(call, 1, 4 * (uint64_t)MOST_FIELD, false, &text))
    return false;
  if (call->result.bits != text.size)
    return libc_fail(call, ENOMEM, -1);
  return libc_copy_to_heap(call, buffer_bytes(&text), 1, &block) &&
         guest_store(call, call->arguments[0], SCALAR_POINTER, block);
}

static bool run_swprintf(LibraryCall *call) {
  Value target = call->arguments[0];
  uint64_t most = MIN(call->arguments[1].bits, UINT32_MAX);
  Buffer text;
  Buffer units;
  if (!gather(call, 2, guest_room(call, target) + WIDE, true, &text))
    return false;
  buffer_start(&units, call);
  if (!wide_decode_all(&units, buffer_bytes(&text), true) || call->result.bits >= most)
    call->result = value_integer(-1);
  return !most ||
         libc_store(call, target, (Bytes){units.data, MIN(units.size, (most - 1) * WIDE)}, WIDE);
}

const LibraryFunction libc_printf_functions[] = {
    {"printf", "ip.", run_printf, NULL},        {"fprintf", "ipp.", run_fprintf, NULL},
    {"sprintf", "ipp.", run_sprintf, NULL},     {"snprintf", "ipzp.", run_snprintf, NULL},
    {"asprintf", "ipp.", run_asprintf, NULL},   {"vprintf", "ipp", run_printf, NULL},
    {"vfprintf", "ippp", run_fprintf, NULL},    {"vsprintf", "ippp", run_sprintf, NULL},
    {"vsnprintf", "ipzpp", run_snprintf, NULL}, {"vasprintf", "ippp", run_asprintf, NULL},
    {"wprintf", "ip.", run_wprintf, NULL},      {"fwprintf", "ipp.", run_fwprintf, NULL},
    {"swprintf", "ipzp.", run_swprintf, NULL},  {0},
};
