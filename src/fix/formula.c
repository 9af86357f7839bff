// From the solver's choices to patches. Each is written out, parsed afresh and run on every test,
// since a formula may leave tests out, and summaries only approximate theirs.
#include "fix/formula.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  Arena *out;
  const FixRequest *request;
  const Program *program;
  const Probes *probes;
  Vm *vm;
  Front *front;
  FixResult *result;
  Fix *fixes;
} Repairing;

// ---- Writing edits ------------------------------------------------------------------------------

static void replace(GArray *replacements, Span span, const char *text) {
  Replacement replacement = {.span = span, .text = bytes_of(text)};
  g_array_append_val(replacements, replacement);
}

static void surround(GArray *replacements, Span span, const char *before, const char *after) {
  if (*before)
    replace(replacements, (Span){span.file, span.begin, span.begin}, before);
  replace(replacements, (Span){span.file, span.end, span.end}, after);
}

static bool is_bare(const Node *node, Operator operation) {
  return node->kind == NODE_BINARY && node->operation == operation &&
         node->outer.begin == node->span.begin;
}

// The other junction binds differently, so parentheses keep the grouping.
static void write_junction(const Program *program, const Node *node, GArray *replacements) {
  const Node *parent = tree_parent(program, node);
  if (is_bare(node, OPERATOR_AND) && parent->kind == NODE_BINARY &&
      parent->operation == OPERATOR_AND)
    surround(replacements, node->span, "(", ")");
  if (is_bare(node->children[0], OPERATOR_OR))
    surround(replacements, node->children[0]->span, "(", ")");
}

static EditKind write_off_by_one(const Repairing *repairing, const Site *site, Operator operation,
                                 GArray *replacements) {
  Arena *out = repairing->out;
  const char *text = bytes_copy(out, sources_text(repairing->program->sources, site->span)).data;
  const char *sign = operator_spelling(operation);
  gint64 number;
  if (g_ascii_string_to_signed(text, 10, 0, INT32_MAX - 1, &number, NULL) &&
      (text[0] != '0' || (!text[1] && operation == OPERATOR_ADD))) {
    number += operation == OPERATOR_ADD ? 1 : -1;
    replace(replacements, site->span, arena_printf(out, "%" PRId64, number));
    return EDIT_CONSTANT;
  }
  const Node *node = site->node;
  bool is_loose = node->kind == NODE_CONDITIONAL || node->kind == NODE_ASSIGN ||
                  (node->kind == NODE_BINARY && node->operation > OPERATOR_SUBTRACT);
  if (site->macro || node->kind == NODE_INTEGER)
    surround(replacements, site->span, "(", arena_printf(out, " %s 1)", sign));
  else
    surround(replacements, site->span, is_loose ? "(" : "",
             arena_printf(out, "%s %s 1", is_loose ? ")" : "", sign));
  return EDIT_OFF_BY_ONE;
}

// Costs are on the scale of the search's: to move a boundary is the likeliest slip.
static FixEdit write_choice(const Repairing *repairing, Choice choice, GArray *replacements) {
  const Site *site = &repairing->probes->sites[choice.site];
  if (site->kind == SITE_OFF_BY_ONE) {
    EditKind kind = write_off_by_one(repairing, site, choice.operation, replacements);
    return (FixEdit){.kind = kind, .cost = kind == EDIT_CONSTANT ? 5.5F : 7, .place = site->span};
  }
  replace(replacements, site->node->token, operator_spelling(choice.operation));
  if (site->kind == SITE_JUNCTION) {
    write_junction(repairing->program, site->node, replacements);
    return (FixEdit){.kind = EDIT_LOGIC, .cost = 5, .place = site->node->token};
  }
  bool keeps_direction =
      operator_spelling(choice.operation)[0] == operator_spelling(site->node->operation)[0];
  return (FixEdit){
      .kind = EDIT_COMPARISON, .cost = keeps_direction ? 4.5F : 6, .place = site->node->token};
}

static int earliest_first(const void *first, const void *second) {
  Span left = ((const Replacement *)first)->span;
  Span right = ((const Replacement *)second)->span;
  return (int)(left.file != right.file     ? left.file - right.file
               : left.begin != right.begin ? left.begin - right.begin
                                           : left.end - right.end);
}

static Fix write_repair(const Repairing *repairing, const Repair *repair) {
  g_autoptr(GArray) replacements = g_array_new(false, false, sizeof(Replacement));
  Fix fix = {.edit_count = repair->count};
  for (uint32_t index = 0; index < repair->count; index++) {
    fix.edits[index] = write_choice(repairing, repair->choices[index], replacements);
    fix.score = fix.cost += fix.edits[index].cost;
  }
  g_array_sort(replacements, earliest_first);
  fix.patch = (Patch){replacements->len, arena_copy(repairing->out, replacements->data,
                                                    replacements->len * sizeof(Replacement))};
  Bytes diff = patch_diff(repairing->out, repairing->program->sources, fix.patch);
  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, diff.data, diff.size);
  g_strlcpy(fix.id, hash, sizeof fix.id);
  return fix;
}

