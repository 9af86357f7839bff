#include "locate/coverage.h"

#include <math.h>
#include <string.h>

typedef struct {
  bool *covered;
  Covered result;
} Watch;

static bool mark_step(void *context, const Node *step) {
  Watch *watch = context;
  watch->covered[step->id] = true;
  watch->result.path = (watch->result.path ^ step->id) * 16777619U;
  watch->result.last_step = step;
  return true;
}

static bool mark_output(void *context, const Output *output) {
  Covered *result = &((Watch *)context)->result;
  if (!output->is_error) {
    result->printer = output->call;
    result->prints_text = output->literal && !output->is_conversion;
  }
  return true;
}

// From steps to the statements that they begin, and to all that they contain.
static void spread(const Program *program, bool *covered) {
  for (NodeId id = program->node_count; id-- > 1;) {
    const Node *node = program->nodes[id];
    NodeId parent = program->parents[id];
    if (covered[id] && parent && !node_is_expression(program->nodes[parent]))
      covered[parent] = true;
    if (node == program->initializer->body)
      memset(covered + id, true, node->last - id + 1);
  }
  for (NodeId id = 1; id < program->node_count; id++)
    covered[id] |= tree_shares_step(program, program->nodes[id]) && covered[program->parents[id]];
}

Covered coverage_find(Vm *vm, const Code *code, const Test *test, Judging judging, bool *covered) {
  const Program *program = vm_code_program(code);
  g_autoptr(GString) output = g_string_new(NULL);
  Watch watch = {.covered = memset(covered, false, program->node_count)};
  Observer observer = {.context = &watch, .step = mark_step, .output = mark_output};
  judging.observer = &observer;
  judging.setup.terse = true;
  if (!judging.setup.steps || judging.setup.steps > COVERAGE_STEPS)
    judging.setup.steps = COVERAGE_STEPS;
  watch.result.verdict = suite_judge(vm, code, test, &judging, output);
  spread(program, covered);
  return watch.result;
}

const Slice *coverage_slice(Arena *out, Vm *vm, const Code *code, const Test *test, RunSetup setup,
                            const Verdict *verdict) {
  const uint64_t most_steps = 50000;
  bool is_fault = verdict->kind == VERDICT_FAULTED && !verdict->differs;
  if (!is_fault && (!verdict->differs || verdict->steps > most_steps))
    return NULL;
  Criterion criterion = {.kind = is_fault ? SLICE_OF_FAULT : SLICE_OF_OUTPUT,
                         .offset = verdict->output_offset,
                         .with_potential = true};
  setup.input = test->input;
  setup.arguments = test->arguments;
  setup.steps = most_steps;
  setup.terse = true;
  Diag ignored;
  return trace_slice(out, vm, code, &setup, &criterion, &ignored);
}

double coverage_ochiai(double failing, double passing, double all_failing) {
  return failing > 0 ? failing / sqrt(all_failing * (failing + passing)) : 0;
}
