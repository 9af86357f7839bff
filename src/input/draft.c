// Words and lines of an input, and edits of edits as one list of changes to the original.
#include "input/propose.h"

#include <string.h>

bool next_word(Bytes text, size_t *at, Range *word) {
  while (*at < text.size && g_ascii_isspace(text.data[*at]))
    ++*at;
  word->begin = *at;
  while (*at < text.size && !g_ascii_isspace(text.data[*at]))
    ++*at;
  word->end = *at;
  return word->begin < word->end;
}

Range word_at(Bytes text, size_t offset) {
  while (offset > 0 && offset < text.size && !g_ascii_isspace(text.data[offset]) &&
         !g_ascii_isspace(text.data[offset - 1]))
    offset--;
  Range word;
  next_word(text, &offset, &word);
  return word;
}

size_t count_words(Bytes text) {
  size_t count = 0;
  Range word;
  for (size_t at = 0; next_word(text, &at, &word);)
    count++;
  return count;
}

Range line_at(Bytes text, size_t offset) {
  Range line = {offset, offset};
  while (line.begin > 0 && text.data[line.begin - 1] != '\n')
    line.begin--;
  while (line.end < text.size && text.data[line.end] != '\n')
    line.end++;
  line.end -= line.end > line.begin && text.data[line.end - 1] == '\r';
  return line;
}

size_t line_after(Bytes text, Range line) {
  const char *ending = memchr(text.data + line.end, '\n', text.size - line.end);
  return ending ? (size_t)(ending - text.data) + 1 : text.size;
}

static bool skip_one_of(Bytes word, size_t *at, char one, char other) {
  bool is_there = *at < word.size && (word.data[*at] == one || word.data[*at] == other);
  *at += is_there;
  return is_there;
}

static bool skip_digits(Bytes word, size_t *at) {
  size_t begin = *at;
  while (*at < word.size && g_ascii_isdigit(word.data[*at]))
    ++*at;
  return *at > begin;
}

bool is_integer(Bytes word) {
  size_t at = 0;
  skip_one_of(word, &at, '+', '-');
  return skip_digits(word, &at) && at == word.size;
}

bool is_real(Bytes word) {
  size_t at = 0;
  skip_one_of(word, &at, '+', '-');
  bool has_digits = skip_digits(word, &at);
  if (skip_one_of(word, &at, '.', '.'))
    has_digits |= skip_digits(word, &at);
  if (has_digits && skip_one_of(word, &at, 'e', 'E'))
    return is_integer(bytes_slice(word, at, word.size));
  return has_digits && at == word.size;
}

bool has_digit(Bytes text) {
  for (size_t i = 0; i < text.size; i++)
    if (g_ascii_isdigit(text.data[i]))
      return true;
  return false;
}

// `range` of `text`, with the changes inside it made.
static Bytes changed_text(Arena *out, Bytes text, Range range, const InputChange *changes,
                          uint32_t count) {
  g_autoptr(GString) result = g_string_new(NULL);
  size_t at = range.begin;
  for (uint32_t i = 0; i < count; i++) {
    g_string_append_len(result, text.data + at, (gssize)(changes[i].begin - at));
    g_string_append_len(result, changes[i].text.data, (gssize)changes[i].text.size);
    at = changes[i].end;
  }
  g_string_append_len(result, text.data + at, (gssize)(range.end - at));
  return bytes_copy(out, (Bytes){result->str, result->len});
}

Draft draft_new(Arena *out, Bytes original, const InputChange *changes, uint32_t count) {
  return (Draft){changes, count,
                 changed_text(out, original, (Range){0, original.size}, changes, count)};
}

// Walks the old changes and the new edits together, in the order of the draft's text.
typedef struct {
  Draft draft;
  const InputChange *edits;
  uint32_t edit_count;
  uint32_t next_change;
  uint32_t next_edit;
  ptrdiff_t growth; // of the text, by the changes passed
} Merge;

// Where the next of either lies in the draft's text.
static bool peek(const Merge *merge, Range *range, bool *is_edit) {
  *is_edit = merge->next_change == merge->draft.count;
  if (!*is_edit) {
    const InputChange *change = &merge->draft.changes[merge->next_change];
    range->begin = (size_t)((ptrdiff_t)change->begin + merge->growth);
    range->end = range->begin + change->text.size;
  }
  if (merge->next_edit == merge->edit_count)
    return !*is_edit;
  const InputChange *edit = &merge->edits[merge->next_edit];
  *is_edit = *is_edit || edit->begin < range->begin ||
             (edit->begin == range->begin && edit->end < range->end);
  if (*is_edit)
    *range = (Range){edit->begin, edit->end};
  return true;
}

// Takes all that overlaps `next`, as one change.
static InputChange take_cluster(Arena *out, Merge *merge, Range next, bool is_edit) {
  Range cluster = next;
  uint32_t first_edit = merge->next_edit;
  InputChange merged = {.begin = (size_t)((ptrdiff_t)next.begin - merge->growth)};
  do {
    const InputChange *part =
        is_edit ? &merge->edits[merge->next_edit++] : &merge->draft.changes[merge->next_change++];
    if (!is_edit)
      merge->growth += (ptrdiff_t)part->text.size - (ptrdiff_t)(part->end - part->begin);
    if (!merged.reason || !is_edit) // the earlier edit answered the user's own error
      merged.reason = part->reason;
    merged.is_invented |= part->is_invented;
    cluster.end = MAX(cluster.end, next.end);
  } while (peek(merge, &next, &is_edit) && next.begin < cluster.end);
  merged.end = (size_t)((ptrdiff_t)cluster.end - merge->growth);
  merged.text = changed_text(out, merge->draft.text, cluster, merge->edits + first_edit,
                             merge->next_edit - first_edit);
  return merged;
}

Draft draft_edit(Arena *out, Bytes original, Draft draft, const InputChange *edits,
                 uint32_t count) {
  Merge merge = {.draft = draft, .edits = edits, .edit_count = count};
  InputChange *changes = ARENA_ARRAY(out, InputChange, draft.count + count);
  uint32_t kept = 0;
  Range next = {0};
  for (bool is_edit; peek(&merge, &next, &is_edit);) {
    InputChange change = take_cluster(out, &merge, next, is_edit);
    if (!bytes_equal(change.text, bytes_slice(original, change.begin, change.end)))
      changes[kept++] = change;
  }
  return draft_new(out, original, changes, kept);
}
