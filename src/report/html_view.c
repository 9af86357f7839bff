// A run and its states, as the page draws them.
#include "report/html.h"

enum { MOST_STREAM_SIZE = 4 << 20 };

json_t *html_json_files(const Sources *sources) {
  json_t *files = json_array();
  for (uint32_t number = 1; number <= sources_count(sources); number++) {
    const SourceFile *file = sources_file(sources, number);
    if (!trace_is_generated(sources, (Span){.file = number}))
      json_array_append_new(files, json_pack("{so so}", "path", report_json_text(file->path),
                                             "text", report_json_bytes(file->text)));
  }
  return files;
}

static json_t *failed_reads_json(const Sources *sources, const Outline *outline) {
  json_t *reads = json_array();
  for (const FailedRead *read = outline->reads; read < outline->reads + outline->read_count;
       read++) {
    json_t *object =
        json_pack("{sI sI}", "step", (json_int_t)read->step, "offset", (json_int_t)read->position);
    json_object_update_new(object, report_json_span(sources, read->call->span));
    json_array_append_new(reads, object);
  }
  return reads;
}

static json_t *error_output_json(const Outline *outline) {
  json_t *writes = json_array();
  for (uint32_t begin = 0, end = 0; begin < outline->error_size; begin = end) {
    uint64_t step = outline->error_steps[begin];
    while (end < outline->error_size && outline->error_steps[end] == step)
      end++;
    json_t *text = report_json_bytes((Bytes){outline->errors + begin, end - begin});
    json_array_append_new(writes, json_pack("{sI so}", "step", (json_int_t)step, "text", text));
  }
  return writes;
}

json_t *html_json_run(const Program *program, Recording *recording) {
  const Ending *ending = trace_ending(recording);
  Outline outline = trace_outline(recording);
  json_t *depths = json_array();
  for (uint32_t sample = 0; sample < outline.sample_count; sample++)
    json_array_append_new(depths, json_integer(outline.depths[sample]));
  Bytes output = bytes_slice(ending->output, 0, MIN(ending->output.size, MOST_STREAM_SIZE));
  uint64_t first = trace_next_stop(recording, 0, &(Stops){.depth = UINT32_MAX}) + 1;
  json_t *run = report_json_table(program, &(StepTable){.ending = ending});
  json_object_del(run, "rows");
  json_object_update_new(run, json_pack("{sI so so so}", "first_step", (json_int_t)first, "stdout",
                                        report_json_bytes(output), "depths", depths, "failed_reads",
                                        failed_reads_json(program->sources, &outline)));
  json_object_set_new(run, "error_output", error_output_json(&outline));
  return run;
}

// ---- What changed -------------------------------------------------------------------------------

// `old` is NULL for a cell that is new.
static void mark_cell(json_t *json, const StateCell *cell, const StateCell *old) {
  const json_t *parts = json_object_get(json, "parts");
  for (uint32_t index = 0; index < cell->part_count; index++)
    mark_cell(json_array_get(parts, index), &cell->parts[index],
              old && index < old->part_count ? &old->parts[index] : NULL);
  // A pointer's text may show what it points at, which is no change of the pointer.
  bool is_same =
      old ? cell->target == old->target && (cell->target || g_str_equal(cell->text, old->text))
          : cell->is_unset;
  if (!parts && !is_same)
    json_object_set_new(json, "changed", json_true());
}

// Of several variables of one name only the innermost is in a state, so names tell them apart.
static void mark_variables(const json_t *json, const StateCell *cells, uint32_t count,
                           const StateCell *old_cells, uint32_t old_count) {
  for (uint32_t index = 0; index < count; index++) {
    const StateCell *old = NULL;
    for (uint32_t other = 0; other < old_count && !old; other++)
      if (g_str_equal(old_cells[other].name, cells[index].name) &&
          old_cells[other].address == cells[index].address)
        old = &old_cells[other];
    mark_cell(json_array_get(json, index), &cells[index], old);
  }
}

static void mark_calls(const json_t *stack, const StepState *state, const StepState *old) {
  uint32_t old_first = old->depth - old->call_count;
  for (uint32_t index = 0; index < state->call_count; index++) {
    uint32_t frame = state->depth - state->call_count + index;
    if (frame < old_first)
      continue;
    const CallState *call = &state->calls[index];
    CallState before = frame < old->depth ? old->calls[frame - old_first] : (CallState){0};
    mark_variables(json_object_get(json_array_get(stack, index), "variables"), call->variables,
                   call->variable_count, before.variables,
                   before.function == call->function ? before.variable_count : 0);
  }
}

static void mark_blocks(const json_t *heap, const StepState *state, const StepState *old) {
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (const HeapBlock *block = old->blocks; block < old->blocks + old->block_count; block++)
    g_hash_table_insert(by_name, (void *)block->cell.name, (void *)&block->cell);
  for (uint32_t index = 0; index < state->block_count; index++) {
    const StateCell *cell = &state->blocks[index].cell;
    mark_cell(json_array_get(heap, index), cell, g_hash_table_lookup(by_name, cell->name));
  }
}

json_t *html_json_view(const Program *program, Recording *recording, uint64_t steps, uint64_t since,
                       const Extent *extent) {
  g_autoptr(Arena) arena = arena_new();
  const StepState *old = trace_state_within(arena, recording, since, extent);
  const StepState *state = trace_state_within(arena, recording, steps, extent);
  json_t *view = report_json_state(program, state);
  json_object_del(view, "stdout"); // the page has it from the run
  mark_calls(json_object_get(view, "stack"), state, old);
  mark_variables(json_object_get(view, "globals"), state->globals, state->global_count,
                 old->globals, old->global_count);
  mark_blocks(json_object_get(view, "heap"), state, old);
  Diag ignored;
  Narrowing last = {.from = steps, .to = steps, .most_steps = 1};
  const StepTable *table = steps ? trace_table(arena, recording, &last, &ignored) : NULL;
  json_auto_t *rows = table ? report_json_table(program, table) : json_pack("{s[]}", "rows");
  json_object_set(view, "last", json_object_get(rows, "rows"));
  return view;
}
