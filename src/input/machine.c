// One run of a C program. The machine shows each read, so three things are faults of the input even
// if the program exits with 0: a conversion that stops on a byte it cannot take, a read past the
// end that the program does not look at, and a number that is left in the middle of its word.
//
// It cannot see a slip in a line that the program takes whole and converts itself, unless the run
// then fails.
#include "input/propose.h"

#include <string.h>

typedef struct {
  const Node *call; // NULL if there is none
  Want want;
  char directive[16];
  size_t offset;
} Read;

typedef struct {
  const Program *program;
  Vm *vm;
  Bytes input;
  bool *covered;
  bool has_read;
  Read fault;              // certain
  Read handled;            // a failed read whose result the program looked at
  Read unfinished;         // the last number read, while the rest of its word is unread
  const Node *filled_call; // the last to store a converted value, with where and when
  const Node *filled_argument;
  uint64_t filled_step;
  uint64_t steps_past_end;
  const Node *step; // the last to begin, with how much had been read by then
  size_t position_at_step;
} Watch;

static bool is_word_byte(Bytes input, size_t offset) {
  return offset < input.size && !g_ascii_isspace(input.data[offset]);
}

static Want number_wanted(Bytes directive) {
  if (directive.size < 2 || directive.data[0] != '%')
    return WANT_NOTHING;
  char letter = g_ascii_tolower(directive.data[directive.size - 1]);
  return strchr("diuox", letter) ? WANT_INTEGER : strchr("aefg", letter) ? WANT_REAL : WANT_NOTHING;
}

static bool is_result_used(const Program *program, const Node *call) {
  const Node *parent = tree_parent(program, call);
  while (parent->kind == NODE_CAST)
    parent = tree_parent(program, call = parent);
  if (parent->kind == NODE_BINARY && parent->operation == OPERATOR_COMMA)
    return parent->children[1] == call && is_result_used(program, parent);
  if (parent->kind == NODE_FOR)
    return parent->children[1] == call;
  return parent->kind != NODE_EVALUATE;
}

bool input_read_is_suspect(const Program *program, const Input *read, size_t input_size) {
  if (!read->failed || !read->call)
    return false;
  if (read->end < input_size)
    return number_wanted(read->directive) || read->directive.size == 1;
  return read->argument && !is_result_used(program, read->call);
}

static Read read_of(const Input *input, Want want, size_t offset) {
  Read read = {.call = input->call, .want = want, .offset = offset};
  if (input->directive.size)
    memcpy(read.directive, input->directive.data,
           MIN(input->directive.size, sizeof read.directive - 1));
  return read;
}

static void on_failed_read(Watch *watch, const Input *input) {
  Want number = number_wanted(input->directive);
  bool is_literal = input->directive.size == 1;
  bool is_used = is_result_used(watch->program, input->call);
  bool is_begun = watch->filled_call == input->call && watch->filled_step == vm_steps(watch->vm);
  bool has_ended = input->end == watch->input.size &&
                   !count_words(bytes_slice(watch->input, input->begin, input->end));
  // A mark that ends the format, as in "%d,", is optional: every value has been stored.
  if (is_literal && is_begun &&
      watch->filled_argument == input->call->children[input->call->count - 1])
    return;
  Read read;
  bool is_certain = !is_used || is_begun;
  if (has_ended) {
    read = read_of(input, WANT_MORE, input->end);
    // Waiting for a key, or for the end of the last line, is harmless.
    bool is_character = g_str_has_suffix(read.directive, "c") || strchr(read.directive, '[');
    is_certain &= is_literal || (input->argument && !is_character);
  } else if (number || is_literal) {
    bool took_part = input->end > input->begin && is_word_byte(watch->input, input->end - 1);
    read = read_of(input, is_literal ? WANT_LITERAL : number, input->end - took_part);
    // After `26` of `26,2` it is the first conversion that tells what was meant.
    if (number && watch->unfinished.call)
      read = watch->unfinished;
    is_certain = !is_used;
  } else {
    return;
  }
  if (is_certain)
    watch->fault = read;
  else if (!watch->handled.call || watch->handled.want == WANT_MORE ||
           watch->handled.offset < read.offset)
    watch->handled = read;
}