// ---- Checking patches ---------------------------------------------------------------------------

static bool passes(const Repairing *repairing, const Code *code, uint32_t test) {
  g_autoptr(GString) output = g_string_new(NULL);
  Judging judging = repairing->request->judging;
  judging.stop_early = judging.setup.terse = true;
  return suite_judge(repairing->vm, code, &repairing->request->suite->tests[test], &judging, output)
             .kind == VERDICT_PASSED;
}

static bool passes_all(const Repairing *repairing, Fix *fix) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(Sources) sources = patch_apply(repairing->program->sources, fix->patch);
  g_autoptr(Program) program = front_parse(repairing->front, sources, NULL);
  Diag ignored;
  const Code *code = program ? vm_compile(scratch, program, &ignored) : NULL;
  uint32_t count = repairing->request->suite->count;
  while (code && fix->passed_count < count && passes(repairing, code, fix->passed_count))
    fix->passed_count++;
  return fix->passed_count == count;
}

static int cheapest_first(const void *first, const void *second) {
  const Fix *left = first;
  const Fix *right = second;
  if (left->cost != right->cost)
    return left->cost < right->cost ? -1 : 1;
  return earliest_first(left->patch.replacements, right->patch.replacements);
}

static bool take_repairs(void *context, const Repair *repairs, uint32_t count) {
  Repairing *repairing = context;
  FixResult *result = repairing->result;
  g_autoptr(GArray) fixes = g_array_new(false, false, sizeof(Fix));
  for (uint32_t index = 0; index < count; index++) {
    Fix fix = write_repair(repairing, &repairs[index]);
    if (fix.edit_count)
      g_array_append_val(fixes, fix);
  }
  g_array_sort(fixes, cheapest_first);
  for (guint index = 0; index < fixes->len && result->fix_count < repairing->request->patches;
       index++) {
    result->candidates++;
    if (passes_all(repairing, &g_array_index(fixes, Fix, index)))
      repairing->fixes[result->fix_count++] = g_array_index(fixes, Fix, index);
  }
  return result->fix_count == repairing->request->patches;
}

// ---- Stating the tests --------------------------------------------------------------------------

static void add_tests(const Repairing *repairing, Logic *logic, FixMethod method) {
  const FixRequest *request = repairing->request;
  FixResult *result = repairing->result;
  for (uint32_t index = 0; index < request->suite->count; index++) {
    const Test *test = &request->suite->tests[index];
    bool passed = passes(repairing, request->code, index);
    if (!passed && !result->failed_count++)
      result->story =
          suite_tell(repairing->out, repairing->vm, request->code, test, &request->judging);
    if (passed && method == FIX_BY_SUMMARIES)
      logic_add_proof(logic, test);
    else
      logic_add_goal(logic, test);
  }
}

const FixResult *fix_by_formula(Arena *out, const FixRequest *request, FixMethod method,
                                LogicCost *cost, Diag *diag) {
  if (!request->suite || request->sources || request->manipulation_count || request->reference ||
      request->only_lines.count || request->locked_lines.count || request->rejected) {
    diag_fail(diag, DIAG_USAGE, (Span){0},
              "repair by formula takes only tests, of a program that compiles");
    diag_help(diag, "leave out --method");
    return NULL;
  }
  g_autoptr(Vm) vm = vm_new(&request->limits, diag);
  const Probes *probes = logic_place_probes(out, request->code, true);
  g_autoptr(Logic) logic = vm ? logic_new(vm, probes, &request->judging, diag) : NULL;
  if (!logic)
    return NULL;
  g_autoptr(Front) front = front_new(request->front_options);
  FixResult *result = ARENA_NEW(out, FixResult);
  Repairing repairing = {out,   request, vm_code_program(request->code),         probes, vm,
                         front, result,  ARENA_ARRAY(out, Fix, request->patches)};
  *result = (FixResult){.test_count = request->suite->count, .fixes = repairing.fixes};
  add_tests(&repairing, logic, method);
  if (result->failed_count)
    logic_repair(logic, take_repairs, &repairing);
  result->status = result->fix_count      ? FIX_FIXED
                   : result->failed_count ? FIX_NOT_FOUND
                                          : FIX_NOTHING_TO_FIX;
  result->ran_out_of_time = deadline_passed(request->judging.setup.deadline);
  *cost = logic_cost(logic);
  return result;
}
