// Likely invariants as text, as JSON, as C assertions and as state machines for Graphviz.
#include "report/report.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_BREACHES_SHOWN = 5, FEW_SAMPLES = 7 };

#define AS_NAME(kind, name) name,
static const char *const invariant_kinds[] = {INVARIANT_KINDS(AS_NAME)};
static const char *const point_kinds[] = {POINT_KINDS(AS_NAME)};
#undef AS_NAME

// ---- Text ---------------------------------------------------------------------------------------

// What a call leaves alone takes one line for each premise.
static void print_unchanged(Report *report, const InvariantPoint *point, uint32_t *index) {
  const Invariant *first = &point->invariants[*index];
  report_print(report, STYLE_PLAIN, "%s%sunchanged: %s", first->premise ? first->premise : "",
               first->premise ? " ==> " : "", first->unchanged);
  for (const Invariant *next = first + 1;
       *index + 1 < point->count && next->unchanged && !g_strcmp0(next->premise, first->premise);
       next++, ++*index)
    report_print(report, STYLE_PLAIN, ", %s", next->unchanged);
}

static void print_point(Report *report, const InvariantPoint *point) {
  report_print(report, STYLE_STRONG, "%s", point->title);
  report_print(report, STYLE_FAINT, " (%" PRIu64 " sample%s)\n", point->samples,
               point->samples == 1 ? "" : "s");
  for (uint32_t i = 0; i < point->count; i++) {
    const Invariant *invariant = &point->invariants[i];
    report_print(report, STYLE_PLAIN, "  %s",
                 invariant->kind == INVARIANT_USE_CASE ? "only called when " : "");
    if (invariant->unchanged)
      print_unchanged(report, point, &i);
    else
      report_print(report, STYLE_PLAIN, "%s", invariant->text);
    report_print(report, STYLE_PLAIN, "\n");
  }
}

static bool has_facts(const Invariants *invariants, const char *subject) {
  for (uint32_t i = 0; i < invariants->point_count; i++)
    if (invariants->points[i].count && g_str_equal(invariants->points[i].subject, subject))
      return true;
  return false;
}

static void print_functions(Report *report, const Invariants *invariants, const char *heading,
                            uint64_t least, uint64_t most) {
  bool is_first = true;
  for (uint32_t i = 0; i < invariants->point_count; i++) {
    const InvariantPoint *point = &invariants->points[i];
    if (point->kind != POINT_ENTER || point->samples < least || point->samples > most ||
        has_facts(invariants, point->subject))
      continue;
    report_print(report, STYLE_PLAIN, "%s%s", is_first ? heading : ", ", point->subject);
    is_first = false;
  }
  report_print(report, STYLE_PLAIN, is_first ? "%s" : "%s\n", "");
}

static void print_breach(Report *report, const Breach *breach) {
  report_print(report, STYLE_PLAIN, "Test %s first breaks a likely invariant at step %" PRIu64 ", ",
               breach->test->name, breach->step);
  report_line_name(report, breach->span);
  report_print(report, STYLE_PLAIN, " (%s):\n  ", breach->point);
  report_print(report, STYLE_BAD, "%s\n", breach->fact);
  report_print(report, STYLE_PLAIN, "  but %s", breach->values);
  if (breach->writer) {
    report_print(report, STYLE_PLAIN, ", last set on ");
    report_line_name(report, breach->writer->span);
  }
  report_print(report, STYLE_PLAIN, "\n");
}

static void print_failures(Report *report, const Invariants *invariants) {
  report_print(report, STYLE_PLAIN, "\n");
  report_tally(report, invariants->failed_count,
               invariants->failed_count + invariants->passed_count);
  report_print(report, STYLE_PLAIN, "%s\n",
               invariants->breach_count ? "" : " No failing run breaks any of these facts.");
  for (uint32_t i = 0; i < MIN(invariants->breach_count, MOST_BREACHES_SHOWN); i++)
    print_breach(report, &invariants->breaches[i]);
  if (invariants->breach_count > MOST_BREACHES_SHOWN)
    report_print(report, STYLE_PLAIN, "… and %u more, which --format json lists.\n",
                 invariants->breach_count - MOST_BREACHES_SHOWN);
}

static void print_challenge(Report *report, const Invariants *invariants) {
  report_print(report, STYLE_PLAIN, "\n");
  report_count(report, invariants->challenge_count, "fresh run");
  report_print(report, STYLE_PLAIN, " refuted %u of ", invariants->refuted_count);
  report_count(report, invariants->challenged_count, "fact");
  report_print(report, STYLE_PLAIN, "%s\n", invariants->refuted_count ? ":" : ".");
  for (uint32_t i = 0; i < invariants->refuted_count; i++) {
    const Breach *breach = &invariants->refuted[i];
    report_print(report, STYLE_PLAIN, "  %s: %s", breach->point, breach->fact);
    report_print(report, STYLE_FAINT, " (%s)\n", breach->values);
  }
}

