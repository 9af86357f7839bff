// string.h and strings.h, and their twins in wchar.h.
#include "vm/libc/libc.h"

// Functions that can stop early read a prefix of this many characters and double it as needed, so
// that walking through a long string with them stays linear.
enum { FIRST_PREFIX = 64 };

// The size of a character: the wide functions' names all start with `w`.
static uint32_t unit_of(const LibraryCall *call) {
  return call->function->name[0] == 'w' ? WIDE : 1;
}

// In bytes, of the count of characters in argument `index`.
static uint64_t size_argument(const LibraryCall *call, uint32_t index) {
  uint64_t size;
  return __builtin_mul_overflow(call->arguments[index].bits, unit_of(call), &size) ? UINT64_MAX
                                                                                   : size;
}

static bool read_argument(LibraryCall *call, uint32_t index, uint64_t most, Bytes *text) {
  return guest_read_string(call, call->arguments[index], most, unit_of(call), text);
}

// The character at a byte offset; 0 at the end.
static int32_t character_at(Bytes text, size_t offset, uint32_t unit) {
  int32_t character = 0;
  if (offset >= text.size)
    return 0;
  if (unit == 1)
    return (unsigned char)text.data[offset];
  memcpy(&character, text.data + offset, WIDE);
  return character;
}

static bool return_place(LibraryCall *call, uint64_t offset) {
  call->result = guest_offset(call->arguments[0], (int64_t)offset);
  return true;
}

// ---- Copying ------------------------------------------------------------------------------------

// The call writes `written` bytes at its first argument and reads `read` at its second.
static bool check_apart(LibraryCall *call, uint64_t written, uint64_t read) {
  uint64_t to = call->arguments[0].bits;
  uint64_t from = call->arguments[1].bits;
  bool overlaps = to < from ? from - to < written : to - from < read;
  if (!overlaps || !written || !read || to >> 32 != from >> 32 || !to)
    return true;
  Diag *fault =
      guest_fault(call, DIAG_OVERLAP, "`%s` copies from `%s` to `%s`, which overlap",
                  call->function->name, libc_quote_argument(call, 1), libc_quote_argument(call, 0));
  diag_help(fault, "`memmove` can copy between places that overlap");
  return false;
}

static bool run_memmove(LibraryCall *call) {
  return guest_copy(call, call->arguments[0], call->arguments[1], size_argument(call, 2)) &&
         return_place(call, 0);
}

// Copying onto itself is let through: compilers emit that themselves for `a = a`.
static bool run_memcpy(LibraryCall *call) {
  uint64_t size = size_argument(call, 2);
  bool is_same = call->arguments[0].bits == call->arguments[1].bits;
  return (is_same || check_apart(call, size, size)) && run_memmove(call);
}

static bool run_bcopy(LibraryCall *call) {
  return guest_copy(call, call->arguments[1], call->arguments[0], call->arguments[2].bits);
}

static bool run_memset(LibraryCall *call) {
  return guest_fill(call, call->arguments[0], (uint8_t)call->arguments[1].bits,
                    call->arguments[2].bits) &&
         return_place(call, 0);
}

static bool run_wmemset(LibraryCall *call) {
  uint64_t size = size_argument(call, 2);
  int32_t character = (int32_t)call->arguments[1].integer;
  char *place = size ? guest_write(call, call->arguments[0], size) : NULL;
  for (uint64_t offset = 0; place && offset < size; offset += WIDE)
    memcpy(place + offset, &character, WIDE);
  return (place || !size) && return_place(call, 0);
}

static bool run_bzero(LibraryCall *call) {
  return guest_fill(call, call->arguments[0], 0, call->arguments[1].bits);
}

// Copies up to `most` characters of the second argument, and a terminator, to `offset` bytes into
// the first.
static bool copy_string(LibraryCall *call, uint64_t offset, uint64_t most, Bytes *text) {
  uint32_t unit = unit_of(call);
  if (!read_argument(call, 1, most, text))
    return false;
  uint64_t read = text->size + (text->size / unit < most ? unit : 0);
  return check_apart(call, offset + text->size + unit, read) &&
         libc_store(call, guest_offset(call->arguments[0], (int64_t)offset), *text, unit);
}

static bool run_strcpy(LibraryCall *call) {
  Bytes text;
  return copy_string(call, 0, UINT64_MAX, &text) && return_place(call, 0);
}

static bool run_stpcpy(LibraryCall *call) {
  Bytes text;
  return copy_string(call, 0, UINT64_MAX, &text) && return_place(call, text.size);
}

