// The scanf family. It takes the same bytes as glibc's, in malformed numbers such as `1e+` too,
// and looks at most one byte ahead. The host turns the bytes of a number into its value.
#include "vm/libc/libc.h"

#include <stdlib.h>

typedef enum { MATCHED, MISMATCHED, INPUT_ENDED, FAULTED } Outcome;

typedef struct {
  Conversion conversion;
  bool is_suppressed;
  bool allocates; // `%ms`
  int width;      // 0 for none
  Bytes set;      // what lies between the brackets of `%[...]`
} Directive;

typedef struct {
  LibraryCall *call;
  Reader reader;
  Arguments arguments;
  Buffer word;   // the bytes taken for this conversion
  uint64_t left; // how many more it may take
  int filled;
} Scanner;

static bool is_space(int byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void skip_space(Reader *reader) {
  while (is_space(reader_peek(reader)))
    reader_take(reader);
}

static int peek(Scanner *scanner) {
  return scanner->left ? reader_peek(&scanner->reader) : EOF;
}

static void keep(Scanner *scanner, int byte) {
  buffer_add(&scanner->word, byte);
  reader_take(&scanner->reader);
  scanner->left--;
}

static bool keep_either(Scanner *scanner, char one, char other) {
  int byte = peek(scanner);
  if (byte != one && byte != other)
    return false;
  keep(scanner, byte);
  return true;
}

// ---- Numbers ------------------------------------------------------------------------------------

static bool is_digit(int byte, int base) {
  if (byte >= '0' && byte <= '9')
    return byte - '0' < base;
  return base == 16 && byte != EOF && g_ascii_isxdigit(byte);
}

static bool keep_digits(Scanner *scanner, int base) {
  size_t before = scanner->word.size;
  for (int byte; is_digit(byte = peek(scanner), base);)
    keep(scanner, byte);
  return scanner->word.size > before;
}

// glibc takes the byte that spoils the word as well.
static bool keep_letters(Scanner *scanner, const char *letters) {
  for (; *letters; letters++) {
    int byte = peek(scanner);
    if (byte == EOF)
      return false;
    keep(scanner, byte);
    if (g_ascii_tolower((char)byte) != *letters)
      return false;
  }
  return true;
}

// For numbers too short to overflow, which the host takes several times as long over.
static int64_t short_decimal(const char *word) {
  bool is_negative = *word == '-';
  int64_t number = 0;
  for (word += is_negative || *word == '+'; *word; word++)
    number = number * 10 + (*word - '0');
  return is_negative ? -number : number;
}

static bool scan_integer(Scanner *scanner, char letter, Value *value) {
  int base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'd' || letter == 'u' ? 10 : 16;
  if (letter == 'p' && peek(scanner) == '(')
    return keep_letters(scanner, "(nil)");
  keep_either(scanner, '+', '-');
  bool has_zero = base != 10 && keep_either(scanner, '0', '0');
  if (has_zero && base != 8 && keep_either(scanner, 'x', 'X'))
    base = 16;
  if (!base)
    base = has_zero ? 8 : 10;
  if (!keep_digits(scanner, base) && !has_zero)
    return false;
  const char *word = buffer_string(&scanner->word);
  if (base == 10 && scanner->word.size <= 18)
    value->integer = short_decimal(word);
  else if (letter == 'd' || letter == 'i')
    value->integer = strtol(word, NULL, base);
  else
    value->bits = strtoul(word, NULL, base);
  return true;
}

static bool keep_floating(Scanner *scanner) {
  keep_either(scanner, '+', '-');
  if (keep_either(scanner, 'n', 'N'))
    return keep_letters(scanner, "an");
  if (keep_either(scanner, 'i', 'I'))
    return keep_letters(scanner, "nf") &&
           (!keep_either(scanner, 'i', 'I') || keep_letters(scanner, "nity"));
  bool has_zero = keep_either(scanner, '0', '0');
  bool is_hexadecimal = has_zero && scanner->left > 1 && keep_either(scanner, 'x', 'X');
  int base = is_hexadecimal ? 16 : 10;
  bool has_digits = keep_digits(scanner, base) || (has_zero && !is_hexadecimal);
  bool has_point = keep_either(scanner, '.', '.');
  if (has_point)
    has_digits |= keep_digits(scanner, base);
  if (!has_digits)
    return is_hexadecimal && has_point;
  if (is_hexadecimal ? keep_either(scanner, 'p', 'P') : keep_either(scanner, 'e', 'E')) {
    keep_either(scanner, '+', '-');
    keep_digits(scanner, 10);
  }
  return true;
}

static bool scan_floating(Scanner *scanner, Scalar scalar, Value *value) {
  if (!keep_floating(scanner))
    return false;
  const char *word = buffer_string(&scanner->word);
  *value = value_floating(scalar, scalar == SCALAR_F32   ? strtof(word, NULL)
                                  : scalar == SCALAR_F64 ? strtod(word, NULL)
                                                         : strtold(word, NULL));
  return true;
}

// ---- Text ---------------------------------------------------------------------------------------

static bool is_text(char letter) {
  return letter == 'c' || letter == 's' || letter == '[' || letter == 'C' || letter == 'S';
}

static bool is_counted(char letter) {
  return letter == 'c' || letter == 'C';
}

static void fill_set(Bytes set, bool members[256]) {
  const unsigned char *at = (const unsigned char *)set.data;
  const unsigned char *end = at + set.size;
  bool is_member = *at != '^';
  memset(members, !is_member, 256);
  const unsigned char *first = is_member ? at : at + 1;
  for (at = first; at < end; at++) {
    if (*at == '-' && at > first && at + 1 < end && at[-1] <= at[1])
      memset(members + at[-1], is_member, at[1] - at[-1]);
    else
      members[*at] = is_member;
  }
}

static bool scan_text(Scanner *scanner, const Directive *directive, bool is_wide) {
  char letter = directive->conversion.letter;
  bool members[256];
  if (letter == '[')
    fill_set(directive->set, members);
  for (int byte; (byte = peek(scanner)) != EOF;) {
    if (letter == '[' ? !members[byte] : !is_counted(letter) && is_space(byte))
      break;
    if (!is_wide) {
      keep(scanner, byte);
      continue;
    }
    int32_t character = wide_take(&scanner->reader, libc_state(scanner->call)->is_utf8);
    if (character < 0)
      return false;
    buffer_append(&scanner->word, &character, WIDE);
    scanner->left--;
  }
  return scanner->word.size > 0;
}

// ---- Directives ---------------------------------------------------------------------------------

// What the conversion stores, or each element of it; SCALAR_NONE if it is no conversion.
static Scalar target_of(const Conversion *conversion) {
  Length length = conversion->length;
  switch (conversion->letter) {
  case 'd':
  case 'i':
  case 'n':
  case 'o':
  case 'u':
  case 'x':
  case 'X':
    return conversion_integer(length);
  case 'a':
  case 'A':
  case 'e':
  case 'E':
  case 'f':
  case 'F':
  case 'g':
  case 'G':
    return length == LENGTH_LONGEST ? SCALAR_F80 : length == LENGTH_LONG ? SCALAR_F64 : SCALAR_F32;
  case 'c':
  case 's':
  case '[':
    return length >= LENGTH_LONG ? SCALAR_I32 : SCALAR_I8;
  case 'C':
  case 'S':
    return SCALAR_I32;
  case 'p':
    return SCALAR_POINTER;
  default:
    return SCALAR_NONE;
  }
}

// Returns what follows the set; a set that is never closed makes no conversion.
static const char *read_set(const char *begin, Directive *directive) {
  const char *at = begin + (*begin == '^');
  at = strchrnul(at + (*at == ']'), ']');
  directive->set = (Bytes){begin, (size_t)(at - begin)};
  if (*at)
    return at + 1;
  directive->conversion.letter = '\0';
  return at;
}

static void read_directive(const char *begin, Directive *directive) {
  const char *at = begin + 1;
  *directive = (Directive){.conversion.is_scan = true};
  Conversion *conversion = &directive->conversion;
  conversion->position = conversion_read_position(&at);
  for (; *at == '*' || *at == '\'' || *at == 'I'; at++)
    directive->is_suppressed |= *at == '*';
  directive->width = conversion_read_number(&at);
  directive->allocates = *at == 'm';
  at += directive->allocates;
  conversion->length = conversion_read_length(&at);
  conversion->letter = *at;
  at += *at != '\0';
  if (conversion->letter == '[')
    at = read_set(at, directive);
  conversion->text = (Bytes){begin, (size_t)(at - begin)};
}

static bool store(Scanner *scanner, const Directive *directive, const Argument *argument,
                  Value value) {
  LibraryCall *call = scanner->call;
  const Conversion *conversion = &directive->conversion;
  Scalar scalar = target_of(conversion);
  bool allocates = directive->allocates && is_text(conversion->letter);
  if (!conversion_check_target(call, conversion, allocates ? SCALAR_POINTER : scalar, argument))
    return false;
  if (!is_text(conversion->letter)) {
    if (scalar_is_integer(scalar))
      value = value_convert(value, SCALAR_I64, scalar);
    return guest_store(call, argument->value, scalar, value);
  }
  Bytes word = buffer_bytes(&scanner->word);
  uint32_t terminator = is_counted(conversion->letter) ? 0 : scalar_size(scalar);
  if (!allocates)
    return libc_store(call, argument->value, word, terminator);
  return libc_copy_to_heap(call, word, terminator, &value) &&
         guest_store(call, argument->value, SCALAR_POINTER, value);
}

static Outcome match_byte(Reader *reader, char expected) {
  int byte = reader_peek(reader);
  if (byte != (unsigned char)expected)
    return byte == EOF ? INPUT_ENDED : MISMATCHED;
  reader_take(reader);
  return MATCHED;
}

static Outcome match(Scanner *scanner, const Directive *directive, Value *value) {
  char letter = directive->conversion.letter;
  Scalar scalar = target_of(&directive->conversion);
  if (letter == 'n') {
    *value = value_integer((int64_t)reader_count(&scanner->reader));
    return MATCHED;
  }
  if (!is_counted(letter) && letter != '[')
    skip_space(&scanner->reader);
  if (letter == '%')
    return match_byte(&scanner->reader, '%');
  if (reader_peek(&scanner->reader) == EOF)
    return INPUT_ENDED;
  scanner->word.size = 0;
  scanner->left = directive->width     ? (uint64_t)directive->width
                  : is_counted(letter) ? 1
                                       : UINT64_MAX;
  bool matched = is_text(letter)              ? scan_text(scanner, directive, scalar != SCALAR_I8)
                 : scalar_is_floating(scalar) ? scan_floating(scanner, scalar, value)
                                              : scan_integer(scanner, letter, value);
  return matched ? MATCHED : MISMATCHED;
}

// glibc gives up at what is no conversion. That does harm only if a variable was waiting for it.
static Outcome reject(Scanner *scanner, const Directive *directive) {
  Argument argument;
  if (!arguments_take(&scanner->arguments, 0, &argument))
    return FAULTED;
  if (argument.is_missing)
    return MISMATCHED;
  Bytes text = directive->conversion.text;
  bool has_precision = directive->conversion.letter == '.';
  if (has_precision) {
    text.size += strspn(text.data + text.size, "0123456789lL");
    text.size += g_ascii_isalpha(text.data[text.size]);
  }
  LibraryCall *call = scanner->call;
  Diag *fault = guest_fault(call, DIAG_BAD_FORMAT, "`%.*s` is not a conversion that `%s` knows",
                            BYTES_ARGUMENTS(text), call->function->name);
  if (has_precision)
    diag_help(fault, "`%s` takes no precision: remove the `.` and the digits after it",
              call->function->name);
  return FAULTED;
}

static bool takes_argument(const Directive *directive) {
  return !directive->is_suppressed && target_of(&directive->conversion) != SCALAR_NONE;
}

static void mark_unfilled(LibraryCall *call, const Directive *directive, const Argument *argument) {
  if (argument->scalar != SCALAR_POINTER || value_is_uninitialised(argument->value))
    return;
  const Conversion *conversion = &directive->conversion;
  uint64_t size = guest_room(call, argument->value);
  if (!is_text(conversion->letter) || is_counted(conversion->letter))
    size = MIN(size, scalar_size(target_of(conversion)));
  guest_mark_unfilled(call, argument->value, size);
}

static Outcome convert(Scanner *scanner, const Directive *directive) {
  const Conversion *conversion = &directive->conversion;
  if (conversion->letter != '%' && target_of(conversion) == SCALAR_NONE)
    return reject(scanner, directive);
  Argument argument = {0};
  bool stores = takes_argument(directive);
  if (stores && !arguments_take(&scanner->arguments, conversion->position, &argument))
    return FAULTED;
  uint64_t from = reader_count(&scanner->reader);
  Value value = {0};
  Outcome outcome = match(scanner, directive, &value);
  Input input = {
      .argument = argument.node, .directive = conversion->text, .failed = outcome != MATCHED};
  if (!reader_commit(&scanner->reader, from, input))
    return FAULTED;
  if (!stores)
    return outcome;
  if (outcome != MATCHED) {
    mark_unfilled(scanner->call, directive, &argument);
    return outcome;
  }
  scanner->filled += conversion->letter != 'n';
  return store(scanner, directive, &argument, value) ? MATCHED : FAULTED;
}

// A run of white space, or one other byte, of the format.
static Outcome match_plain(Scanner *scanner, const char **at) {
  Reader *reader = &scanner->reader;
  uint64_t from = reader_count(reader);
  const char *begin = (*at)++;
  Outcome outcome = MATCHED;
  if (is_space(*begin)) {
    while (is_space(**at))
      ++*at;
    skip_space(reader);
  } else {
    outcome = match_byte(reader, *begin);
  }
  Input input = {.directive = {begin, (size_t)(*at - begin)}, .failed = outcome != MATCHED};
  return reader_commit(reader, from, input) ? outcome : FAULTED;
}

static bool mark_rest_unfilled(Scanner *scanner, const char *at) {
  while ((at = strchr(at, '%'))) {
    Directive directive;
    Argument argument;
    read_directive(at, &directive);
    at += directive.conversion.text.size;
    if (!takes_argument(&directive))
      continue;
    if (!arguments_take(&scanner->arguments, directive.conversion.position, &argument))
      return false;
    mark_unfilled(scanner->call, &directive, &argument);
  }
  return true;
}

static bool scan_format(Scanner *scanner, const char *at) {
  Outcome outcome = MATCHED;
  while (*at && outcome == MATCHED) {
    if (*at != '%') {
      outcome = match_plain(scanner, &at);
      continue;
    }
    Directive directive;
    read_directive(at, &directive);
    at += directive.conversion.text.size;
    outcome = convert(scanner, &directive);
  }
  if (outcome == FAULTED || (outcome != MATCHED && !mark_rest_unfilled(scanner, at)))
    return false;
  return libc_return(scanner->call,
                     outcome == INPUT_ENDED && !scanner->filled ? EOF : scanner->filled);
}

// ---- The functions ------------------------------------------------------------------------------

// Strings are copied, since a conversion could overwrite them as they are read.
static bool copy_string(LibraryCall *call, uint32_t index, uint32_t unit, Buffer *copy) {
  Bytes text;
  buffer_start(copy, call);
  if (!guest_read_string(call, call->arguments[index], UINT64_MAX, unit, &text))
    return false;
  if (unit == WIDE)
    wide_encode_all(copy, text, libc_state(call)->is_utf8);
  else
    buffer_append(copy, text.data, text.size);
  return true;
}

// Scans by the format in argument `index`, whose characters have `unit` bytes.
static bool scan(LibraryCall *call, Reader reader, uint32_t index, uint32_t unit) {
  Scanner scanner;
  scanner.call = call;
  scanner.reader = reader;
  scanner.filled = 0;
  buffer_start(&scanner.word, call);
  Buffer format;
  return copy_string(call, index, unit, &format) &&
         arguments_start(&scanner.arguments, call, index + 1) &&
         scan_format(&scanner, buffer_string(&format)) && arguments_finish(&scanner.arguments);
}

static bool scan_stream(LibraryCall *call, Stream *stream, uint32_t index, uint32_t unit) {
  return stream && scan(call, reader_of(call, stream), index, unit);
}

static bool scan_string(LibraryCall *call, uint32_t unit) {
  Buffer text;
  if (!copy_string(call, 0, unit, &text))
    return false;
  Reader reader = {.call = call, .window = (const unsigned char *)text.data, .size = text.size};
  return scan(call, reader, 1, unit);
}

static bool run_scanf(LibraryCall *call) {
  return scan_stream(call, stream_standard(call, STREAM_INPUT), 0, 1);
}

static bool run_fscanf(LibraryCall *call) {
  return scan_stream(call, stream_argument(call, 0), 1, 1);
}

static bool run_sscanf(LibraryCall *call) {
  return scan_string(call, 1);
}

static bool run_wscanf(LibraryCall *call) {
  return scan_stream(call, stream_standard(call, STREAM_INPUT), 0, WIDE);
}

static bool run_fwscanf(LibraryCall *call) {
  return scan_stream(call, stream_argument(call, 0), 1, WIDE);
}

static bool run_swscanf(LibraryCall *call) {
  return scan_string(call, WIDE);
}

const LibraryFunction libc_scanf_functions[] = {
    {"scanf", "ip.", run_scanf, NULL},      {"fscanf", "ipp.", run_fscanf, NULL},
    {"sscanf", "ipp.", run_sscanf, NULL},   {"vscanf", "ipp", run_scanf, NULL},
    {"vfscanf", "ippp", run_fscanf, NULL},  {"vsscanf", "ippp", run_sscanf, NULL},
    {"wscanf", "ip.", run_wscanf, NULL},    {"fwscanf", "ipp.", run_fwscanf, NULL},
    {"swscanf", "ipp.", run_swscanf, NULL}, {0},
};