static void on_input(void *context, const Input *input) {
  Watch *watch = context;
  watch->has_read = true;
  if (watch->fault.call)
    return;
  if (input->failed) {
    on_failed_read(watch, input);
    return;
  }
  Want number = number_wanted(input->directive);
  // `%d%f` takes `3.5` as two numbers.
  if (number && watch->unfinished.call && watch->input.data[input->begin] == '.')
    watch->fault = watch->unfinished;
  if (input->end > input->begin)
    watch->unfinished.call = NULL;
  if (number && !has_digit(input->directive) && is_word_byte(watch->input, input->end))
    watch->unfinished = read_of(input, number, input->end);
  if (input->argument && input->directive.size) {
    watch->filled_call = input->call;
    watch->filled_step = vm_steps(watch->vm);
    watch->filled_argument = input->argument;
  }
}

// After a failed conversion many programs spin, so the run ends there. One that has only run out
// of input gets a little longer, to show whether it minds.
static bool on_step(void *context, const Node *step) {
  enum { GRACE_STEPS = 100000 };
  Watch *watch = context;
  watch->covered[step->id] = true;
  watch->step = step;
  watch->position_at_step = vm_input_position(watch->vm);
  if (watch->fault.call)
    return watch->fault.want == WANT_MORE && watch->steps_past_end++ < GRACE_STEPS;
  return true;
}

static void count_coverage(const Watch *watch, Outcome *outcome) {
  const Program *program = watch->program;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    const Node *step = node->kind == NODE_SWITCH  ? node->children[0]
                       : node_is_expression(node) ? NULL
                                                  : node_condition(node);
    if (node->kind == NODE_EVALUATE || (node->kind >= NODE_GOTO && node->kind <= NODE_RETURN))
      step = node;
    outcome->statements += step != NULL;
    outcome->covered += step && watch->covered[step->id];
  }
}

static void set_place(Arena *out, const Program *program, Span span, Outcome *outcome) {
  if (!span.file)
    return;
  const Sources *sources = program->sources;
  outcome->file = sources_file(sources, span.file)->path;
  outcome->line = sources_position(sources, span).line;
  outcome->source =
      bytes_copy(out, sources_text(sources, sources_line(sources, span.file, outcome->line))).data;
}

static void blame_read(Arena *out, const Watch *watch, const Read *read, Outcome *outcome) {
  enum { MOST_QUOTED = 40 };
  const Function *callee = node_callee(read->call);
  const char *name = callee ? callee->name : "a function";
  set_place(out, watch->program, read->call->span, outcome);
  outcome->want = read->want;
  outcome->offset = outcome->consumed = read->offset;
  outcome->action = read->directive[0] == '%'
                        ? arena_printf(out, "calls %s() with %s", name, read->directive)
                        : arena_printf(out, "calls %s()", name);
  if (read->want == WANT_LITERAL)
    outcome->text = bytes_copy(out, bytes_of(read->directive));
  if (read->want == WANT_MORE) {
    outcome->message = arena_printf(out, "%s() reads past the end of the input", name);
    return;
  }
  Range word = word_at(watch->input, read->offset);
  Bytes rest = bytes_slice(watch->input, MAX(word.begin, read->offset), word.end);
  rest.size = MIN(rest.size, MOST_QUOTED);
  outcome->message = arena_printf(out, "`%s` in %s() stops at `%.*s`", read->directive, name,
                                  BYTES_ARGUMENTS(rest));
}

// A program that tests its read may be waiting for a word such as `q` to end a list.
static bool is_sentinel(Arena *out, const Watch *watch, const Read *read) {
  Range word = word_at(watch->input, read->offset);
  Bytes text = range_text(watch->input, word);
  Reading readings[MOST_READINGS];
  if (has_digit(text) || count_words(bytes_slice(watch->input, word.end, watch->input.size)))
    return false;
  return !readings_of(out, text, WANT_REAL, 0, false, readings) || !*readings->numbers;
}

