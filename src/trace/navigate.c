// Nothing is stored for each step: a move replays the run and watches for its stop. Backwards, it
// replays ever longer stretches, so that it costs about as much as the distance that it goes.
#include "trace/navigate.h"

#include "trace/recording.h"

enum { FIRST_STRETCH = 1024 };
#define NOWHERE UINT64_MAX

typedef struct {
  const Recording *recording;
  const Stops *stops;
  bool wants_first;
  uint64_t found;
} Scan;

static bool is_stop(const Scan *scan, const Node *step) {
  if (vm_frame_count(scan->recording->vm) <= scan->stops->depth)
    return true;
  Span place = trace_step_span(step);
  place.end = place.begin;
  for (uint32_t index = 0; index < scan->stops->breakpoint_count; index++)
    if (span_contains(scan->stops->breakpoints[index].span, place))
      return true;
  return false;
}

static bool look_for_stop(void *context, const Node *step) {
  Scan *scan = context;
  if (!is_stop(scan, step) || !trace_step_is_shown(scan->recording->program, step))
    return true;
  scan->found = vm_steps(scan->recording->vm);
  return !scan->wants_first;
}

static uint64_t scan_between(Scan scan, Recording *recording, uint64_t begin, uint64_t end) {
  if (begin >= end)
    return NOWHERE;
  scan.recording = recording;
  scan.found = NOWHERE;
  trace_seek(recording, begin);
  Vm *vm = recording->vm;
  // An observer is not told of the step at which the machine is paused.
  if (!vm_frame_count(vm) || look_for_stop(&scan, vm_frame_step(vm, vm_frame_count(vm) - 1)))
    vm_run_until(vm, &(Observer){.context = &scan, .step = look_for_stop}, end);
  return scan.found;
}

uint64_t trace_next_stop(Recording *recording, uint64_t steps, const Stops *stops) {
  uint64_t end = recording->ending.steps;
  uint64_t found = scan_between((Scan){.stops = stops, .wants_first = true}, recording, steps, end);
  return MIN(found, end);
}

uint64_t trace_previous_stop(Recording *recording, uint64_t steps, const Stops *stops) {
  uint64_t end = MIN(steps, recording->ending.steps);
  for (uint64_t stretch = FIRST_STRETCH; end; stretch *= 4) {
    uint64_t begin = end - MIN(stretch, end);
    uint64_t found = scan_between((Scan){.stops = stops}, recording, begin, end);
    if (found != NOWHERE)
      return found;
    end = begin;
  }
  return trace_next_stop(recording, 0, &(Stops){.depth = UINT32_MAX});
}

uint64_t trace_after_output(Recording *recording, uint64_t offset) {
  uint64_t low = 0;
  uint64_t high = recording->ending.steps;
  while (low < high) {
    uint64_t middle = low + (high - low) / 2;
    trace_seek(recording, middle);
    if (vm_output_position(recording->vm) > offset)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

// ---- Visits -------------------------------------------------------------------------------------

typedef struct {
  Visits visits;
  Moment *moment; // whose frame is known
} Counting;

static bool count_step(void *context, const Node *step) {
  Counting *counting = context;
  const Vm *vm = counting->visits.vm;
  Moment *moment = counting->moment;
  if (trace_visits_step(&counting->visits, step) && vm_frame_count(vm) == moment->frame + 1)
    *moment = (Moment){counting->visits.count, vm_steps(vm), moment->frame, step};
  return true;
}

static void count_entry(void *context, const Function *function G_GNUC_UNUSED) {
  trace_visits_enter(&((Counting *)context)->visits);
}

static void count_exit(void *context, const Function *function G_GNUC_UNUSED,
                       Value result G_GNUC_UNUSED) {
  trace_visits_leave(&((Counting *)context)->visits);
}

bool trace_visit_of(Recording *recording, uint64_t steps, Line *line, Moment *moment) {
  Vm *vm = recording->vm;
  const Program *program = recording->program;
  trace_seek(recording, steps);
  if (steps >= recording->ending.steps || !vm_frame_count(vm))
    return false;
  *moment = (Moment){.frame = vm_frame_count(vm) - 1};
  Span span = trace_step_span(vm_frame_step(vm, moment->frame));
  Diag ignored;
  if (!span.file || !trace_line_at(program, span.file,
                                   sources_position(program->sources, span).line, line, &ignored))
    return false;
  Counting counting = {{.program = program, .vm = vm, .line = *line}, moment};
  Observer observer = {
      .context = &counting, .step = count_step, .enter = count_entry, .leave = count_exit};
  vm_start(vm, recording->code, &recording->setup);
  vm_run_until(vm, &observer, steps + 1);
  return moment->visit > 0;
}

// ---- The outline --------------------------------------------------------------------------------

typedef struct {
  const Vm *vm;
  Outline outline;
} Outlining;

static void note_read(void *context, const Input *input) {
  Outlining *outlining = context;
  Outline *outline = &outlining->outline;
  if (input->failed && outline->read_count < OUTLINE_MOST_READS)
    outline->reads[outline->read_count++] =
        (FailedRead){vm_steps(outlining->vm), input->call, input->end};
}

static bool note_error_output(void *context, const Output *output) {
  Outlining *outlining = context;
  Outline *outline = &outlining->outline;
  size_t room = output->is_error ? OUTLINE_MOST_ERRORS - outline->error_size : 0;
  for (size_t at = 0; at < MIN(output->bytes.size, room); at++) {
    outline->errors[outline->error_size] = output->bytes.data[at];
    outline->error_steps[outline->error_size++] = vm_steps(outlining->vm);
  }
  return true;
}

Outline trace_outline(Recording *recording) {
  uint64_t steps = recording->ending.steps;
  uint32_t count = (uint32_t)MIN(steps, OUTLINE_SAMPLES);
  Outlining outlining = {recording->vm, {.sample_count = count}};
  Observer observer = {.context = &outlining, .input = note_read, .output = note_error_output};
  trace_seek(recording, 0);
  for (uint32_t sample = 0; sample < count; sample++) {
    outlining.outline.depths[sample] = vm_frame_count(recording->vm);
    vm_run_until(recording->vm, &observer, steps * (sample + 1) / count);
  }
  return outlining.outline;
}
