// A table of steps, and the state at one step.
#include "report/columns.h"

#include <inttypes.h>

enum { INPUT_REACH = 40, OUTPUT_REACH = 200, JSON_REACH = 64 << 10 };

static Span row_span(const StepRow *row) {
  if (row->kind == ROW_CALL)
    return row->function->span;
  return row->node ? trace_step_span(row->node) : (Span){0};
}

static bool is_generated(const Program *program, const Function *function) {
  return trace_is_generated(program->sources, function->span);
}

// ---- A table as text ----------------------------------------------------------------------------

static void add_phrase(GString *text, const char *verb, const char *object) {
  g_string_append_printf(text, "%s%s%s", text->len ? ", " : "", verb, object);
}

static const char *effect_of(Arena *out, const StepRow *row) {
  g_autoptr(GString) text = g_string_new(NULL);
  if (row->input.size)
    add_phrase(text, "reads ", columns_quote(out, row->input));
  // A declaration that sets nothing says so itself.
  for (const NamedValue *change = row->changes; change < row->changes + row->change_count; change++)
    if (!change->writer || change->writer->kind != NODE_DECLARE ||
        (change->writer->count && change->writer->children[0]))
      add_phrase(text, change->name, arena_printf(out, " = %s", change->value));
  if (row->output.size)
    add_phrase(text, "prints ", columns_quote(out, row->output));
  if (row->is_test)
    add_phrase(text, row->holds ? "true" : "false", "");
  if (row->result)
    add_phrase(text, "returns ", row->result);
  return arena_string(out, text->str);
}

static ColumnRow column_row(Arena *out, const Program *program, const StepRow *row, uint32_t base) {
  ColumnRow drawn = {.indent = row->depth - MIN(base, row->depth)};
  if (row->kind == ROW_FOLD || row->kind == ROW_GAP) {
    drawn.effect = arena_printf(out, "... %" PRIu64 " more %s", row->count,
                                row->kind == ROW_FOLD ? "passes of the loop"
                                : row->count == 1     ? "step to show"
                                                      : "steps to show");
    drawn.aside = arena_printf(out, "--from %" PRIu64 " --to %" PRIu64, row->step, row->last_step);
    return drawn;
  }
  drawn.step = row->step;
  drawn.span = row_span(row);
  drawn.code = row->kind == ROW_CALL ? arena_printf(out, "-> %s", row->function->name)
                                     : arena_printf(out, "%s%s", row->kind == ROW_STEP ? "" : "<- ",
                                                    columns_code(out, program, row->node));
  drawn.effect = effect_of(out, row);
  return drawn;
}

static void draw_ending(Report *report, const Ending *ending) {
  if (ending->fault)
    report_print(report, STYLE_PLAIN, "An error ends the run after ");
  else
    report_print(report, STYLE_PLAIN, "The run exits with status %d after ", ending->exit_status);
  report_count(report, ending->steps, "step");
  report_print(report, STYLE_PLAIN, "%s\n", ending->fault ? ":" : ".");
  if (ending->fault)
    report_diag(report, ending->fault);
}

void report_table(Report *report, const Program *program, const StepTable *table) {
  g_autoptr(Arena) arena = arena_new();
  ColumnRow *rows = ARENA_ARRAY(arena, ColumnRow, table->count);
  uint32_t base = UINT32_MAX;
  for (uint32_t i = 0; i < table->count; i++)
    if (table->rows[i].kind != ROW_GAP)
      base = MIN(base, table->rows[i].depth);
  for (uint32_t i = 0; i < table->count; i++) {
    rows[i] = column_row(arena, program, &table->rows[i], base);
    if (i && table->rows[i].step == table->rows[i - 1].step)
      rows[i].step = 0;
  }
  if (table->count)
    columns_draw(report, rows, table->count);
  else
    report_print(report, STYLE_PLAIN, "No step matches.\n");
  report_print(report, STYLE_PLAIN, "\n");
  draw_ending(report, table->ending);
}

// ---- A state as text ----------------------------------------------------------------------------

static void draw_cells(Report *report, const StateCell *cells, uint32_t count) {
  for (const StateCell *cell = cells; cell < cells + count; cell++) {
    report_print(report, STYLE_PLAIN, "  %s = ", cell->name);
    report_print(report, STYLE_STRONG, "%s", cell->text);
    report_print(report, STYLE_PLAIN, "\n");
  }
}

