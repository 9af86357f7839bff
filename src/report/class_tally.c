// The class as a whole: counting its members by status, test and mistake, and telling of that in
// the terminal.
#include "report/class_parts.h"

#include <math.h>
#include <string.h>

enum { MOST_EXAMPLE_SIZE = 2000, MOST_GROUPS_TOLD = 5, MOST_NAMES_TOLD = 3, MOST_CAUSES_TOLD = 10 };

// ---- Counting -----------------------------------------------------------------------------------

static void clear_group(void *data) {
  TallyGroup *group = data;
  g_array_unref(group->rows);
  g_free(group->example);
}

ClassTally *class_tally_new(void) {
  ClassTally *tally = g_new(ClassTally, 1);
  *tally = (ClassTally){.arena = arena_new(),
                        .remarks = g_string_chunk_new(4096),
                        .rows = g_array_new(false, false, sizeof(TallyRow)),
                        .groups = g_array_new(false, false, sizeof(TallyGroup)),
                        .tests = g_array_new(false, false, sizeof(TallyTest))};
  g_array_set_clear_func(tally->groups, clear_group);
  return tally;
}

void class_tally_free(ClassTally *tally) {
  g_array_unref(tally->rows);
  g_array_unref(tally->groups);
  g_array_unref(tally->tests);
  g_string_chunk_free(tally->remarks);
  arena_free(tally->arena);
  g_free(tally);
}

static TallyGroup *group_of(ClassTally *tally, const json_t *mistake) {
  const char *kind = record_text(mistake, "kind");
  guint index = 0;
  while (index < tally->groups->len &&
         !g_str_equal(g_array_index(tally->groups, TallyGroup, index).kind, kind))
    index++;
  if (index == tally->groups->len) {
    TallyGroup group = {.kind = arena_string(tally->arena, kind),
                        .mistake = arena_string(tally->arena, record_text(mistake, "mistake")),
                        .rows = g_array_new(false, false, sizeof(uint32_t))};
    g_array_append_val(tally->groups, group);
  }
  return &g_array_index(tally->groups, TallyGroup, index);
}

static void add_to_groups(ClassTally *tally, const json_t *record, uint32_t row) {
  bool is_example = record_flag(json_object_get(record, "patch"), "whole") &&
                    json_array_size(json_object_get(record, "mistakes")) == 1;
  const char *patch = record_text(json_object_get(record, "feedback"), "patch");
  RECORD_EACH(mistake, record, "mistakes") {
    TallyGroup *group = group_of(tally, mistake);
    g_array_append_val(group->rows, row);
    if (is_example &&
        strlen(patch) < (group->example ? strlen(group->example) : MOST_EXAMPLE_SIZE)) {
      g_free(group->example);
      group->example = g_strdup(patch);
      group->example_row = row;
    }
  }
}

static void add_to_tests(ClassTally *tally, const json_t *record) {
  RECORD_EACH(test, record, "tests") {
    if (test_index == tally->tests->len) {
      TallyTest added = {.name = arena_string(tally->arena, record_text(test, "name")),
                         .is_hidden = record_flag(test, "hidden")};
      g_array_append_val(tally->tests, added);
    }
    g_array_index(tally->tests, TallyTest, test_index).passed_count +=
        g_str_equal(record_text(test, "verdict"), "passed");
  }
}

void class_tally_add(ClassTally *tally, const ClassMember *member) {
  g_autoptr(Arena) scratch = arena_new();
  const json_t *record = member->record;
  ClassStatus status = class_record_status(record);
  const char *remark =
      status == CLASS_FAILED ? class_mistakes(scratch, record) : class_cause(scratch, record);
  TallyRow row = {member->name, member->page, status, record_number(record, "passed"),
                  g_string_chunk_insert_const(tally->remarks, remark)};
  add_to_groups(tally, record, tally->rows->len);
  add_to_tests(tally, record);
  g_array_append_val(tally->rows, row);
  tally->counts[status]++;
  tally->patched_count += record_flag(json_object_get(record, "patch"), "whole");
  tally->timed_out_count += record_flag(record, "timed_out");
}

