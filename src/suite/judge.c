// One run against one test.
#include "suite/suite.h"

typedef struct {
  Observer inner; // the caller's
  Matcher matcher;
  GString *output;
  bool compares;
  bool stops_early;
} Judge;

static bool take_output(void *context, const Output *output) {
  Judge *judge = context;
  if (judge->inner.output && !judge->inner.output(judge->inner.context, output))
    return false;
  if (output->is_error)
    return true;
  GString *text = judge->output;
  if (output->bytes.size == 1)
    g_string_append_c(text, output->bytes.data[0]);
  else
    g_string_append_len(text, output->bytes.data, (gssize)output->bytes.size);
  if (judge->compares)
    matcher_advance(&judge->matcher, (Bytes){text->str, text->len}, false);
  return !(judge->matcher.differs && judge->stops_early);
}

// An observer has one context, and the judge's takes that place. These hand the caller its own.
#define INNER(callback, ...) \
  ((Judge *)context)->inner.callback(((Judge *)context)->inner.context, __VA_ARGS__)

static bool forward_step(void *context, const Node *step) {
  return INNER(step, step);
}
static void forward_read(void *context, const Node *node, const Location *location) {
  INNER(read, node, location);
}
static void forward_write(void *context, const Node *node, const Location *location) {
  INNER(write, node, location);
}
static void forward_branch(void *context, const Node *condition, bool holds) {
  INNER(branch, condition, holds);
}
static void forward_enter(void *context, const Function *function) {
  INNER(enter, function);
}
static void forward_leave(void *context, const Function *function, Value result) {
  INNER(leave, function, result);
}
static void forward_probe(void *context, const Node *probe, Value *value) {
  INNER(probe, probe, value);
}
static void forward_input(void *context, const Input *input) {
  INNER(input, input);
}
static bool forward_fault(void *context, const Diag *fault) {
  return INNER(fault, fault);
}

static Observer judge_observer(Judge *judge) {
#define FORWARD(callback) .callback = judge->inner.callback ? forward_##callback : NULL
  return (Observer){.context = judge,
                    .output = take_output,
                    FORWARD(step),
                    FORWARD(read),
                    FORWARD(write),
                    FORWARD(branch),
                    FORWARD(enter),
                    FORWARD(leave),
                    FORWARD(probe),
                    FORWARD(input),
                    FORWARD(fault)};
#undef FORWARD
}

static VerdictKind verdict_kind(const Verdict *verdict, RunState state, const Test *test) {
  if (state == RUN_FAULTED)
    return VERDICT_FAULTED;
  if (verdict->differs || state != RUN_EXITED)
    return VERDICT_WRONG_OUTPUT;
  return test->has_status && verdict->status != test->status ? VERDICT_WRONG_STATUS
                                                             : VERDICT_PASSED;
}

Verdict suite_judge(Vm *vm, const Code *code, const Test *test, const Judging *judging,
                    GString *output) {
  if (!judging->resumes)
    g_string_truncate(output, 0);
  Judge judge = {.inner = judging->observer ? *judging->observer : (Observer){0},
                 .matcher = {.comparison = judging->comparison, .expected = test->expected},
                 .output = output,
                 .compares = test->has_expected,
                 .stops_early = judging->stop_early};
  RunSetup setup = judging->setup;
  setup.input = test->input;
  setup.more_input = NULL;
  setup.arguments = test->arguments;
  Observer observer = judge_observer(&judge);
  if (!judging->resumes)
    vm_start(vm, code, &setup);
  else if (judge.compares)
    matcher_advance(&judge.matcher, (Bytes){output->str, output->len}, false);
  RunState state = vm_run_until(vm, &observer, judging->until ? judging->until : UINT64_MAX);

  if (state == RUN_EXITED && judge.compares)
    matcher_advance(&judge.matcher, (Bytes){output->str, output->len}, true);
  Verdict verdict = {.steps = vm_steps(vm),
                     .status = state == RUN_EXITED ? vm_exit_status(vm) & 0xff : 0,
                     .differs = judge.matcher.differs,
                     .output_offset = judge.matcher.output_matched,
                     .expected_offset = judge.matcher.expected_matched};
  verdict.kind = verdict_kind(&verdict, state, test);
  return verdict;
}