static void draw_place(Report *report, const Program *program, const StepState *state) {
  if (state->steps == state->ending->steps || !state->call_count) {
    draw_ending(report, state->ending);
    return;
  }
  g_autoptr(Arena) arena = arena_new();
  const Node *step = state->calls[state->call_count - 1].step;
  report_print(report, STYLE_PLAIN, "Just before step %" PRIu64 " of %" PRIu64 ", on ",
               state->steps + 1, state->ending->steps);
  report_line_name(report, trace_step_span(step));
  report_print(report, STYLE_PLAIN, ": %s\n", columns_code(arena, program, step));
}

static void draw_streams(Report *report, const StepState *state) {
  g_autoptr(Arena) arena = arena_new();
  if (state->ending->input.size) {
    Excerpt input = text_excerpt(state->ending->input, state->input_position, INPUT_REACH);
    report_print(report, STYLE_PLAIN, "\nInput read: %s%s\nInput left: %s%s\n",
                 input.is_cut_before ? "..." : "", columns_quote(arena, input.before),
                 columns_quote(arena, input.after), input.is_cut_after ? "..." : "");
  }
  if (state->output_position) {
    Excerpt output = text_excerpt(state->ending->output, state->output_position, OUTPUT_REACH);
    report_print(report, STYLE_PLAIN, "\nOutput so far: %s%s\n", output.is_cut_before ? "..." : "",
                 columns_quote(arena, output.before));
  }
}

void report_state(Report *report, const Program *program, const StepState *state) {
  draw_place(report, program, state);
  for (uint32_t i = state->call_count; i-- > 0;) {
    const CallState *call = &state->calls[i];
    if (!is_generated(program, call->function)) {
      report_print(report, STYLE_NOTE, "\n%s", call->function->name);
      report_print(report, STYLE_PLAIN, ", on ");
      report_line_name(report, trace_step_span(call->step));
      report_print(report, STYLE_PLAIN, "\n");
    } else if (call->variable_count) {
      report_print(report, STYLE_NOTE, "\nGiven by --call\n");
    }
    draw_cells(report, call->variables, call->variable_count);
  }
  if (state->depth > state->call_count)
    report_print(report, STYLE_FAINT, "\n... and %u more in progress\n",
                 state->depth - state->call_count);
  if (state->global_count)
    report_print(report, STYLE_NOTE, "\nGlobals\n");
  draw_cells(report, state->globals, state->global_count);
  if (state->block_count)
    report_print(report, STYLE_NOTE, "\nHeap\n");
  for (uint32_t i = 0; i < state->block_count; i++)
    draw_cells(report, &state->blocks[i].cell, 1);
  if (state->has_more_blocks)
    report_print(report, STYLE_FAINT, "  ... and more\n");
  draw_streams(report, state);
}

// ---- JSON ---------------------------------------------------------------------------------------

static json_t *ending_json(const Sources *sources, const Ending *ending) {
  return json_pack("{ss sI so* so*}", "status", ending->fault ? "faulted" : "exited", "steps",
                   (json_int_t)ending->steps, "exit_status",
                   ending->fault ? NULL : json_integer(ending->exit_status), "error",
                   ending->fault ? report_json_diag(sources, ending->fault) : NULL);
}

static json_t *row_json(const Program *program, const StepRow *row) {
  static const char *const kinds[] = {"step", "call", "resume", "fold", "gap"};
  json_t *object = json_pack("{ss sI}", "kind", kinds[row->kind], "step", (json_int_t)row->step);
  json_object_update_new(object, report_json_span(program->sources, row_span(row)));
  if (row->function)
    json_object_update_new(object,
                           json_pack("{so si}", "function", report_json_text(row->function->name),
                                     "depth", row->depth));
  if (row->kind == ROW_FOLD || row->kind == ROW_GAP) {
    json_object_update_new(object, json_pack("{sI sI}", "last_step", (json_int_t)row->last_step,
                                             "count", (json_int_t)row->count));
    return object;
  }
  json_t *changes = json_array();
  for (const NamedValue *change = row->changes; change < row->changes + row->change_count; change++)
    json_array_append_new(changes, json_pack("{so so}", "name", report_json_text(change->name),
                                             "value", report_json_text(change->value)));
  json_object_update_new(object,
                         json_pack("{so so* so* so* so*}", "changes", changes, "holds",
                                   row->is_test ? json_boolean(row->holds) : NULL, "result",
                                   row->result ? report_json_text(row->result) : NULL, "input",
                                   row->input.size ? report_json_bytes(row->input) : NULL, "output",
                                   row->output.size ? report_json_bytes(row->output) : NULL));
  return object;
}

