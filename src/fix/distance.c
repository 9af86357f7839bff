// How far an output is from the expected one: the share of words, and of bytes, that are not in
// their longest common subsequence. That is found a row at a time in machine words (Crochemore and
// others, 2001). Only a window from the first difference is compared, so long outputs stay cheap.
#include "fix/search.h"

#include <string.h>

enum { WINDOW = 512, WORDS = WINDOW / 64, SYMBOLS = 256 };

static size_t common_length(const uint8_t *left, size_t left_size, const uint8_t *right,
                            size_t right_size) {
  size_t words = (right_size + 63) / 64;
  uint64_t places[SYMBOLS * WORDS];
  uint64_t row[WORDS];
  memset(places, 0, SYMBOLS * words * sizeof(uint64_t));
  memset(row, 0xFF, sizeof row);
  for (size_t at = 0; at < right_size; at++)
    places[right[at] * words + at / 64] |= 1ULL << at % 64;
  for (size_t at = 0; at < left_size; at++) {
    unsigned __int128 sum = 0;
    for (size_t word = 0; word < words; word++) {
      uint64_t matches = row[word] & places[left[at] * words + word];
      sum = (sum >> 64) + row[word] + matches;
      row[word] = (uint64_t)sum | (row[word] - matches);
    }
  }
  size_t length = 0;
  for (size_t word = 0; word < words; word++)
    length += (size_t)__builtin_popcountll(~row[word]);
  return length;
}

static bool is_in_word(char byte) {
  return g_ascii_isalnum(byte) || byte == '-' || byte == '.';
}

// Each word or number as one symbol; what lies between them is left to the bytes.
static size_t symbols_of(Bytes text, uint8_t *symbols) {
  size_t count = 0;
  for (size_t at = 0; at < text.size && count < WINDOW; at++) {
    uint32_t hash = 0;
    for (; at < text.size && is_in_word(text.data[at]); at++)
      hash = (hash + (uint8_t)text.data[at]) * 2654435761U;
    if (hash)
      symbols[count++] = (uint8_t)(hash >> 24);
  }
  return count;
}

// What lies beyond the window counts as unmatched.
static double share_unmatched(double common, double left, double right, double agreed) {
  double total = left + right + 2 * agreed;
  return total > 0 ? (left + right - 2 * common) / total : 0;
}

float output_distance(Bytes output, Bytes expected) {
  size_t agreed = 0;
  while (agreed < MIN(output.size, expected.size) && output.data[agreed] == expected.data[agreed])
    agreed++;
  while (agreed && is_in_word(output.data[agreed - 1]))
    agreed--;
  output = bytes_slice(output, agreed, output.size);
  expected = bytes_slice(expected, agreed, expected.size);
  size_t bytes = common_length((const uint8_t *)output.data, MIN(output.size, WINDOW),
                               (const uint8_t *)expected.data, MIN(expected.size, WINDOW));
  uint8_t left[WINDOW];
  uint8_t right[WINDOW];
  size_t left_count = symbols_of(output, left);
  size_t right_count = symbols_of(expected, right);
  size_t words = common_length(left, left_count, right, right_count);
  double by_words =
      share_unmatched((double)words, (double)left_count, (double)right_count, (double)agreed / 3);
  double by_bytes =
      share_unmatched((double)bytes, (double)output.size, (double)expected.size, (double)agreed);
  double by_start = share_unmatched(0, (double)output.size, (double)expected.size, (double)agreed);
  return (float)(0.5 * by_words + 0.35 * by_bytes + 0.15 * by_start);
}

uint32_t output_hash(const GString *output) {
  uint32_t hash = 1;
  for (size_t at = 0; at < output->len; at++)
    if (!g_ascii_isspace(output->str[at]))
      hash = hash * 33 + (uint8_t)output->str[at] + (at && g_ascii_isspace(output->str[at - 1]));
  return hash;
}