void report_invariants(Report *report, const Invariants *invariants) {
  if (!invariants->passed_count && invariants->failed_count) {
    report_print(report, STYLE_PLAIN,
                 "No test passes, so there is nothing to learn from. `darn test` shows why.\n");
    return;
  }
  report_print(report, STYLE_PLAIN, "Likely invariants, from ");
  report_count(report, invariants->samples, "sample");
  if (invariants->passed_count) {
    report_print(report, STYLE_PLAIN, " in ");
    report_count(report, invariants->passed_count + invariants->challenge_count, "run");
  }
  report_print(report, STYLE_PLAIN, "%s:\n",
               invariants->is_cut_short ? " (time ran out before the rest; see --timeout)" : "");
  // Objects go first, since their functions do not repeat what they say.
  for (uint32_t i = 0; i < 2 * invariants->point_count; i++) {
    const InvariantPoint *point = &invariants->points[i % invariants->point_count];
    if (point->count && (point->kind == POINT_OBJECT) == (i < invariants->point_count))
      print_point(report, point);
  }
  print_functions(report, invariants, "Nothing found for: ", FEW_SAMPLES, UINT64_MAX);
  bool could_run_more = invariants->passed_count && !invariants->challenge_count;
  print_functions(report, invariants,
                  could_run_more ? "Called too seldom to tell (--challenge makes more runs): "
                                 : "Called too seldom to tell: ",
                  1, FEW_SAMPLES - 1);
  print_functions(report, invariants, "Never ran: ", 0, 0);
  if (invariants->challenged_count)
    print_challenge(report, invariants);
  if (invariants->failed_count)
    print_failures(report, invariants);
}

// ---- Assertions ---------------------------------------------------------------------------------

// A backslash that ends a `//` comment would swallow the next line, so no comment ends in user
// text.
static void print_assertions(Report *report, const InvariantPoint *point) {
  bool is_struct = point->kind == POINT_OBJECT && g_str_equal(point->subject, point->title);
  if (point->captures[0])
    report_print(report, STYLE_FAINT, "\n// %s, on entry, for the assertions at exit:\n",
                 point->subject);
  for (const char *const *capture = point->captures; *capture; capture++)
    report_print(report, STYLE_PLAIN, "%s\n", *capture);
  report_print(report, STYLE_FAINT, "\n// %s%s:\n", point->title,
               is_struct ? ", through a pointer `self`" : "");
  for (uint32_t i = 0; i < point->count; i++) {
    const Invariant *invariant = &point->invariants[i];
    if (invariant->assertion)
      report_print(report, STYLE_PLAIN, "%s\n", invariant->assertion);
    else
      report_print(report, STYLE_FAINT, "// %s (not checked)\n", invariant->text);
  }
}

void report_invariant_assertions(Report *report, const Invariants *invariants) {
  report_print(report, STYLE_FAINT,
               "// Likely invariants: they held in every run seen, which is no proof.\n"
               "// At an exit, `result` is the value being returned.\n");
  for (uint32_t i = 0; i < invariants->point_count; i++)
    if (invariants->points[i].count)
      print_assertions(report, &invariants->points[i]);
}

// ---- State machines -----------------------------------------------------------------------------

static void print_quoted(Report *report, const char *text) {
  g_autoptr(GString) quoted = g_string_new(text);
  g_string_replace(quoted, "\\", "\\\\", 0);
  g_string_replace(quoted, "\"", "\\\"", 0);
  report_print(report, STYLE_PLAIN, "\"%s\"", quoted->str);
}

static void print_machine(Report *report, const char *title, const StateMachine *machine,
                          uint32_t number) {
  report_print(report, STYLE_PLAIN, "  subgraph cluster_%u {\n    label=", number);
  print_quoted(report, title);
  report_print(report, STYLE_PLAIN, ";\n");
  for (uint32_t i = 0; i < machine->state_count; i++) {
    if (!machine->states[i])
      continue;
    report_print(report, STYLE_PLAIN, "    s%u_%u [label=", number, i);
    print_quoted(report, machine->states[i]);
    report_print(report, STYLE_PLAIN, "];\n");
  }
  for (uint32_t i = 0; i < machine->state_count * machine->state_count; i++) {
    uint32_t from = i / machine->state_count;
    uint32_t to = i % machine->state_count;
    g_autoptr(GString) functions = g_string_new(NULL);
    for (uint32_t j = 0; j < machine->change_count; j++)
      if (machine->changes[j].from == from && machine->changes[j].to == to)
        g_string_append_printf(functions, "%s%s", functions->len ? ", " : "",
                               machine->changes[j].function);
    if (!functions->len)
      continue;
    report_print(report, STYLE_PLAIN, "    s%u_%u -> s%u_%u [label=", number, from, number, to);
    print_quoted(report, functions->str);
    report_print(report, STYLE_PLAIN, "];\n");
  }
  report_print(report, STYLE_PLAIN, "  }\n");
}