static int commonest_first(const void *left, const void *right) {
  const TallyGroup *first = left;
  const TallyGroup *second = right;
  int difference = (int)second->rows->len - (int)first->rows->len;
  return difference ? difference : strcmp(first->kind, second->kind);
}

void class_tally_sort(ClassTally *tally) {
  g_array_sort(tally->groups, commonest_first);
}

static const char *name_in(const ClassTally *tally, const TallyGroup *group, guint index) {
  return g_array_index(tally->rows, TallyRow, g_array_index(group->rows, uint32_t, index)).name;
}

// ---- Text ---------------------------------------------------------------------------------------

static void draw_work(Report *report, const ClassSummary *summary, double seconds) {
  if (summary->shard)
    report_print(report, STYLE_STRONG, "Shard %u/%u: ", summary->shard, summary->shard_count);
  report_count(report, summary->count, "submission");
  if (summary->shard_count && !summary->shard) {
    report_print(report, STYLE_PLAIN, ", merged from ");
    report_count(report, summary->shard_count, "shard");
  } else {
    report_print(report, STYLE_PLAIN, ": %u examined, %u known already", summary->examined_count,
                 summary->reused_count);
  }
  report_print(report, STYLE_FAINT, " (%.2f s)", seconds);
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_counts(Report *report, const ClassTally *tally) {
  for (ClassStatus status = 0; status < CLASS_STATUS_COUNT; status++)
    if (tally->counts[status])
      report_print(report, status == CLASS_PASSED ? STYLE_GOOD : STYLE_PLAIN, "%6u %s\n",
                   tally->counts[status], class_status_phrase(status, tally->counts[status]));
  if (tally->patched_count)
    report_print(report, STYLE_PLAIN, "A patch was found for %u.\n", tally->patched_count);
  if (tally->timed_out_count)
    report_print(report, STYLE_NOTE, "The time ran out for %u; a longer --timeout may find more.\n",
                 tally->timed_out_count);
}

static void draw_groups(Report *report, const ClassTally *tally) {
  for (guint index = 0; index < MIN(tally->groups->len, MOST_GROUPS_TOLD); index++) {
    const TallyGroup *group = &g_array_index(tally->groups, TallyGroup, index);
    if (!index)
      report_print(report, STYLE_STRONG, "\nCommonest mistakes:\n");
    report_print(report, STYLE_PLAIN, "%6u %s:", group->rows->len, group->mistake);
    for (guint member = 0; member < MIN(group->rows->len, MOST_NAMES_TOLD); member++)
      report_print(report, STYLE_FAINT, "%s %s", member ? "," : "", name_in(tally, group, member));
    report_print(report, STYLE_FAINT, "%s\n", group->rows->len > MOST_NAMES_TOLD ? ", …" : "");
  }
}

static void draw_causes(Report *report, const ClassTally *tally) {
  uint32_t count = 0;
  for (guint index = 0; index < tally->rows->len; index++) {
    const TallyRow *row = &g_array_index(tally->rows, TallyRow, index);
    if (row->status < CLASS_REFUSED || count++ >= MOST_CAUSES_TOLD)
      continue;
    if (count == 1)
      report_print(report, STYLE_STRONG, "\nNot tested:\n");
    report_print(report, STYLE_PLAIN, "  %s: %s\n", row->name, row->remark);
  }
  if (count > MOST_CAUSES_TOLD)
    report_print(report, STYLE_PLAIN, "  … and %u more\n", count - MOST_CAUSES_TOLD);
}

// A student's work may serve as the reference, and then has no row.
static void draw_passed_over(Report *report, const char *const *names) {
  if (!names || !*names)
    return;
  g_autofree char *list = g_strjoinv(", ", (char **)names);
  report_print(report, STYLE_NOTE,
               "Passed over, for holding the tests, the reference or a report: %s\n", list);
}

void class_summary_text(Report *report, const ClassSummary *summary, double seconds) {
  draw_work(report, summary, seconds);
  draw_passed_over(report, summary->passed_over);
  if (summary->tally) {
    draw_counts(report, summary->tally);
    draw_groups(report, summary->tally);
    draw_causes(report, summary->tally);
    g_autofree char *page = g_build_filename(summary->report, "index.html", NULL);
    report_print(report, STYLE_PLAIN,
                 "\nOpen %s. Each student's page is in feedback/, at --hint %d.\n", page,
                 summary->hint);
  }
  if (summary->unfinished_count)
    report_print(report, STYLE_BAD, "%u could not be finished; run this again.\n",
                 summary->unfinished_count);
  else if (summary->shard)
    report_print(report, STYLE_PLAIN, "Once every shard is done, --merge writes the report.\n");
}

void class_slurm_text(Report *report, const SlurmJobs *jobs) {
  report_print(report, STYLE_PLAIN, "Slurm's job %s examines ", jobs->array);
  report_count(report, jobs->count, "submission");
  report_print(report, STYLE_PLAIN, " in ");
  report_count(report, jobs->task_count, "task");
  report_print(report, STYLE_PLAIN,
               ", and job %s then writes the report.\nThe logs go to %s. If a task is lost, run "
               "this again: only what is missing is examined.\n",
               jobs->merge, jobs->logs);
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *group_json(const ClassTally *tally, const TallyGroup *group) {
  json_t *names = json_array();
  for (guint index = 0; index < group->rows->len; index++)
    json_array_append_new(names, report_json_text(name_in(tally, group, index)));
  return json_pack("{ss ss si so}", "kind", group->kind, "mistake", group->mistake, "count",
                   group->rows->len, "submissions", names);
}

json_t *class_tally_json(const ClassTally *tally) {
  json_t *counts = json_object();
  for (ClassStatus status = 0; status < CLASS_STATUS_COUNT; status++)
    json_object_set_new(counts, class_status_name(status), json_integer(tally->counts[status]));
  json_t *tests = json_array();
  for (guint index = 0; index < tally->tests->len; index++) {
    const TallyTest *test = &g_array_index(tally->tests, TallyTest, index);
    json_array_append_new(tests, json_pack("{ss sb si}", "name", test->name, "hidden",
                                           test->is_hidden, "passed", test->passed_count));
  }
  json_t *groups = json_array();
  for (guint index = 0; index < tally->groups->len; index++)
    json_array_append_new(groups,
                          group_json(tally, &g_array_index(tally->groups, TallyGroup, index)));
  return json_pack("{so so so}", "counts", counts, "tests", tests, "mistakes", groups);
}

json_t *class_summary_json(const ClassSummary *summary, double seconds) {
  json_t *json = json_pack("{ss so si si si so* so* sf}", "status",
                           summary->unfinished_count ? "unfinished" : "done", "report",
                           report_json_text(summary->report), "total", summary->count, "examined",
                           summary->examined_count, "reused", summary->reused_count, "shard",
                           summary->shard ? json_integer(summary->shard) : NULL, "shards",
                           summary->shard_count ? json_integer(summary->shard_count) : NULL,
                           "seconds", round(seconds * 1000) / 1000);
  json_t *passed_over = json_array();
  for (const char *const *name = summary->passed_over; name && *name; name++)
    json_array_append_new(passed_over, report_json_text(*name));
  if (json_array_size(passed_over))
    json_object_set(json, "passed_over", passed_over);
  json_decref(passed_over);
  if (summary->tally)
    json_object_update_new(json, class_tally_json(summary->tally));
  return json;
}

json_t *class_slurm_json(const SlurmJobs *jobs) {
  return json_pack("{ss si si ss ss so}", "status", "submitted", "total", jobs->count, "shards",
                   jobs->task_count, "array_job", jobs->array, "merge_job", jobs->merge, "logs",
                   report_json_text(jobs->logs));
}
