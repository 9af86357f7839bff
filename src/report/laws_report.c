// Laws as text and as JSON.
#include "report/report.h"

#include <inttypes.h>

static void draw_list(Report *report, const char *const *items) {
  for (const char *const *item = items; *item; item++)
    report_print(report, STYLE_PLAIN, "%s%s", item == items ? "" : ", ", *item);
}

static void draw_example(Report *report, const char *label, const LawExample *example) {
  report_print(report, STYLE_FAINT, "%11s%s ", "", label);
  draw_list(report, example->variables);
  report_print(report, STYLE_PLAIN, ": ");
  draw_list(report, example->calls);
  report_print(report, STYLE_PLAIN, "\n");
}

static void draw_law(Report *report, const LawStatement *law) {
  report_print(report, STYLE_FAINT, "%7" PRIu64 "%c ", law->support, law->is_sampled ? '+' : ' ');
  report_print(report, law->breaks ? STYLE_BAD : STYLE_PLAIN, "%s", law->text);
  if (law->name)
    report_print(report, STYLE_NOTE, "  (%s)", law->name);
  report_print(report, STYLE_PLAIN, "\n");
  if (law->counterexample) {
    g_autofree char *label = g_strdup_printf("breaks in %" PRIu64 " cases, such as", law->breaks);
    draw_example(report, law->breaks == 1 ? "breaks only at" : label, law->counterexample);
  }
  for (uint32_t i = 0; i < law->example_count; i++)
    draw_example(report, "holds at", &law->examples[i]);
  if (law->support_sql) {
    report_print(report, STYLE_FAINT, "%11sfor:     %s;\n", "", law->support_sql);
    report_print(report, STYLE_FAINT, "%11sagainst: %s;\n", "", law->breaks_sql);
  }
}

static void draw_subject(Report *report, const Laws *laws) {
  uint64_t rows = 0;
  for (uint32_t i = 0; i < laws->function_count; i++)
    rows += laws->functions[i].row_count;
  report_count(report, rows, "distinct row");
  report_print(report, STYLE_PLAIN, " of ");
  report_count(report, laws->function_count, "function");
  report_print(report, STYLE_PLAIN, ".\n");
}

static void draw_check(Report *report, const Laws *laws) {
  uint32_t untried = 0;
  report_print(report, laws->broken_count ? STYLE_BAD : STYLE_GOOD, "%u of ", laws->broken_count);
  report_count(report, laws->count, "law");
  report_print(report, STYLE_PLAIN, " broke on ");
  draw_subject(report, laws);
  for (const LawStatement *law = laws->laws; law < laws->laws + laws->count; law++) {
    untried += !law->support && !law->breaks;
    if (law->breaks || !law->support || law->support_sql)
      draw_law(report, law);
  }
  if (untried)
    report_print(report, STYLE_PLAIN, "A law with a support of 0 has no rows for or against it.\n");
  if (!laws->is_complete)
    report_print(report, STYLE_BAD, "The time ran out before every law was checked.\n");
}

static void draw_discovery(Report *report, const Laws *laws) {
  report_count(report, laws->count, "law");
  report_print(report, STYLE_PLAIN, " from ");
  draw_subject(report, laws);
  if (laws->count)
    report_print(report, STYLE_STRONG, "\nSupport  Law\n");
  bool has_sampled = false;
  for (uint32_t i = 0; i < laws->count; i++) {
    draw_law(report, &laws->laws[i]);
    has_sampled |= laws->laws[i].is_sampled;
  }
  if (has_sampled)
    report_print(report, STYLE_FAINT,
                 "%7s+ tried on a sample of its cases; --check tries them all.\n", "");
  if (laws->further_count)
    report_print(report, STYLE_FAINT, "%9s%u more rank lower; --top %u shows them.\n", "",
                 laws->further_count, laws->count + laws->further_count);
  if (laws->near_count)
    report_print(report, STYLE_STRONG, "\nTrue but for a few rows, which may show a bug:\n");
  for (uint32_t i = 0; i < laws->near_count; i++)
    draw_law(report, &laws->near_laws[i]);
  if (!laws->is_complete)
    report_print(report, STYLE_BAD,
                 "\nThe search was cut short, and is whole only up to size %u. Raise --timeout or "
                 "lower --size.\n",
                 laws->size);
}

void report_laws(Report *report, const Laws *laws) {
  (laws->is_check ? draw_check : draw_discovery)(report, laws);
  for (const char *const *note = laws->notes; *note; note++) {
    if (note == laws->notes)
      report_print(report, STYLE_PLAIN, "\n");
    report_print(report, STYLE_NOTE, "note: ");
    report_print(report, STYLE_PLAIN, "%s\n", *note);
  }
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *json_of_list(const char *const *items) {
  json_t *array = json_array();
  for (; *items; items++)
    json_array_append_new(array, report_json_text(*items));
  return array;
}

static json_t *json_of_example(const LawExample *example) {
  return json_pack("{so so}", "variables", json_of_list(example->variables), "calls",
                   json_of_list(example->calls));
}

static json_t *json_of_law(const LawStatement *law) {
  json_t *object =
      json_pack("{so so ss so sI si so ss*}", "if", json_of_list(law->guards), "left",
                json_of_list(law->left), "relation", law->is_equivalence ? "<=>" : "=>", "right",
                json_of_list(law->right), "support", (json_int_t)law->support, "size", law->size,
                "text", report_json_text(law->text), "name", law->name);
  if (law->is_sampled)
    json_object_set_new(object, "sampled", json_true());
  if (law->breaks)
    json_object_set_new(object, "breaks", json_integer((json_int_t)law->breaks));
  if (law->counterexample)
    json_object_set_new(object, "counterexample", json_of_example(law->counterexample));
  if (law->support_sql) {
    json_t *examples = json_array();
    for (uint32_t i = 0; i < law->example_count; i++)
      json_array_append_new(examples, json_of_example(&law->examples[i]));
    json_object_set_new(object, "examples", examples);
    json_object_set_new(object, "sql",
                        json_pack("{so so}", "for", report_json_text(law->support_sql), "against",
                                  report_json_text(law->breaks_sql)));
  }
  return object;
}

static json_t *json_of_laws(const LawStatement *laws, uint32_t count) {
  json_t *array = json_array();
  for (uint32_t i = 0; i < count; i++)
    json_array_append_new(array, json_of_law(&laws[i]));
  return array;
}

static const char *status_of(const Laws *laws) {
  if (laws->is_check)
    return laws->broken_count ? "broken" : laws->is_complete ? "holds" : "unknown";
  return laws->count || laws->near_count ? "found" : "not-found";
}

json_t *report_json_laws(const Laws *laws) {
  json_t *functions = json_array();
  for (const LawsFunction *function = laws->functions;
       function < laws->functions + laws->function_count; function++)
    json_array_append_new(functions,
                          json_pack("{so so si si}", "name", report_json_text(function->name),
                                    "signature", report_json_text(function->signature), "rows",
                                    function->row_count, "undefined", function->undefined_count));
  return json_pack("{ss sb si so so si so so}", "status", status_of(laws), "complete",
                   laws->is_complete, "size", laws->size, "functions", functions, "laws",
                   json_of_laws(laws->laws, laws->count), "further", laws->further_count,
                   "near_laws", json_of_laws(laws->near_laws, laws->near_count), "notes",
                   json_of_list(laws->notes));
}