static const Read *find_bad_read(Arena *out, const Watch *watch, bool is_clean) {
  const Read *handled = &watch->handled;
  if (watch->fault.call && (watch->fault.want != WANT_MORE || !handled->call))
    return &watch->fault;
  // A program that went on to take the offending bytes has dealt with them.
  if (handled->call && handled->want != WANT_MORE &&
      vm_input_position(watch->vm) < word_at(watch->input, handled->offset).end &&
      !(is_clean && is_sentinel(out, watch, handled)))
    return handled;
  if (watch->fault.call)
    return &watch->fault;
  return watch->unfinished.call ? &watch->unfinished : NULL;
}

// A word that has just been read may have overrun an array of the failing statement.
static void find_room(const Watch *watch, Outcome *outcome) {
  const Node *step = watch->step;
  if (!step || step->kind == NODE_BLOCK || outcome->consumed <= watch->position_at_step)
    return;
  Range word = word_at(watch->input, outcome->consumed - 1);
  for (NodeId id = step->id; id <= step->last; id++) {
    const Node *node = watch->program->nodes[id];
    const Type *type = node->type;
    if (node->kind == NODE_STRING || !type || type->kind != TYPE_ARRAY || type->target->size != 1 ||
        type->length < 2 || type->length > word.end - word.begin)
      continue;
    outcome->room = MAX(outcome->room, type->length - 1);
    outcome->offset = word.begin;
  }
}

static void blame_ending(Arena *out, const Watch *watch, RunState state, Outcome *outcome) {
  outcome->want = WANT_UNKNOWN;
  if (state == RUN_EXITED) {
    outcome->message = arena_printf(out, "exit status %d", vm_exit_status(watch->vm) & 0xff);
  } else {
    const Diag *fault = vm_fault(watch->vm);
    outcome->message = arena_string(out, fault->message);
    outcome->timed_out = fault->kind == DIAG_TIME_LIMIT;
    if (outcome->timed_out)
      outcome->message = "still running when its time was up";
    else
      set_place(out, watch->program, fault->span, outcome);
    if (fault->kind == DIAG_DIVISION_BY_ZERO)
      outcome->want = WANT_NONZERO;
    else if (fault->kind == DIAG_OUT_OF_BOUNDS)
      find_room(watch, outcome);
    else if (diag_class(fault->kind) == DIAG_CLASS_UNSUPPORTED)
      outcome->want = WANT_OTHER_PROGRAM;
  }
  if (!watch->has_read && !outcome->timed_out)
    outcome->want = WANT_OTHER_PROGRAM;
}

RunSetup machine_setup(const InputQuery *query, Bytes input, const Deadline *deadline) {
  RunSetup setup = query->setup;
  setup.input = input;
  setup.more_input = NULL;
  setup.deadline = deadline;
  return setup;
}

Outcome machine_probe(Arena *out, Vm *vm, const InputQuery *query, Bytes input,
                      const Deadline *deadline) {
  const Program *program = vm_code_program(query->code);
  g_autofree bool *covered = g_new0(bool, program->node_count);
  Watch watch = {.program = program, .vm = vm, .input = input, .covered = covered};
  RunSetup setup = machine_setup(query, input, deadline);
  vm_start(vm, query->code, &setup);
  RunState state = vm_run(vm, &(Observer){.context = &watch, .step = on_step, .input = on_input});
  Outcome outcome = {.offset = UNKNOWN, .consumed = MIN(vm_input_position(vm), input.size)};
  count_coverage(&watch, &outcome);
  bool is_clean = state == RUN_EXITED && !(vm_exit_status(vm) & 0xff);
  const Read *read = find_bad_read(out, &watch, is_clean);
  if (read) {
    blame_read(out, &watch, read, &outcome);
    outcome.is_tolerated = is_clean && read->want == WANT_MORE;
  } else if (!is_clean) {
    blame_ending(out, &watch, state, &outcome);
    outcome.met_end = watch.handled.call && watch.handled.want == WANT_MORE;
  }
  return outcome;
}