uint32_t report_invariant_machines(Report *report, const Invariants *invariants) {
  uint32_t count = 0;
  report_print(
      report, STYLE_PLAIN,
      "digraph {\n  label=\"Likely state machines\";\n  node [shape=box, style=rounded];\n");
  for (uint32_t i = 0; i < invariants->point_count; i++)
    for (uint32_t j = 0; j < invariants->points[i].machine_count; j++)
      print_machine(report, invariants->points[i].title, &invariants->points[i].machines[j],
                    count++);
  report_print(report, STYLE_PLAIN, "}\n");
  return count;
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *json_optional(const char *text) {
  return text ? report_json_text(text) : json_null();
}

static json_t *json_machine(const StateMachine *machine) {
  json_t *states = json_array();
  json_t *changes = json_array();
  for (uint32_t i = 0; i < machine->state_count; i++)
    json_array_append_new(states, json_optional(machine->states[i]));
  for (uint32_t i = 0; i < machine->change_count; i++)
    json_array_append_new(changes, json_pack("{si si so}", "from", machine->changes[i].from, "to",
                                             machine->changes[i].to, "function",
                                             report_json_text(machine->changes[i].function)));
  return json_pack("{so so}", "states", states, "transitions", changes);
}

static json_t *json_point(const Sources *sources, const InvariantPoint *point) {
  json_t *texts = json_array();
  json_t *details = json_array();
  json_t *machines = json_array();
  for (uint32_t i = 0; i < point->count; i++) {
    const Invariant *invariant = &point->invariants[i];
    json_array_append_new(texts, report_json_text(invariant->text));
    json_array_append_new(
        details,
        json_pack("{ss ss so so so sI}", "kind", invariant_kinds[invariant->kind], "template",
                  invariant->template_name, "premise", json_optional(invariant->premise), "claim",
                  report_json_text(invariant->claim), "assertion",
                  json_optional(invariant->assertion), "support", (json_int_t)invariant->support));
  }
  for (uint32_t i = 0; i < point->machine_count; i++)
    json_array_append_new(machines, json_machine(&point->machines[i]));
  json_t *json =
      json_pack("{so so ss so sI so so so}", "name", report_json_text(point->name), "title",
                report_json_text(point->title), "kind", point_kinds[point->kind], "subject",
                report_json_text(point->subject), "samples", (json_int_t)point->samples,
                "invariants", texts, "details", details, "machines", machines);
  json_object_update_new(json, report_json_span(sources, point->span));
  return json;
}

static json_t *json_breaches(const Sources *sources, const Breach *breaches, uint32_t count,
                             bool are_fresh) {
  json_t *list = json_array();
  for (const Breach *breach = breaches; count--; breach++) {
    json_t *json = json_pack(
        "{so so so so sI so}", are_fresh ? "input" : "test",
        report_json_bytes(are_fresh ? breach->test->input : bytes_of(breach->test->name)), "point",
        report_json_text(breach->point), "invariant", report_json_text(breach->fact), "values",
        report_json_text(breach->values), "step", (json_int_t)breach->step, "set_at",
        breach->writer ? report_json_span(sources, breach->writer->span) : json_null());
    json_object_update_new(json, report_json_span(sources, breach->span));
    json_array_append_new(list, json);
  }
  return list;
}

json_t *report_json_invariants(const Sources *sources, const Invariants *invariants) {
  json_t *points = json_array();
  json_t *never_ran = json_array();
  for (uint32_t i = 0; i < invariants->point_count; i++) {
    const InvariantPoint *point = &invariants->points[i];
    json_array_append_new(points, json_point(sources, point));
    if (point->kind == POINT_ENTER && !point->samples)
      json_array_append_new(never_ran, report_json_text(point->subject));
  }
  return json_pack(
      "{ss sb sI si si so so so s{si si so}}", "status",
      invariants->samples ? "likely" : "not-found", "complete", !invariants->is_cut_short,
      "samples", (json_int_t)invariants->samples, "passed", invariants->passed_count, "failed",
      invariants->failed_count, "points", points, "never_ran", never_ran, "breaches",
      json_breaches(sources, invariants->breaches, invariants->breach_count, false), "challenge",
      "runs", invariants->challenge_count, "facts", invariants->challenged_count, "refuted",
      json_breaches(sources, invariants->refuted, invariants->refuted_count, true));
}
