// Takes back what a working input did not need: lines that are never read, whole changes, and the
// distance of an invented number from the typed one.
#include "input/search.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_UNDOINGS = 24 };

// Keeps the best draft with change `index` replaced, or removed for NULL, if that still works.
static bool try_instead(Search *search, uint32_t index, const char *text) {
  Draft best = search->best.draft;
  InputChange *changes = arena_copy(search->arena, best.changes, best.count * sizeof *changes);
  uint32_t count = best.count - !text;
  if (text)
    changes[index].text = bytes_of(text);
  else
    memmove(changes + index, changes + index + 1, (count - index) * sizeof *changes);
  Draft draft = draft_new(search->arena, search->query->input, changes, count);
  const Outcome *outcome = search_probe(search, draft.text);
  if (!outcome || outcome->want != WANT_NOTHING)
    return false;
  search->best.draft = draft;
  search->best.outcome = outcome;
  return true;
}

// Where it is not known how much was read, the last change is halved while it can be.
static void trim_unread(Search *search) {
  for (;;) {
    Draft draft = search->best.draft;
    const InputChange *last = &draft.changes[draft.count - 1];
    size_t consumed = search->best.outcome->consumed;
    size_t start = draft.text.size - last->text.size;
    if (last->begin < search->query->input.size || (consumed != UNKNOWN && consumed <= start))
      return;
    size_t wanted = consumed == UNKNOWN ? last->text.size / 2 : consumed - start;
    size_t kept = line_after(last->text, line_at(last->text, wanted - (wanted > 0)));
    if (kept == last->text.size ||
        !try_instead(search, draft.count - 1,
                     bytes_copy(search->arena, bytes_slice(last->text, 0, kept)).data))
      return;
  }
}

static bool read_integer(Arena *arena, Bytes word, int64_t *value) {
  *value = g_ascii_strtoll(bytes_copy(arena, word).data, NULL, 10);
  return is_integer(word) && word.size < 18;
}

// Bisects between a number that works and the typed one, which does not.
static void approach_typed(Search *search, uint32_t index) {
  InputChange change = search->best.draft.changes[index];
  int64_t failing;
  int64_t working;
  if (!change.is_invented || !read_integer(search->arena, change.text, &working) ||
      !read_integer(search->arena, bytes_slice(search->query->input, change.begin, change.end),
                    &failing))
    return;
  // A key or a solver's answer has no working neighbour, which one run shows.
  int64_t next = working + (failing > working ? 1 : -1);
  for (bool is_first = true; ABS(working - failing) > 1; is_first = false) {
    if (try_instead(search, index, arena_printf(search->arena, "%" PRId64, next)))
      working = next;
    else if (is_first)
      return;
    else
      failing = next;
    next = failing + (working - failing) / 2;
  }
}

static void add_part(GArray *parts, Bytes original, InputChange part, Range before, Bytes text) {
  part.begin = before.begin;
  part.end = before.end;
  part.text = text;
  part.is_invented = count_words(text) > 0;
  if (!bytes_equal(range_text(original, before), text))
    g_array_append_val(parts, part);
}

// Edits of edits run together. Where the words still pair up, each gets its own change again.
static void separate_words(Search *search) {
  Bytes original = search->query->input;
  Draft *draft = &search->best.draft;
  g_autoptr(GArray) parts = g_array_new(false, false, sizeof(InputChange));
  for (uint32_t i = 0; i < draft->count; i++) {
    InputChange change = draft->changes[i];
    Bytes before = bytes_slice(original, 0, change.end);
    if (!change.is_invented ||
        count_words(bytes_slice(original, change.begin, change.end)) != count_words(change.text)) {
      g_array_append_val(parts, change);
      continue;
    }
    for (size_t old_at = change.begin, new_at = 0;
         old_at < change.end || new_at < change.text.size;) {
      size_t old_gap = old_at;
      size_t new_gap = new_at;
      Range old;
      Range fresh;
      next_word(before, &old_at, &old);
      next_word(change.text, &new_at, &fresh);
      add_part(parts, original, change, (Range){old_gap, old.begin},
               bytes_slice(change.text, new_gap, fresh.begin));
      add_part(parts, original, change, old, range_text(change.text, fresh));
    }
  }
  draft->changes = arena_copy(search->arena, parts->data, parts->len * sizeof(InputChange));
  draft->count = parts->len;
}

void minimise(Search *search) {
  const Draft *draft = &search->best.draft;
  if (!draft->count)
    return;
  separate_words(search);
  trim_unread(search);
  // Undoing a change to a number that is read would only bring its error back, so in a long list
  // the runs go to those that hold letters, which may be names.
  bool is_long = draft->count > MOST_UNDOINGS;
  int undoings = 0;
  for (uint32_t i = draft->count; i-- > 0 && draft->count > 1 && undoings < MOST_UNDOINGS;) {
    const InputChange *change = &draft->changes[i];
    if (is_long && change->begin < change->end &&
        !g_ascii_isalpha(search->query->input.data[change->begin]))
      continue;
    undoings++;
    try_instead(search, i, NULL);
  }
  for (uint32_t i = 0; i < MIN(draft->count, MOST_UNDOINGS); i++)
    approach_typed(search, i);
}
