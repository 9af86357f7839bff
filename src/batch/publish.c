// The report, from the stored results. It holds one record at a time, and has in it no time, date
// or path of the machine, so that equal results give equal bytes.
#include "batch/store.h"

typedef struct {
  const Store *store;
  Ledger *ledger;
  Hint hint;
  bool has_gradescope;
  Draft table;
  Draft json;
  GString *text;
} Publisher;

static void flush(Publisher *publisher, Draft *draft) {
  draft_write(draft, (Bytes){publisher->text->str, publisher->text->len});
  g_string_truncate(publisher->text, 0);
}

static void place(Publisher *publisher, const char *name) {
  Draft draft = draft_open(publisher->store);
  flush(publisher, &draft);
  ledger_place(publisher->ledger, &draft, name);
}

static void publish_member(Publisher *publisher, const ClassMember *member, const char *stem,
                           bool is_first) {
  GString *text = publisher->text;
  class_csv_row(text, member, is_first);
  flush(publisher, &publisher->table);
  class_json_member(text, member, is_first);
  flush(publisher, &publisher->json);
  class_feedback_page(text, member, publisher->hint);
  place(publisher, member->page);
  if (!publisher->has_gradescope)
    return;
  g_autofree char *name = g_strconcat("gradescope/", stem, "/results.json", NULL);
  class_gradescope(text, member->record, publisher->hint);
  place(publisher, name);
}

static bool publish_members(Arena *out, Publisher *publisher, const Roster *roster,
                            GHashTable *unfinished, ClassTally *tally, Diag *diag) {
  for (uint32_t index = 0; index < roster->count; index++) {
    const Member *member = &roster->members[index];
    json_t *record = store_load(publisher->store, member->key.text);
    if (!record && unfinished)
      record = json_incref(g_hash_table_lookup(unfinished, member->key.text));
    if (!record)
      return diag_fail(diag, DIAG_FILE, (Span){0},
                       "the result of %s has gone from %s; run this again", member->name,
                       publisher->store->folder);
    ClassMember shown = {member->name, arena_printf(out, "feedback/%s.html", member->stem), record};
    publish_member(publisher, &shown, member->stem, !index);
    class_tally_add(tally, &shown);
    json_decref(record);
  }
  return true;
}

bool publish(Arena *out, const Store *store, const Roster *roster, const BatchRequest *request,
             GHashTable *unfinished, ClassSummary *summary, Diag *diag) {
  g_autoptr(GString) text = g_string_new(NULL);
  Publisher publisher = {.store = store,
                         .ledger = ledger_open(store),
                         .hint = request->hint ? request->hint : CLASS_DEFAULT_HINT,
                         .has_gradescope = request->has_gradescope,
                         .table = draft_open(store),
                         .json = draft_open(store),
                         .text = text};
  ClassTally *tally = summary->tally = class_tally_new();
  summary->hint = publisher.hint;
  bool is_whole = publish_members(out, &publisher, roster, unfinished, tally, diag);
  if (is_whole) {
    class_tally_sort(tally);
    class_json_end(text, tally);
    flush(&publisher, &publisher.json);
    ledger_place(publisher.ledger, &publisher.json, "results.json");
    ledger_place(publisher.ledger, &publisher.table, "results.csv");
    class_overview_page(text, tally);
    place(&publisher, "index.html");
    store_prune(store, roster);
  } else {
    draft_close(&publisher.json, NULL, diag);
    draft_close(&publisher.table, NULL, diag);
  }
  return ledger_close(publisher.ledger, is_whole, diag) && is_whole;
}
