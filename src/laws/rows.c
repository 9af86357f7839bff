// Gathering functions, interned values and rows.
#include "laws/caller.h"

#include <string.h>

enum { FIRST_BUCKETS = 16 };

static void make_room(RowSet *set, uint32_t bucket_count) {
  g_free(set->buckets);
  set->buckets = g_new0(uint32_t, bucket_count);
  set->mask = bucket_count - 1;
  set->cells = g_renew(ValueId, set->cells, (size_t)bucket_count / 2 * (set->arity + 1));
  for (uint32_t row = 0; row < set->count; row++)
    *row_bucket(set, row_at(set, row)) = row + 1;
}

RowSet row_set_new(uint32_t arity) {
  RowSet set = {.arity = arity};
  make_room(&set, FIRST_BUCKETS);
  return set;
}

void row_set_free(RowSet *set) {
  g_free(set->cells);
  g_free(set->buckets);
}

uint32_t row_add(RowSet *set, const ValueId *cells) {
  if (set->count > set->mask / 2)
    make_room(set, 2 * (set->mask + 1));
  uint32_t *bucket = row_bucket(set, cells);
  if (!*bucket) {
    memcpy((ValueId *)row_at(set, set->count), cells, (set->arity + 1) * sizeof *cells);
    *bucket = ++set->count;
  }
  return *bucket - 1;
}

Subject *subject_new(const LawsOptions *options) {
  Subject *subject = g_new0(Subject, 1);
  subject->options = options;
  subject->arena = arena_new();
  subject->texts = g_string_chunk_new(1 << 16);
  subject->notes = g_ptr_array_new();
  return subject;
}

void laws_free(Subject *subject) {
  if (!subject)
    return;
  caller_free(subject->caller);
  for (uint32_t i = 0; i < subject->sort_count; i++) {
    g_ptr_array_unref(subject->sorts[i].texts);
    g_hash_table_unref(subject->sorts[i].ids);
  }
  for (uint32_t i = 0; i < subject->function_count; i++)
    row_set_free(&subject->functions[i].rows);
  g_ptr_array_unref(subject->notes);
  g_string_chunk_free(subject->texts);
  arena_free(subject->arena);
  g_free(subject);
}

// FNV-1a. GLib's own hash has many collisions among short texts over a few characters.
static guint hash_text(const void *text) {
  uint32_t hash = 2166136261U;
  for (const unsigned char *at = text; *at; at++)
    hash = (hash ^ *at) * 16777619U;
  return hash;
}

uint8_t subject_sort(Subject *subject, const char *name, double tolerance) {
  for (uint32_t i = 0; i < subject->sort_count; i++)
    if (g_str_equal(subject->sorts[i].name, name))
      return i;
  subject->sorts[subject->sort_count] =
      (Vocabulary){arena_string(subject->arena, name), tolerance, false, g_ptr_array_new(),
                   g_hash_table_new(hash_text, g_str_equal)};
  return subject->sort_count++;
}

ValueId subject_value(Subject *subject, uint8_t sort, const char *text) {
  Vocabulary *vocabulary = &subject->sorts[sort];
  guint known = GPOINTER_TO_UINT(g_hash_table_lookup(vocabulary->ids, text));
  if (known)
    return known - 1;
  char *copy = g_string_chunk_insert(subject->texts, text);
  g_ptr_array_add(vocabulary->texts, copy);
  g_hash_table_insert(vocabulary->ids, copy, GUINT_TO_POINTER(vocabulary->texts->len));
  return vocabulary->texts->len - 1;
}

const char *subject_text(const Subject *subject, uint8_t sort, ValueId value) {
  return subject->sorts[sort].texts->pdata[value];
}

bool subject_has_room(const Subject *subject) {
  return subject->function_count < MOST_FUNCTIONS && subject->sort_count < MOST_SORTS;
}

Record *subject_add_function(Subject *subject, const char *name, const uint8_t *sorts,
                             uint32_t arity) {
  Record *record = &subject->functions[subject->function_count++];
  *record = (Record){.name = arena_string(subject->arena, name), .rows = row_set_new(arity)};
  memcpy(record->sorts, sorts, arity + 1);
  return record;
}
