// The teacher's page: the class by mistake, by test and by name. A chart is a table whose last
// column is a bar, so that each bar has its label and its number beside it.
#include "report/class_parts.h"

static void append_link(GString *out, const TallyRow *row) {
  g_autoptr(Arena) scratch = arena_new();
  g_autofree char *address = g_uri_escape_string(row->page, "/", false);
  page_print(out, "<a href=\"%s\">%s</a>", address, class_printable(scratch, row->name));
}

static uint32_t percent(uint32_t part, uint32_t whole) {
  return (uint32_t)((200 * (uint64_t)part + whole) / (2 * (uint64_t)whole));
}

// Ends a row of a chart.
static void append_bar(GString *out, uint32_t count, uint32_t longest, uint32_t class_size) {
  page_print(out,
             "</th><td class=\"count\">%u</td><td class=\"count faint\">%u%%</td><td>"
             "<svg aria-hidden=\"true\" viewBox=\"0 0 %u 1\" preserveAspectRatio=\"none\">",
             count, percent(count, class_size), longest);
  if (longest == class_size)
    page_print(out, "<rect class=\"track\" width=\"%u\" height=\"1\"/>", longest);
  page_print(out, "<rect width=\"%u\" height=\"1\"/></svg></td></tr>\n", count);
}

static void append_counts(GString *out, const ClassTally *tally) {
  uint32_t count = tally->rows->len;
  page_print(
      out,
      "<p>%u submission%s, %u test%s. A patch was found for %u. "
      "<a href=\"results.csv\">results.csv</a> and <a href=\"results.json\">results.json</a> "
      "have every result.</p>\n"
      "<p class=\"faint\">This page shows patches and the names of hidden tests, so it is "
      "not for students. Each has a page of their own.</p>\n<ul class=\"counts\">\n",
      count, count == 1 ? "" : "s", tally->tests->len, tally->tests->len == 1 ? "" : "s",
      tally->patched_count);
  for (ClassStatus status = 0; status < CLASS_STATUS_COUNT; status++)
    if (tally->counts[status] || status == CLASS_PASSED)
      page_print(out, "<li><b>%u</b> %s</li>\n", tally->counts[status],
                 class_status_phrase(status, tally->counts[status]));
  g_string_append(out, "</ul>\n");
  if (tally->timed_out_count)
    page_print(out,
               "<p class=\"note\">The time ran out for %u, marked <code>timed_out</code> in "
               "results.json; a longer --timeout may find more.</p>\n",
               tally->timed_out_count);
}

static const char *capitalised(Arena *out, const char *sentence) {
  return arena_printf(out, "%c%s", g_ascii_toupper(sentence[0]), sentence + 1);
}

static void append_group(GString *out, const ClassTally *tally, const TallyGroup *group,
                         const char *title) {
  page_print(out,
             "<section id=\"%s\">\n<h3>%s <span class=\"faint\">(%u)</span></h3>\n"
             "<p class=\"names\">",
             group->kind, title, group->rows->len);
  for (guint index = 0; index < group->rows->len; index++) {
    append_link(out,
                &g_array_index(tally->rows, TallyRow, g_array_index(group->rows, uint32_t, index)));
    g_string_append_c(out, '\n');
  }
  g_string_append(out, "</p>\n");
  if (group->example) {
    g_string_append(out, "<p class=\"faint\">For example, the patch of ");
    append_link(out, &g_array_index(tally->rows, TallyRow, group->example_row));
    g_string_append(out, ":</p>\n");
    page_styled(out, group->example);
  }
  g_string_append(out, "</section>\n");
}

static void append_mistakes(Arena *arena, GString *out, const ClassTally *tally) {
  const TallyGroup *first = (const TallyGroup *)tally->groups->data;
  g_string_append(out, "<h2>Mistakes, commonest first</h2>\n"
                       "<p class=\"faint\">A submission counts under each of its mistakes.</p>\n"
                       "<table class=\"chart\">\n");
  for (const TallyGroup *group = first; group < first + tally->groups->len; group++) {
    page_print(out, "<tr><th scope=\"row\"><a href=\"#%s\">%s</a>", group->kind,
               capitalised(arena, group->mistake));
    append_bar(out, group->rows->len, first->rows->len, tally->rows->len);
  }
  g_string_append(out, "</table>\n<h2>Who made them</h2>\n");
  for (const TallyGroup *group = first; group < first + tally->groups->len; group++)
    append_group(out, tally, group, capitalised(arena, group->mistake));
}

static void append_tests(Arena *arena, GString *out, const ClassTally *tally) {
  g_string_append(out, "<h2>How many pass each test</h2>\n<table class=\"chart\">\n");
  for (guint index = 0; index < tally->tests->len; index++) {
    const TallyTest *test = &g_array_index(tally->tests, TallyTest, index);
    page_print(out, "<tr><th scope=\"row\">Test %s <span class=\"faint\">%s</span>",
               class_printable(arena, test->name), test->is_hidden ? "(hidden)" : "");
    append_bar(out, test->passed_count, tally->rows->len, tally->rows->len);
  }
  g_string_append(out, "</table>\n");
}

static void append_rows(GString *out, const ClassTally *tally) {
  g_string_append(out, "<h2>Every submission</h2>\n<table class=\"rows\">\n<thead><tr><th>Name</th>"
                       "<th class=\"count\">Passed</th><th>Result</th><th>Why</th></tr></thead>\n");
  for (guint index = 0; index < tally->rows->len; index++) {
    const TallyRow *row = &g_array_index(tally->rows, TallyRow, index);
    g_string_append(out, "<tr><th scope=\"row\">");
    append_link(out, row);
    page_print(out,
               "</th><td class=\"count\">%u/%u</td><td class=\"short%s\">%s</td><td>%s</td></tr>\n",
               row->passed_count, tally->tests->len, row->status == CLASS_PASSED ? " good" : "",
               class_status_phrase(row->status, 1), row->remark);
  }
  g_string_append(out, "</table>\n");
}

void class_overview_page(GString *out, const ClassTally *tally) {
  g_autoptr(Arena) arena = arena_new();
  page_start(out, "Class overview");
  append_counts(out, tally);
  if (tally->groups->len)
    append_mistakes(arena, out, tally);
  append_tests(arena, out, tally);
  append_rows(out, tally);
  g_string_append(out, "</main>\n</html>\n");
}