json_t *report_json_table(const Program *program, const StepTable *table) {
  json_t *object = ending_json(program->sources, table->ending);
  json_t *rows = json_array();
  for (uint32_t i = 0; i < table->count; i++)
    json_array_append_new(rows, row_json(program, &table->rows[i]));
  json_object_set_new(object, "rows", rows);
  return object;
}

// JavaScript's numbers are too short for an address.
static json_t *address_json(uint64_t address) {
  return address ? json_sprintf("0x%" PRIx64, address) : NULL;
}

static json_t *cells_json(Arena *arena, const StateCell *cells, uint32_t count);

static json_t *cell_json(Arena *arena, const StateCell *cell) {
  static const char *const kinds[] = {
      [TYPE_VOID] = "void",        [TYPE_ARITHMETIC] = "number", [TYPE_POINTER] = "pointer",
      [TYPE_ARRAY] = "array",      [TYPE_STRUCT] = "struct",     [TYPE_UNION] = "union",
      [TYPE_FUNCTION] = "function"};
  const Type *type = cell->type;
  return json_pack(
      "{so* ss so so so* so* so* so* so* so*}", "name",
      cell->name ? report_json_text(cell->name) : NULL, "kind", kinds[type->kind], "type",
      report_json_text(type_spelling(arena, type)), "value", report_json_text(cell->text),
      "address", address_json(cell->address), "uninitialised", cell->is_unset ? json_true() : NULL,
      "target", address_json(cell->target), "dangling", cell->is_dangling ? json_true() : NULL,
      "length", type->kind == TYPE_ARRAY ? json_integer((json_int_t)type->length) : NULL, "parts",
      type->scalar ? NULL : cells_json(arena, cell->parts, cell->part_count));
}

static json_t *cells_json(Arena *arena, const StateCell *cells, uint32_t count) {
  json_t *array = json_array();
  for (uint32_t i = 0; i < count; i++)
    json_array_append_new(array, cell_json(arena, &cells[i]));
  return array;
}

static json_t *stack_json(Arena *arena, const Program *program, const StepState *state) {
  json_t *stack = json_array();
  for (const CallState *call = state->calls; call < state->calls + state->call_count; call++) {
    json_t *object = json_pack("{so}", "function", report_json_text(call->function->name));
    json_object_update_new(object, report_json_span(program->sources, trace_step_span(call->step)));
    json_object_set_new(object, "variables",
                        cells_json(arena, call->variables, call->variable_count));
    json_array_append_new(stack, object);
  }
  return stack;
}

static json_t *heap_json(Arena *arena, const Program *program, const StepState *state) {
  json_t *heap = json_array();
  for (const HeapBlock *block = state->blocks; block < state->blocks + state->block_count;
       block++) {
    json_t *object = cell_json(arena, &block->cell);
    json_object_set_new(object, "size", json_integer((json_int_t)block->size));
    json_object_set_new(object, "allocated",
                        report_json_span(program->sources, block->birth->span));
    json_array_append_new(heap, object);
  }
  return heap;
}

json_t *report_json_state(const Program *program, const StepState *state) {
  g_autoptr(Arena) arena = arena_new();
  json_t *object = ending_json(program->sources, state->ending);
  Excerpt output = text_excerpt(state->ending->output, state->output_position, JSON_REACH);
  json_object_update_new(
      object,
      json_pack("{sI si so so so sb sI sI so}", "step", (json_int_t)state->steps + 1, "depth",
                state->depth, "stack", stack_json(arena, program, state), "globals",
                cells_json(arena, state->globals, state->global_count), "heap",
                heap_json(arena, program, state), "more_blocks", state->has_more_blocks,
                "input_position", (json_int_t)state->input_position, "output_position",
                (json_int_t)state->output_position, "stdout", report_json_bytes(output.before)));
  return object;
}