static bool run_strncpy(LibraryCall *call) {
  uint64_t size = size_argument(call, 2);
  Bytes text;
  if (!size)
    return return_place(call, 0);
  if (!read_argument(call, 1, call->arguments[2].bits, &text))
    return false;
  uint64_t read = MIN(size, text.size + unit_of(call));
  char *place = check_apart(call, read, read) ? guest_write(call, call->arguments[0], size) : NULL;
  if (!place)
    return false;
  memmove(place, text.data, text.size);
  memset(place + text.size, 0, size - text.size);
  return return_place(call, 0);
}

// The limit of `strncat` and its kin, which the plain forms lack.
static uint64_t limit_argument(const LibraryCall *call, uint32_t index) {
  return call->function->signature[index + 1] ? call->arguments[index].bits : UINT64_MAX;
}

static bool run_strcat(LibraryCall *call) {
  Bytes start;
  Bytes text;
  return read_argument(call, 0, UINT64_MAX, &start) &&
         copy_string(call, start.size, limit_argument(call, 2), &text) && return_place(call, 0);
}

static bool run_strdup(LibraryCall *call) {
  Bytes text;
  return read_argument(call, 0, limit_argument(call, 1), &text) &&
         libc_copy_to_heap(call, text, unit_of(call), &call->result);
}

static bool run_strxfrm(LibraryCall *call) {
  Bytes text;
  return read_argument(call, 1, UINT64_MAX, &text) &&
         (text.size >= call->arguments[2].bits || libc_store(call, call->arguments[0], text, 1)) &&
         libc_return(call, (int64_t)text.size);
}

static bool run_strlen(LibraryCall *call) {
  Bytes text;
  return read_argument(call, 0, limit_argument(call, 1), &text) &&
         libc_return(call, (int64_t)(text.size / unit_of(call)));
}

// ---- Comparing ----------------------------------------------------------------------------------

static bool is_literal(const LibraryCall *call, uint32_t index) {
  const Node *node = guest_argument(call, index);
  return node && node->kind == NODE_STRING;
}

// glibc gives the difference of the bytes, but gcc compares two literals itself and gives its sign.
static bool return_order(LibraryCall *call, int32_t left, int32_t right) {
  if (unit_of(call) == WIDE || (is_literal(call, 0) && is_literal(call, 1)))
    return libc_return(call, (left > right) - (left < right));
  return libc_return(call, left - right);
}

static bool compare_strings(LibraryCall *call, bool ignores_case) {
  uint32_t unit = unit_of(call);
  uint64_t limit = limit_argument(call, 2);
  for (uint64_t index = 0, prefix = FIRST_PREFIX; index < limit; prefix *= 2) {
    Bytes left;
    Bytes right;
    uint64_t most = MIN(prefix, limit);
    if (!read_argument(call, 0, most, &left) || !read_argument(call, 1, most, &right))
      return false;
    for (; index < most; index++) {
      int32_t one = character_at(left, index * unit, unit);
      int32_t other = character_at(right, index * unit, unit);
      if (ignores_case) {
        one = (unsigned char)g_ascii_tolower((char)one);
        other = (unsigned char)g_ascii_tolower((char)other);
      }
      if (one != other || !one)
        return return_order(call, one, other);
    }
  }
  return true;
}

static bool run_strcmp(LibraryCall *call) {
  return compare_strings(call, false);
}

static bool run_strcasecmp(LibraryCall *call) {
  return compare_strings(call, true);
}

static bool run_memcmp(LibraryCall *call) {
  uint64_t size = call->arguments[2].bits;
  if (!size)
    return true;
  const char *left = guest_read(call, call->arguments[0], size);
  const char *right = left ? guest_read(call, call->arguments[1], size) : NULL;
  if (!right)
    return false;
  for (uint64_t index = 0; index < size; index++)
    if (left[index] != right[index])
      return return_order(call, (unsigned char)left[index], (unsigned char)right[index]);
  return true;
}

// ---- Searching ----------------------------------------------------------------------------------

// A byte at a time, since those after the match need not be set, or even exist (C17 7.24.5.1).
static bool run_memchr(LibraryCall *call) {
  for (uint64_t offset = 0; offset < call->arguments[2].bits; offset++) {
    const char *byte = guest_read(call, guest_offset(call->arguments[0], (int64_t)offset), 1);
    if (!byte)
      return false;
    if (*byte == (char)call->arguments[1].integer)
      return guest_charge(call, offset) && return_place(call, offset);
  }
  return guest_charge(call, call->arguments[2].bits);
}

static int32_t wanted_character(const LibraryCall *call) {
  int32_t character = (int32_t)call->arguments[1].integer;
  return unit_of(call) == 1 ? (unsigned char)character : character;
}

