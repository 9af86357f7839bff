// Locales, and conversions between wide characters and bytes. A program starts in "C", which has
// only ASCII; every other locale is "C.UTF-8".
#include "vm/libc/libc.h"

#include <locale.h>

enum { LONGEST_CHARACTER = 6 };

bool wide_encode(Buffer *out, uint32_t character, bool is_utf8) {
  if (is_utf8 ? !g_unichar_validate(character) : character >= 128)
    return false;
  out->size += (size_t)g_unichar_to_utf8(character, buffer_reserve(out, LONGEST_CHARACTER));
  return true;
}

void wide_encode_all(Buffer *out, Bytes units, bool is_utf8) {
  for (size_t offset = 0; offset < units.size; offset += WIDE) {
    uint32_t character;
    memcpy(&character, units.data + offset, WIDE);
    if (!wide_encode(out, character, is_utf8))
      buffer_add(out, '?');
  }
}

int32_t wide_take(Reader *reader, bool is_utf8) {
  const gunichar incomplete = (gunichar)-2;
  char bytes[LONGEST_CHARACTER];
  gunichar character = incomplete;
  for (int size = 0; character == incomplete && size < LONGEST_CHARACTER;) {
    int byte = reader_peek(reader);
    if (byte == EOF || (byte >= 128 && !is_utf8))
      return -1;
    reader_take(reader);
    if (byte < 128)
      return size ? -1 : byte;
    bytes[size++] = (char)byte;
    character = g_utf8_get_char_validated(bytes, size);
  }
  return g_unichar_validate(character) ? (int32_t)character : -1;
}

static Reader reader_of_text(LibraryCall *call, Bytes text) {
  return (Reader){.call = call, .window = (const unsigned char *)text.data, .size = text.size};
}

bool wide_decode_all(Buffer *out, Bytes text, bool is_utf8) {
  Reader reader = reader_of_text(out->call, text);
  while (reader_peek(&reader) != EOF) {
    int32_t character = wide_take(&reader, is_utf8);
    if (character < 0)
      return false;
    buffer_append(out, &character, WIDE);
  }
  return true;
}

static bool run_setlocale(LibraryCall *call) {
  enum { NAME_SIZE = 8 };
  State *state = libc_state(call);
  int64_t category = call->arguments[0].integer;
  if (call->arguments[1].bits) {
    const char *name = libc_host_string(call, call->arguments[1]);
    if (!name)
      return false;
    bool is_plain = strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
    if (!is_plain && name[0] && !strcasestr(name, ".utf-8") && !strcasestr(name, ".utf8"))
      return libc_fail(call, ENOENT, 0);
    if (category == LC_ALL || category == LC_CTYPE)
      state->is_utf8 = !is_plain;
  }
  return libc_static_block(call, &state->locale_block, NAME_SIZE, &call->result) &&
         libc_store(call, call->result, bytes_of(state->is_utf8 ? "C.UTF-8" : "C"), 1);
}

static bool run_mb_cur_max(LibraryCall *call) {
  return libc_return(call, libc_state(call)->is_utf8 ? LONGEST_CHARACTER : 1);
}

static bool decode_one(LibraryCall *call, Value target, Value source, uint64_t most) {
  Bytes text;
  if (!source.bits)
    return true;
  if (!guest_read_string(call, source, MIN(most, LONGEST_CHARACTER), 1, &text))
    return false;
  Reader reader = reader_of_text(call, text);
  int32_t character = most && !text.size ? 0 : wide_take(&reader, libc_state(call)->is_utf8);
  if (character < 0)
    return libc_fail(call, EILSEQ, -1);
  return (!target.bits || guest_store(call, target, SCALAR_I32, value_integer(character))) &&
         libc_return(call, (int64_t)reader_count(&reader));
}

static bool run_mbtowc(LibraryCall *call) {
  return decode_one(call, call->arguments[0], call->arguments[1], call->arguments[2].bits);
}

static bool run_mblen(LibraryCall *call) {
  return decode_one(call, libc_pointer(0), call->arguments[0], call->arguments[1].bits);
}

static bool run_wctomb(LibraryCall *call) {
  if (!call->arguments[0].bits)
    return true;
  Buffer text;
  buffer_start(&text, call);
  if (!wide_encode(&text, (uint32_t)call->arguments[1].bits, libc_state(call)->is_utf8))
    return libc_fail(call, EILSEQ, -1);
  return libc_store(call, call->arguments[0], buffer_bytes(&text), 0) &&
         libc_return(call, (int64_t)text.size);
}

static bool run_mbstowcs(LibraryCall *call) {
  Value target = call->arguments[0];
  uint64_t most = target.bits ? call->arguments[2].bits : UINT64_MAX;
  Bytes text;
  if (!libc_string(call, call->arguments[1], &text))
    return false;
  Buffer units;
  buffer_start(&units, call);
  bool is_sound = wide_decode_all(&units, text, libc_state(call)->is_utf8);
  uint64_t count = MIN(units.size / WIDE, most);
  if (!is_sound && count < most)
    return libc_fail(call, EILSEQ, -1);
  return (!target.bits ||
          libc_store(call, target, (Bytes){units.data, count * WIDE}, count < most ? WIDE : 0)) &&
         libc_return(call, (int64_t)count);
}

static bool run_wcstombs(LibraryCall *call) {
  Value target = call->arguments[0];
  uint64_t most = target.bits ? call->arguments[2].bits : UINT64_MAX;
  Bytes units;
  if (!guest_read_string(call, call->arguments[1], most, WIDE, &units))
    return false;
  Buffer text;
  buffer_start(&text, call);
  size_t fitting = 0;
  for (size_t offset = 0; offset < units.size && text.size < most; offset += WIDE) {
    uint32_t character;
    memcpy(&character, units.data + offset, WIDE);
    if (!wide_encode(&text, character, libc_state(call)->is_utf8))
      return libc_fail(call, EILSEQ, -1);
    if (text.size <= most)
      fitting = text.size;
  }
  return (!target.bits ||
          libc_store(call, target, (Bytes){text.data, fitting}, text.size < most)) &&
         libc_return(call, (int64_t)fitting);
}

static bool run_btowc(LibraryCall *call) {
  return libc_return(call, call->arguments[0].bits < 128 ? call->arguments[0].integer : UINT32_MAX);
}

static bool run_wctob(LibraryCall *call) {
  return libc_return(call, call->arguments[0].bits < 128 ? call->arguments[0].integer : EOF);
}

const LibraryFunction libc_wide_functions[] = {
    {"setlocale", "pip", run_setlocale, NULL}, {"__darn_mb_cur_max", "z", run_mb_cur_max, NULL},
    {"mblen", "ipz", run_mblen, NULL},         {"mbtowc", "ippz", run_mbtowc, NULL},
    {"wctomb", "ipi", run_wctomb, NULL},       {"mbstowcs", "zppz", run_mbstowcs, NULL},
    {"wcstombs", "zppz", run_wcstombs, NULL},  {"btowc", "ui", run_btowc, NULL},
    {"wctob", "iu", run_wctob, NULL},          {0},
};
