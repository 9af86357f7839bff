// The story of a test. Runs repeat exactly, so nothing is recorded: a second run finds the call
// that printed the first wrong byte, and a third the last write to the value that it showed.
#include "suite/suite.h"

enum { KEPT_PAST_DIFFERENCE = 4096 };
static const double most_tracing_seconds = 2;

typedef struct {
  Arena *out;
  Vm *vm;
  const Program *program;
  ByteOrigin *origin;
  size_t offset;  // of the wrong byte
  size_t printed; // bytes so far
  bool has_arrived;
  bool has_place;
  Place place;
} Tracer;

static void describe_argument(Tracer *tracer, const Node *argument) {
  const Node *core = argument;
  while (core->kind == NODE_CAST)
    core = core->children[0];
  if (core->kind == NODE_STRING || core->kind == NODE_INTEGER || core->kind == NODE_FLOATING)
    return;
  ByteOrigin *origin = tracer->origin;
  uint32_t frame = vm_frame_count(tracer->vm) - 1;
  origin->argument = tree_quote(tracer->out, tracer->program, argument);
  tracer->has_place =
      node_is_lvalue(core) && vm_evaluate_place(tracer->vm, frame, core, &tracer->place);
  Value value;
  if (tracer->has_place && core == argument)
    origin->value = vm_show_place(tracer->out, tracer->vm, &tracer->place);
  else if (vm_evaluate(tracer->vm, frame, argument, &value))
    origin->value = vm_show_value(tracer->out, tracer->vm, node_value_type(argument), value);
}

// Of a string, what matters is who set the wrong character, not the last one or the pointer.
static void narrow_to_character(Tracer *tracer, const Output *output) {
  const Type *type = node_value_type(output->argument);
  Value pointer;
  if (type->kind != TYPE_POINTER || type->target->size != 1 ||
      !vm_evaluate(tracer->vm, vm_frame_count(tracer->vm) - 1, output->argument, &pointer))
    return;
  size_t index = output->bytes.size - (tracer->printed - tracer->offset);
  Place place = {.type = type_of_scalar(SCALAR_U8),
                 .location = {.address = pointer.bits + index, .size = 1}};
  Value character;
  // Padding shifts the characters, and then this is not the one.
  if (vm_peek(tracer->vm, &place, &character) &&
      character.integer == (unsigned char)output->bytes.data[index]) {
    tracer->place = place;
    tracer->has_place = true;
  }
}

static bool count_output(void *context, const Output *output) {
  Tracer *tracer = context;
  if (!output->is_error)
    tracer->printed += output->bytes.size;
  tracer->has_arrived = tracer->printed > tracer->offset;
  return !tracer->has_arrived;
}

static bool find_printer(void *context, const Output *output) {
  Tracer *tracer = context;
  if (!output->is_error && output->bytes.size)
    tracer->origin->call = output->call;
  if (count_output(tracer, output))
    return true;
  if (output->argument)
    describe_argument(tracer, output->argument);
  // Nothing ever sets a literal's characters.
  if (tracer->origin->argument && (!output->literal || output->is_conversion))
    narrow_to_character(tracer, output);
  return false;
}

static bool overlaps(const Location *left, const Location *right) {
  if (left->variable || right->variable)
    return left->variable == right->variable && left->frame == right->frame;
  return left->address < right->address + right->size &&
         right->address < left->address + left->size;
}

static void note_write(void *context, const Node *node, const Location *location) {
  Tracer *tracer = context;
  if (overlaps(location, &tracer->place.location)) {
    tracer->origin->writer = node && node->span.file ? node : NULL;
    tracer->origin->was_passed = false;
  }
}

static void note_parameters(void *context, const Function *function) {
  Tracer *tracer = context;
  uint32_t frame = vm_frame_count(tracer->vm) - 1;
  for (uint32_t i = 0; i < function->parameter_count; i++) {
    Place place;
    if (vm_variable_place(tracer->vm, frame, function->variables[i], &place) &&
        overlaps(&place.location, &tracer->place.location)) {
      const Node *caller = frame ? vm_frame_step(tracer->vm, frame - 1) : NULL;
      tracer->origin->writer = caller && caller->span.file ? caller : NULL;
      tracer->origin->was_passed = true;
    }
  }
}

// Whether the run got as far as the wrong byte, or to its end.
static bool replay(Tracer *tracer, const Code *code, const RunSetup *setup, Observer observer) {
  tracer->printed = 0;
  observer.context = tracer;
  vm_start(tracer->vm, code, setup);
  return vm_run(tracer->vm, &observer) != RUN_FAULTED;
}