static bool run_strchr(LibraryCall *call) {
  uint32_t unit = unit_of(call);
  int32_t wanted = wanted_character(call);
  for (uint64_t index = 0, most = FIRST_PREFIX;; most *= 2) {
    Bytes text;
    if (!read_argument(call, 0, most, &text))
      return false;
    for (; index < most; index++) {
      int32_t character = character_at(text, index * unit, unit);
      if (character == wanted)
        return return_place(call, index * unit);
      if (!character)
        return true;
    }
  }
}

static bool run_strrchr(LibraryCall *call) {
  uint32_t unit = unit_of(call);
  Bytes text;
  if (!read_argument(call, 0, UINT64_MAX, &text))
    return false;
  for (uint64_t end = text.size + unit; end; end -= unit)
    if (character_at(text, end - unit, unit) == wanted_character(call))
      return return_place(call, end - unit);
  return true;
}

static Bytes lower_case(LibraryCall *call, Bytes text) {
  char *lower = arena_allocate(guest_arena(call), text.size + 1);
  for (size_t index = 0; index < text.size; index++)
    lower[index] = g_ascii_tolower(text.data[index]);
  return (Bytes){lower, text.size};
}

// The offset of `needle` at a character's boundary, or -1.
static int64_t find_bytes(Bytes text, Bytes needle, uint32_t unit) {
  for (size_t from = 0; from <= text.size;) {
    const char *found = memmem(text.data + from, text.size - from, needle.data, needle.size);
    if (!found)
      break;
    from = (size_t)(found - text.data);
    if (from % unit == 0)
      return (int64_t)from;
    from++;
  }
  return -1;
}

static bool find_string(LibraryCall *call, bool ignores_case) {
  uint32_t unit = unit_of(call);
  Bytes needle;
  if (!read_argument(call, 1, UINT64_MAX, &needle))
    return false;
  if (ignores_case)
    needle = lower_case(call, needle);
  for (uint64_t most = FIRST_PREFIX;; most *= 2) {
    Bytes text;
    if (!read_argument(call, 0, most, &text))
      return false;
    int64_t offset = find_bytes(ignores_case ? lower_case(call, text) : text, needle, unit);
    if (offset >= 0)
      return return_place(call, (uint64_t)offset);
    if (text.size < most * unit)
      return true;
  }
}

static bool run_strstr(LibraryCall *call) {
  return find_string(call, false);
}

static bool run_strcasestr(LibraryCall *call) {
  return find_string(call, true);
}

typedef struct {
  uint64_t length;
  bool reaches_end;
} Stretch;

// Measures the bytes at `pointer` that are all in the second argument, or all outside it.
static bool measure(LibraryCall *call, Value pointer, bool is_inside, Stretch *stretch) {
  Bytes set;
  if (!libc_string(call, call->arguments[1], &set))
    return false;
  bool members[256] = {0};
  for (size_t index = 0; index < set.size; index++)
    members[(unsigned char)set.data[index]] = true;
  for (uint64_t length = 0, most = FIRST_PREFIX;; most *= 2) {
    Bytes text;
    if (!guest_read_string(call, pointer, most, 1, &text))
      return false;
    while (length < text.size && members[(unsigned char)text.data[length]] == is_inside)
      length++;
    *stretch = (Stretch){length, length == text.size};
    if (length < most)
      return true;
  }
}

static bool run_strspn(LibraryCall *call) {
  Stretch stretch;
  return measure(call, call->arguments[0], true, &stretch) &&
         libc_return(call, (int64_t)stretch.length);
}

static bool run_strcspn(LibraryCall *call) {
  Stretch stretch;
  return measure(call, call->arguments[0], false, &stretch) &&
         libc_return(call, (int64_t)stretch.length);
}

static bool run_strpbrk(LibraryCall *call) {
  Stretch stretch;
  return measure(call, call->arguments[0], false, &stretch) &&
         (stretch.reaches_end || return_place(call, stretch.length));
}

// ---- Splitting ----------------------------------------------------------------------------------

// Returns the field at `*rest`, ends it with a NUL, and moves `*rest` past it.
static bool cut_field(LibraryCall *call, Value *rest, bool *was_last) {
  Stretch field;
  if (!measure(call, *rest, false, &field))
    return false;
  call->result = *rest;
  *was_last = field.reaches_end;
  Value end = guest_offset(*rest, (int64_t)field.length);
  *rest = guest_offset(end, !field.reaches_end);
  return field.reaches_end || guest_store(call, end, SCALAR_I8, value_integer(0));
}

static bool cut_token(LibraryCall *call, Value *rest) {
  Stretch gap;
  bool was_last;
  if (!measure(call, *rest, true, &gap))
    return false;
  *rest = guest_offset(*rest, (int64_t)gap.length);
  return gap.reaches_end || cut_field(call, rest, &was_last);
}

