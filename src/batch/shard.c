// A shard that is done leaves a note of its members and their keys. A merge needs only the notes
// and the results, and then writes the report just as a single run does.
#include "batch/store.h"

#include <string.h>

// ---- Notes --------------------------------------------------------------------------------------

static bool parse_name(const char *name, uint32_t *shard, uint32_t *count) {
  g_auto(GStrv) parts =
      g_regex_split_simple("^shard-(\\d{1,9})-of-(\\d{1,9})\\z", name, G_REGEX_RAW, 0);
  if (g_strv_length(parts) < 3)
    return false;
  *shard = (uint32_t)g_ascii_strtoull(parts[1], NULL, 10);
  *count = (uint32_t)g_ascii_strtoull(parts[2], NULL, 10);
  return *shard >= 1 && *shard <= *count;
}

static const char *next_note(GDir *folder, uint32_t *shard, uint32_t *count) {
  for (const char *name; folder && (name = g_dir_read_name(folder));)
    if (g_str_has_prefix(name, "shard-") && parse_name(name, shard, count))
      return name;
  return NULL;
}

void shard_forget(const Store *store, const BatchRequest *request) {
  g_autoptr(GDir) folder = g_dir_open(store->folder, 0, NULL);
  uint32_t shard = 0;
  uint32_t count = 0;
  for (const char *name; (name = next_note(folder, &shard, &count));)
    if (!request->shard || shard == request->shard || count != request->shard_count)
      store_remove(store, name);
}

bool shard_save(const Store *store, const Assignment *assignment, const Roster *roster,
                const BatchRequest *request, Diag *diag) {
  json_t *members = json_array();
  for (uint32_t index = request->shard - 1; index < roster->count; index += request->shard_count) {
    g_autofree char *entry = g_uri_escape_string(roster->members[index].entry, NULL, false);
    json_array_append_new(members, json_pack("[ss]", entry, roster->members[index].key.text));
  }
  json_t *note =
      json_pack("{ss ss si si so}", "assignment", assignment->key.text, "class", roster->key.text,
                "count", roster->count, "hint", request->hint, "members", members);
  g_autofree char *name = g_strdup_printf("shard-%u-of-%u", request->shard, request->shard_count);
  bool is_saved = store_save(store, name, note, diag);
  json_decref(note);
  return is_saved;
}

// ---- Merging ------------------------------------------------------------------------------------

typedef struct {
  uint32_t shard;
  uint32_t shard_count;
  const Store *store;
  json_t *content;
} Note;

static void clear_note(void *note) {
  json_decref(((Note *)note)->content);
}

static int in_order_of_shards(const void *left, const void *right) {
  return (int)((const Note *)left)->shard - (int)((const Note *)right)->shard;
}

static void gather_notes(const Store *store, GArray *notes) {
  g_autoptr(GDir) folder = g_dir_open(store->folder, 0, NULL);
  Note note = {.store = store};
  for (const char *name; (name = next_note(folder, &note.shard, &note.shard_count));)
    if ((note.content = store_load(store, name)))
      g_array_append_val(notes, note);
}

static bool agree(const Note *left, const Note *right, const char *field) {
  return json_equal(json_object_get(left->content, field), json_object_get(right->content, field));
}

// Two folders may hold one shard. If they differ, nothing tells which has the later submissions.
static bool drop_copies(GArray *notes, Diag *diag) {
  for (guint index = notes->len; index-- > 1;) {
    const Note *note = &g_array_index(notes, Note, index);
    const Note *before = note - 1;
    if (note->shard != before->shard)
      continue;
    if (!agree(before, note, "members")) {
      diag_fail(diag, DIAG_USAGE, (Span){0}, "%s and %s hold different results for shard %u/%u",
                before->store->report, note->store->report, note->shard, note->shard_count);
      diag_help(diag, "leave out the older folder, or run the shard again with it as --out");
      return false;
    }
    g_array_remove_index(notes, index);
  }
  return true;
}

// So that no student is told more than was asked for their shard.
static Hint lowest_hint(const GArray *notes) {
  Hint lowest = HINT_PATCH;
  for (guint index = 0; index < notes->len; index++) {
    const json_t *content = g_array_index(notes, Note, index).content;
    Hint hint = (Hint)json_integer_value(json_object_get(content, "hint"));
    lowest = MIN(lowest, hint ? hint : CLASS_DEFAULT_HINT);
  }
  return lowest;
}

// Keeps one note of each shard.
static bool check_notes(GArray *notes, Diag *diag) {
  g_array_sort(notes, in_order_of_shards);
  const Note *first = (const Note *)notes->data;
  for (const Note *note = first; note < first + notes->len; note++) {
    const char *difference = note->shard_count != first->shard_count ? "ways of splitting the class"
                             : !agree(first, note, "assignment")     ? "tests, options or versions"
                             : !agree(first, note, "class")          ? "lists of submissions"
                                                                     : NULL;
    if (difference)
      return diag_fail(diag, DIAG_USAGE, (Span){0}, "shards %u/%u and %u/%u come from different %s",
                       first->shard, first->shard_count, note->shard, note->shard_count,
                       difference);
  }
  return drop_copies(notes, diag);
}