static void trace_origin(Arena *out, Vm *vm, const Code *code, RunSetup setup, Story *story) {
  if (!story->verdict.differs)
    return;
  ByteOrigin *origin = &story->origin;
  origin->ends_early = story->verdict.output_offset == story->output.size;
  if (deadline_passed(setup.deadline))
    return;
  setup.input = story->test->input;
  setup.more_input = NULL;
  setup.arguments = story->test->arguments;
  Tracer tracer = {.out = out,
                   .vm = vm,
                   .program = vm_code_program(code),
                   .origin = origin,
                   .offset = story->verdict.output_offset};
  if (!replay(&tracer, code, &setup, (Observer){.output = find_printer}))
    origin->call = NULL;
  Observer writes = {.output = count_output, .write = note_write, .enter = note_parameters};
  if (tracer.has_place && !replay(&tracer, code, &setup, writes))
    origin->writer = NULL;
}

static CompareMode find_accepting_mode(Comparison comparison, Bytes output, Bytes expected) {
  while (comparison.mode++ < COMPARE_WORDS) {
    Matcher matcher = {.comparison = comparison, .expected = expected};
    matcher_advance(&matcher, output, true);
    if (!matcher.differs)
      return comparison.mode;
  }
  return COMPARE_EXACT;
}

static Story judge_test(Arena *out, Vm *vm, const Code *code, const Test *test, Judging judging) {
  judging.stop_early = false;
  judging.setup.terse = false;
  g_autoptr(GString) output = g_string_new(NULL);
  Story story = {.test = test, .verdict = suite_judge(vm, code, test, &judging, output)};
  if (story.verdict.differs) {
    size_t kept = MIN(output->len, story.verdict.output_offset + KEPT_PAST_DIFFERENCE);
    story.output = bytes_copy(out, (Bytes){output->str, kept});
  }
  if (story.verdict.kind == VERDICT_WRONG_OUTPUT)
    story.accepted_by =
        find_accepting_mode(judging.comparison, (Bytes){output->str, output->len}, test->expected);
  if (story.verdict.kind == VERDICT_FAULTED)
    story.fault = arena_copy(out, vm_fault(vm), sizeof(Diag));
  return story;
}

// An origin is a courtesy, so it is not worth a long wait.
static void trace_origins(Arena *out, Vm *vm, const Code *code, RunSetup setup, Story *stories,
                          uint32_t count) {
  Deadline deadline;
  deadline_start(&deadline, most_tracing_seconds, setup.deadline);
  setup.deadline = &deadline;
  for (uint32_t i = 0; i < count; i++)
    trace_origin(out, vm, code, setup, &stories[i]);
}

const Story *suite_tell(Arena *out, Vm *vm, const Code *code, const Test *test,
                        const Judging *judging) {
  Story *story = ARENA_NEW(out, Story);
  *story = judge_test(out, vm, code, test, *judging);
  trace_origins(out, vm, code, judging->setup, story, 1);
  return story;
}

static bool is_unfinished(const Story *story) {
  return !story->test || (story->fault && story->fault->kind == DIAG_TIME_LIMIT);
}

const Results *suite_run(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                         const Judging *judging) {
  // A brief first round settles the quick tests; the slow ones then share nearly all that is left.
  static const double shares[] = {0.1, 0.9};
  Story *stories = ARENA_ARRAY(out, Story, suite->count);
  uint32_t unfinished = suite->count;
  for (size_t round = 0; round < G_N_ELEMENTS(shares); round++) {
    Deadline round_end;
    const Deadline *overall = judging->setup.deadline;
    deadline_start(&round_end, shares[round] * deadline_remaining(overall), overall);
    uint32_t waiting = unfinished;
    for (uint32_t i = 0; i < suite->count; i++) {
      if (!is_unfinished(&stories[i]))
        continue;
      Deadline turn;
      deadline_start(&turn, deadline_remaining(&round_end) / waiting--, overall);
      Judging timed = *judging;
      timed.setup.deadline = &turn;
      stories[i] = judge_test(out, vm, code, &suite->tests[i], timed);
      unfinished -= !is_unfinished(&stories[i]);
    }
  }
  trace_origins(out, vm, code, judging->setup, stories, suite->count);

  Results *results = ARENA_NEW(out, Results);
  *results = (Results){.suite = suite, .stories = stories};
  for (uint32_t i = 0; i < suite->count; i++)
    results->failed_count += stories[i].verdict.kind != VERDICT_PASSED;
  return results;
}