static bool run_strtok(LibraryCall *call) {
  Value *rest = &libc_state(call)->token_rest;
  if (call->arguments[0].bits)
    *rest = call->arguments[0];
  return cut_token(call, rest);
}

static bool run_strtok_r(LibraryCall *call) {
  Value rest = call->arguments[0];
  return (rest.bits || libc_load(call, call->arguments[2], SCALAR_POINTER, &rest)) &&
         cut_token(call, &rest) && guest_store(call, call->arguments[2], SCALAR_POINTER, rest);
}

static bool run_strsep(LibraryCall *call) {
  Value rest;
  bool was_last = true;
  return libc_load(call, call->arguments[0], SCALAR_POINTER, &rest) &&
         (!rest.bits || cut_field(call, &rest, &was_last)) &&
         guest_store(call, call->arguments[0], SCALAR_POINTER, was_last ? libc_pointer(0) : rest);
}

// Each message has its own place, so that one printf can show two.
static bool run_strerror(LibraryCall *call) {
  enum { PLACES = 135, PLACE_SIZE = 64 };
  int error = (int)call->arguments[0].integer;
  Value block;
  if (!libc_static_block(call, &libc_state(call)->message_block, (uint64_t)PLACES * PLACE_SIZE,
                         &block))
    return false;
  char text[PLACE_SIZE];
  snprintf(text, sizeof text, strerrordesc_np(error) ? "%s" : "%s %d", libc_error_text(error),
           error);
  call->result = guest_offset(block, (int64_t)MIN((unsigned)error, PLACES - 1) * PLACE_SIZE);
  return libc_store(call, call->result, bytes_of(text), 1);
}

const LibraryFunction libc_string_functions[] = {
    {"strlen", "zp", run_strlen, NULL},
    {"strnlen", "zpz", run_strlen, NULL},
    {"strcpy", "ppp", run_strcpy, NULL},
    {"stpcpy", "ppp", run_stpcpy, NULL},
    {"strncpy", "pppz", run_strncpy, NULL},
    {"strcat", "ppp", run_strcat, NULL},
    {"strncat", "pppz", run_strcat, NULL},
    {"strdup", "pp", run_strdup, NULL},
    {"strndup", "ppz", run_strdup, NULL},
    {"strxfrm", "zppz", run_strxfrm, NULL},
    {"strcmp", "ipp", run_strcmp, NULL},
    {"strncmp", "ippz", run_strcmp, NULL},
    {"strcoll", "ipp", run_strcmp, NULL},
    {"strcasecmp", "ipp", run_strcasecmp, NULL},
    {"strncasecmp", "ippz", run_strcasecmp, NULL},
    {"strchr", "ppi", run_strchr, NULL},
    {"index", "ppi", run_strchr, NULL},
    {"strrchr", "ppi", run_strrchr, NULL},
    {"rindex", "ppi", run_strrchr, NULL},
    {"strstr", "ppp", run_strstr, NULL},
    {"strcasestr", "ppp", run_strcasestr, NULL},
    {"strspn", "zpp", run_strspn, NULL},
    {"strcspn", "zpp", run_strcspn, NULL},
    {"strpbrk", "ppp", run_strpbrk, NULL},
    {"strtok", "ppp", run_strtok, NULL},
    {"strtok_r", "pppp", run_strtok_r, NULL},
    {"strsep", "ppp", run_strsep, NULL},
    {"strerror", "pi", run_strerror, NULL},
    {"memcpy", "pppz", run_memcpy, NULL},
    {"memmove", "pppz", run_memmove, NULL},
    {"memset", "ppiz", run_memset, NULL},
    {"memcmp", "ippz", run_memcmp, NULL},
    {"memchr", "ppiz", run_memchr, NULL},
    {"bcmp", "ippz", run_memcmp, NULL},
    {"bcopy", "vppz", run_bcopy, NULL},
    {"bzero", "vpz", run_bzero, NULL},
    {"wcslen", "zp", run_strlen, NULL},
    {"wcscpy", "ppp", run_strcpy, NULL},
    {"wcsncpy", "pppz", run_strncpy, NULL},
    {"wcscat", "ppp", run_strcat, NULL},
    {"wcsncat", "pppz", run_strcat, NULL},
    {"wcsdup", "pp", run_strdup, NULL},
    {"wcscmp", "ipp", run_strcmp, NULL},
    {"wcsncmp", "ippz", run_strcmp, NULL},
    {"wcschr", "ppi", run_strchr, NULL},
    {"wcsrchr", "ppi", run_strrchr, NULL},
    {"wcsstr", "ppp", run_strstr, NULL},
    {"wmemcpy", "pppz", run_memcpy, NULL},
    {"wmemmove", "pppz", run_memmove, NULL},
    {"wmemset", "ppiz", run_wmemset, NULL},
    {0},
};