static bool require_all(const GArray *notes, Diag *diag) {
  const uint32_t most_named = 20;
  const Note *note = (const Note *)notes->data;
  const Note *end = note + notes->len;
  uint32_t count = note->shard_count;
  uint32_t missing = count - notes->len;
  g_autoptr(GString) names = g_string_new(NULL);
  for (uint32_t shard = 1, named = 0; named < MIN(missing, most_named); shard++) {
    if (note < end && note->shard == shard)
      note++;
    else
      g_string_append_printf(names, "%s%u/%u", named++ ? ", " : "", shard, count);
  }
  if (!missing)
    return true;
  diag_fail(diag, DIAG_FILE, (Span){0}, "%s %s%s %s not finished", missing > 1 ? "shards" : "shard",
            names->str, missing > most_named ? " and more" : "", missing > 1 ? "have" : "has");
  diag_help(diag, "run %s again, and then the merge; only what is missing is examined",
            missing > 1 ? "them" : "it");
  return false;
}

static bool fail_on_member(const Note *note, const char *entry, const char *what, Diag *diag) {
  diag_fail(diag, DIAG_FILE, (Span){0}, "in shard %u/%u, the result of %s is %s", note->shard,
            note->shard_count, entry, what);
  diag_help(diag, "run that shard again, and then the merge");
  return false;
}

// Its result is copied, so that the merged report stands alone.
static bool take_member(Arena *out, const Note *note, size_t index, const Store *into,
                        Member *member, Diag *diag) {
  const char *escaped = "";
  const char *key = "";
  json_unpack(json_array_get(json_object_get(note->content, "members"), index), "[ss]", &escaped,
              &key);
  g_autofree char *entry = g_uri_unescape_string(escaped, NULL);
  member->entry = arena_string(out, entry ? entry : "");
  g_strlcpy(member->key.text, key, sizeof member->key.text);
  json_t *record = store_load(note->store, member->key.text);
  if (!record)
    return fail_on_member(note, member->entry, "missing or damaged", diag);
  bool is_taken = note->store == into || store_save(into, member->key.text, record, diag);
  json_decref(record);
  return is_taken;
}

static bool join(Arena *out, const Note *notes, const Store *into, Roster *roster, Diag *diag) {
  uint32_t count = (uint32_t)json_integer_value(json_object_get(notes->content, "count"));
  *roster = (Roster){.count = count, .members = ARENA_ARRAY(out, Member, count)};
  for (uint32_t index = 0; index < count; index++)
    if (!take_member(out, &notes[index % notes->shard_count], index / notes->shard_count, into,
                     &roster->members[index], diag))
      return false;
  roster_name(out, roster);
  return true;
}

static bool check_freshness(const Assignment *assignment, const BatchRequest *request,
                            const Note *notes, const Roster *merged, Diag *diag) {
  g_autoptr(Arena) arena = arena_new();
  Roster now;
  if (g_strcmp0(assignment->key.text,
                json_string_value(json_object_get(notes->content, "assignment"))) != 0)
    return diag_fail(diag, DIAG_USAGE, (Span){0},
                     "the shards come from other tests, options or versions than this merge");
  if (!roster_list(arena, assignment, request, &now, diag))
    return false;
  if (!key_equal(&now.key, &merged->key))
    return diag_fail(diag, DIAG_USAGE, (Span){0},
                     "submissions have come or gone since the shards ran; run them again");
  for (uint32_t index = 0; index < merged->count; index++) {
    const Member *member = &merged->members[index];
    g_autoptr(Arena) scratch = arena_new();
    g_autofree char *path = g_build_filename(request->submissions, member->entry, NULL);
    BatchKey key = submission_survey(scratch, assignment, path).key;
    if (!key_equal(&key, &member->key))
      return fail_on_member(&notes[index % notes->shard_count], member->entry, "out of date", diag);
  }
  return true;
}

bool batch_merge(Arena *out, const Assignment *assignment, const BatchRequest *request,
                 const char *const *others, ClassSummary *summary, Diag *diag) {
  g_autoptr(GArray) notes = g_array_new(false, false, sizeof(Note));
  g_array_set_clear_func(notes, clear_note);
  for (; *others; others++) {
    Store *other = ARENA_NEW(out, Store);
    if (!store_find(out, *others, other, diag))
      return false;
    gather_notes(other, notes);
  }
  g_auto(Store) store = {.lock = -1};
  if ((notes->len || batch_is_report(request->report)) && !store_open(out, request, &store, diag))
    return false;
  if (store.folder)
    gather_notes(&store, notes);
  if (!notes->len) {
    diag_fail(diag, DIAG_FILE, (Span){0}, "no shard has finished in %s", request->report);
    diag_help(diag, "run each with --shard K/N first, and name any other folders that they wrote");
    return false;
  }
  Roster roster;
  if (!check_notes(notes, diag) || !require_all(notes, diag))
    return false;
  const Note *first = (const Note *)notes->data;
  if (!join(out, first, &store, &roster, diag) ||
      (assignment && !check_freshness(assignment, request, first, &roster, diag)))
    return false;
  BatchRequest whole = *request;
  if (!whole.hint)
    whole.hint = lowest_hint(notes);
  summary->count = roster.count;
  summary->shard_count = first->shard_count;
  return publish(out, &store, &roster, &whole, NULL, summary, diag);
}
