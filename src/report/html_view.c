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
  return run;
}

// ---- What changed -------------------------------------------------------------------------------

static bool agree(const json_t *left, const json_t *right, const char *field) {
  const json_t *one = json_object_get(left, field);
  const json_t *other = json_object_get(right, field);
  return one == other || json_equal(one, other);
}

// `old` is NULL for a cell that is new.
static void mark_cell(json_t *cell, const json_t *old) {
  const json_t *parts = json_object_get(cell, "parts");
  for (size_t index = 0; index < json_array_size(parts); index++)
    mark_cell(json_array_get(parts, index), json_array_get(json_object_get(old, "parts"), index));
  bool is_same = old ? agree(cell, old, "target") &&
                           (json_object_get(cell, "target") || agree(cell, old, "value"))
                     : json_object_get(cell, "uninitialised") != NULL;
  if (!parts && !is_same)
    json_object_set_new(cell, "changed", json_true());
}

static const char *name_of(const json_t *cell) {
  return json_string_value(json_object_get(cell, "name"));
}

// Of several variables of one name only the innermost is in a state, so names tell cells apart.
static void mark_cells(const json_t *cells, const json_t *old_cells) {
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t index = 0; index < json_array_size(old_cells); index++) {
    json_t *old = json_array_get(old_cells, index);
    g_hash_table_insert(by_name, (void *)name_of(old), old);
  }
  for (size_t index = 0; index < json_array_size(cells); index++) {
    json_t *cell = json_array_get(cells, index);
    mark_cell(cell, g_hash_table_lookup(by_name, name_of(cell)));
  }
}

static void mark_changes(const json_t *view, const StepState *state, const json_t *old_view,
                         const StepState *old) {
  const json_t *stack = json_object_get(view, "stack");
  const json_t *old_stack = json_object_get(old_view, "stack");
  for (uint32_t index = 0; index < state->call_count; index++) {
    uint32_t frame = state->depth - state->call_count + index;
    const json_t *call = json_array_get(stack, index);
    const json_t *old_call = json_array_get(old_stack, frame - (old->depth - old->call_count));
    bool is_same_call = old_call && agree(call, old_call, "function");
    if (old_call || frame >= old->depth)
      mark_cells(json_object_get(call, "variables"),
                 is_same_call ? json_object_get(old_call, "variables") : NULL);
  }
  mark_cells(json_object_get(view, "globals"), json_object_get(old_view, "globals"));
  mark_cells(json_object_get(view, "heap"), json_object_get(old_view, "heap"));
}

json_t *html_json_view(const Program *program, Recording *recording, uint64_t steps, uint64_t since,
                       uint32_t most) {
  g_autoptr(Arena) arena = arena_new();
  const StepState *old = trace_state(arena, recording, since, most);
  const StepState *state = trace_state(arena, recording, steps, most);
  json_auto_t *old_view = report_json_state(program, old);
  json_t *view = report_json_state(program, state);
  json_object_del(view, "stdout"); // the page has it from the run
  mark_changes(view, state, old_view, old);
  Diag ignored;
  Narrowing last = {.from = steps, .to = steps, .most_steps = 1};
  const StepTable *table = steps ? trace_table(arena, recording, &last, &ignored) : NULL;
  json_auto_t *rows = table ? report_json_table(program, table) : json_pack("{s[]}", "rows");
  json_object_set(view, "last", json_object_get(rows, "rows"));
  return view;
}
