// Reading the formats of printf and scanf, for edits of them.
#include "edit/generator.h"

#include <string.h>

Bytes string_text(const Node *literal) {
  return (Bytes){literal->string.bytes.data, literal->string.bytes.size - 1};
}

Bytes bytes_splice(Arena *out, Bytes bytes, size_t begin, size_t end, Bytes middle) {
  size_t size = bytes.size - (end - begin) + middle.size;
  char *data = arena_allocate(out, size + 1);
  memcpy(mempcpy(mempcpy(data, bytes.data, begin), middle.data, middle.size), bytes.data + end,
         bytes.size - end);
  return (Bytes){data, size};
}

// The child of the call that is its format, or 0.
static uint32_t format_position(const Function *callee) {
  static const char *const first[] = {"printf", "scanf", NULL};
  static const char *const second[] = {"fprintf", "fscanf", "sprintf", "sscanf", NULL};
  if (!callee || callee->body)
    return 0;
  return g_strv_contains(first, callee->name) ? 1 : g_strv_contains(second, callee->name) ? 2 : 0;
}

bool format_parse(Arena *out, const Node *call, FormatCall *format) {
  uint32_t next = format_position(node_callee(call));
  if (!next || next >= call->count || call->children[next]->kind != NODE_STRING)
    return false;
  const Node *literal = call->children[next++];
  Bytes text = string_text(literal);
  *format = (FormatCall){call, literal,
                         text, strstr(node_callee(call)->name, "scanf") != NULL,
                         0,    ARENA_ARRAY(out, Conversion, text.size / 2 + 1)};
  for (const char *at = text.data; (at = strchr(at, '%')) && at[1];) {
    const char *precision = at + 1 + strspn(at + 1, "-+ #'*0123456789");
    const char *length = precision + strspn(precision, ".*0123456789");
    const char *letter = length + strspn(length, "hlLqjzt");
    const char *end = *letter == '[' && letter[1]
                          ? strchrnul(letter + 2 + (letter[1] == '^' && letter[2]), ']')
                          : letter;
    end += *end != '\0';
    uint32_t stars = 0;
    for (const char *each = at; each < length; each++)
      stars += *each == '*';
    next += format->is_scan ? 0 : stars;
    bool takes_argument = *letter != '%' && !(format->is_scan && stars);
    if (takes_argument)
      format->conversions[format->count++] =
          (Conversion){at - text.data,
                       precision - text.data,
                       length - text.data,
                       end - text.data,
                       *letter,
                       next < call->count ? call->children[next] : NULL};
    next += takes_argument;
    at = end;
  }
  return true;
}

const char *format_suiting(const FormatCall *format, const Conversion *conversion, Scalar scalar) {
  static const char *const scanned[SCALAR_COUNT] = {
      [SCALAR_I8] = "c",  [SCALAR_U8] = "c",   [SCALAR_I16] = "hd",  [SCALAR_U16] = "hu",
      [SCALAR_I32] = "d", [SCALAR_U32] = "u",  [SCALAR_I64] = "lld", [SCALAR_U64] = "llu",
      [SCALAR_F32] = "f", [SCALAR_F64] = "lf", [SCALAR_F80] = "Lf"};
  Bytes length = bytes_slice(format->text, conversion->length, conversion->end - 1);
  bool is_long = length.size && length.data[0] != 'h';
  char letter = conversion->letter;
  if (!format->is_scan)
    scalar = scalar == SCALAR_F64            ? SCALAR_F32
             : scalar && scalar < SCALAR_I32 ? SCALAR_I32
                                             : scalar;
  bool suits = false;
  if (letter && strchr("fFeEgG", letter))
    suits = scalar == (bytes_is(length, "L")        ? SCALAR_F80
                       : is_long && format->is_scan ? SCALAR_F64
                                                    : SCALAR_F32);
  else if (letter && strchr("diuoxX", letter))
    suits =
        scalar_is_integer(scalar) && scalar_size(scalar) == (is_long           ? 8
                                                             : format->is_scan ? 4U >> length.size
                                                                               : 4);
  else if (letter && strchr("cs[", letter))
    suits = format->is_scan
                ? scalar_size(scalar) == 1
                : letter == 'c' && scalar_size(scalar) == 4 && scalar_is_integer(scalar);
  static const char *const widened[] = {"llo", "llx", "llX"};
  const char *base = letter ? strchr("oxX", letter) : NULL;
  if (!suits && base && scalar_is_integer(scalar) && scalar_size(scalar) == 8)
    return widened[letter == 'o' ? 0 : letter == 'x' ? 1 : 2];
  return suits ? NULL : scanned[scalar];
}

size_t common_head(Bytes left, Bytes right) {
  size_t head = 0;
  while (head < MIN(left.size, right.size) && left.data[head] == right.data[head])
    head++;
  return head;
}

size_t common_tail(Bytes left, Bytes right, size_t head) {
  size_t tail = 0;
  while (head + tail < MIN(left.size, right.size) &&
         left.data[left.size - 1 - tail] == right.data[right.size - 1 - tail])
    tail++;
  return tail;
}
