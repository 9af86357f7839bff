// A recording is the input and some snapshots: the machine is deterministic, so a seek restores the
// snapshot before its step and runs on. When they outgrow their budget, every other one goes.
#include "trace/recording.h"

enum {
  FIRST_INTERVAL = 1 << 16,
  MOST_CHECKPOINTS = 4096,
  BUDGET = 96 << 20,
  // A snapshot that copies much is followed by a long interval, or copying would outweigh running.
  BYTES_PER_STEP = 8,
};

typedef struct {
  uint64_t steps;
  Snapshot *snapshot;
} Checkpoint;

typedef struct {
  const RunSetup *given;
  Bytes input;
} Taping;

static bool keep_output(void *context, const Output *output) {
  if (!output->is_error)
    g_string_append_len(context, output->bytes.data, (gssize)output->bytes.size);
  return true;
}

static bool keep_input(void *context, Bytes *input) {
  Taping *taping = context;
  bool has_more = taping->given->more_input(taping->given->input_context, input);
  taping->input = *input;
  return has_more;
}

static Checkpoint *checkpoint_at(const Recording *recording, guint index) {
  return &g_array_index(recording->checkpoints, Checkpoint, index);
}

static uint64_t size_of(const Recording *recording, guint index) {
  return vm_snapshot_size(checkpoint_at(recording, index)->snapshot,
                          index ? checkpoint_at(recording, index - 1)->snapshot : NULL);
}

// Returns the size of those that are left.
static uint64_t thin_out(Recording *recording) {
  guint kept = 0;
  uint64_t size = 0;
  for (guint index = 0; index < recording->checkpoints->len; index++) {
    if (index % 2) {
      vm_snapshot_free(checkpoint_at(recording, index)->snapshot);
      continue;
    }
    *checkpoint_at(recording, kept) = *checkpoint_at(recording, index);
    size += size_of(recording, kept++);
  }
  g_array_set_size(recording->checkpoints, kept);
  recording->interval = MAX(recording->interval, vm_steps(recording->vm) / kept);
  return size;
}

static RunState run_with_checkpoints(Recording *recording) {
  Vm *vm = recording->vm;
  GArray *checkpoints = recording->checkpoints;
  Observer observer = {.context = recording->output, .output = keep_output};
  uint64_t size = 0;
  uint64_t next = recording->interval;
  RunState state;
  while ((state = vm_run_until(vm, &observer, next)) == RUN_PAUSED) {
    Checkpoint checkpoint = {next, vm_snapshot(vm)};
    g_array_append_val(checkpoints, checkpoint);
    uint64_t added = size_of(recording, checkpoints->len - 1);
    size += added;
    // The budget is on top of one copy of the program's memory, which no recording can do without.
    if (checkpoints->len == MOST_CHECKPOINTS ||
        (size > BUDGET && size > BUDGET + vm_snapshot_size(checkpoint.snapshot, NULL)))
      size = thin_out(recording);
    next += MAX(recording->interval, added / BYTES_PER_STEP);
  }
  return state;
}

Recording *trace_record(Vm *vm, const Code *code, const RunSetup *setup) {
  Recording *recording = g_new(Recording, 1);
  *recording = (Recording){.vm = vm,
                           .code = code,
                           .program = vm_code_program(code),
                           .setup = *setup,
                           .checkpoints = g_array_new(false, false, sizeof(Checkpoint)),
                           .interval = FIRST_INTERVAL,
                           .output = g_string_new(NULL)};
  Taping taping = {setup, setup->input};
  RunSetup live = *setup;
  live.more_input = setup->more_input ? keep_input : NULL;
  live.input_context = &taping;
  vm_start(vm, code, &live);
  bool has_faulted = run_with_checkpoints(recording) == RUN_FAULTED;
  recording->fault = *vm_fault(vm);
  recording->input = g_string_new_len(taping.input.data, (gssize)taping.input.size);
  recording->ending = (Ending){.steps = vm_steps(vm),
                               .fault = has_faulted ? &recording->fault : NULL,
                               .exit_status = vm_exit_status(vm) & 0xff,
                               .input = {recording->input->str, recording->input->len},
                               .output = {recording->output->str, recording->output->len}};
  recording->setup.input = recording->ending.input;
  recording->setup.more_input = NULL;
  recording->setup.deadline = NULL;
  return recording;
}

void trace_recording_free(Recording *recording) {
  if (!recording)
    return;
  for (guint index = 0; index < recording->checkpoints->len; index++)
    vm_snapshot_free(checkpoint_at(recording, index)->snapshot);
  g_array_unref(recording->checkpoints);
  g_string_free(recording->input, true);
  g_string_free(recording->output, true);
  g_free(recording);
}

const Ending *trace_ending(const Recording *recording) {
  return &recording->ending;
}

static const Checkpoint *checkpoint_before(const Recording *recording, uint64_t steps) {
  guint count = recording->checkpoints->len;
  while (count && checkpoint_at(recording, count - 1)->steps > steps)
    count--;
  return count ? checkpoint_at(recording, count - 1) : NULL;
}

void trace_seek(Recording *recording, uint64_t steps) {
  steps = MIN(steps, recording->ending.steps);
  const Checkpoint *checkpoint = checkpoint_before(recording, steps);
  if (!checkpoint)
    vm_start(recording->vm, recording->code, &recording->setup);
  else if (!vm_restore(recording->vm, checkpoint->snapshot, recording->code, &recording->setup))
    g_assert_not_reached(); // only other code can fail to fit
  vm_run_until(recording->vm, NULL, steps);
}

void recording_advance(Recording *recording, uint64_t steps) {
  const Checkpoint *checkpoint = checkpoint_before(recording, steps);
  uint64_t now = vm_steps(recording->vm);
  if (now > steps || (checkpoint && checkpoint->steps > now))
    trace_seek(recording, steps);
  else
    vm_run_until(recording->vm, NULL, steps);
}
