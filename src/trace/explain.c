// A slice as a short story: its nearest events in order of time, with the values that they made.
#include "trace/recording.h"

#include <stdlib.h>

enum { MOST_FOR_A_NODE = 3, MOST_INPUT = 200 };

static int earliest_first(const void *left, const void *right) {
  const Event *first = ((const Reason *)left)->event;
  const Event *second = ((const Reason *)right)->event;
  if (first->step != second->step)
    return first->step < second->step ? -1 : 1;
  return (first->order > second->order) - (first->order < second->order);
}

static bool covers(const Location *whole, const Location *part) {
  return whole->variable == part->variable && whole->frame == part->frame &&
         whole->address <= part->address &&
         (whole->variable || part->address < whole->address + whole->size);
}

static void describe_from(const GArray *rows, Reason *reason) {
  const Event *event = reason->event;
  for (guint index = 0; index < rows->len; index++) {
    const StepRow *row = &g_array_index(rows, StepRow, index);
    if (event->kind == EVENT_RETURN && row->depth == event->location.frame && row->result)
      reason->value = row->result;
    for (uint32_t part = 0; part < row->change_count; part++) {
      const NamedValue *change = &row->changes[part];
      if (change->writer == (event->kind == EVENT_ARGUMENT ? NULL : event->node) &&
          covers(&change->location, &event->location)) {
        reason->name = change->name;
        reason->value = change->value;
      }
    }
  }
}

// A whole array would hide the one element that matters.
static void describe_part(Arena *out, const Vm *vm, const Type *type, Reason *reason) {
  const Location *location = &reason->event->location;
  while (type->kind == TYPE_ARRAY && type->size > location->size)
    type = type->target;
  ObjectView object;
  if (type->size != location->size || !vm_object(vm, location->address, &object) || !object.is_live)
    return;
  reason->name = vm_name_address(out, vm, location->address, location->size);
  reason->value = vm_show_place(out, vm, &(Place){.type = type, .location = *location});
}

static void describe(Arena *out, Recording *recording, Reason *reason) {
  const Event *event = reason->event;
  const Location *location = &event->location;
  const Variable *declared = event->node->kind == NODE_DECLARE ? event->node->variable : NULL;
  if (event->kind == EVENT_INPUT) {
    reason->input = bytes_slice(recording->ending.input, location->address,
                                location->address + MIN(location->size, MOST_INPUT));
  } else if (event->kind == EVENT_WRITE && declared && declared->is_static) {
    Place place;
    trace_seek(recording, 0);
    vm_variable_place(recording->vm, 0, declared, &place);
    reason->name = declared->name;
    reason->value = vm_show_place(out, recording->vm, &place);
  } else if (event->kind != EVENT_BRANCH && event->kind != EVENT_CRITERION) {
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(StepRow));
    table_describe_step(out, recording, event->step, rows);
    describe_from(rows, reason);
  }
  if (event->kind == EVENT_WRITE && declared && !location->variable)
    describe_part(out, recording->vm, declared->type, reason);
}

// A call is told by its arguments and its result.
static uint32_t choose_reasons(const Program *program, const Slice *slice, uint32_t most,
                               Reason *reasons, uint32_t *omitted) {
  g_autofree uint32_t *times = g_new0(uint32_t, 2 * (size_t)program->node_count);
  uint32_t count = 0;
  for (uint32_t index = 0; index < slice->count; index++) {
    const Event *event = &slice->events[index];
    if (event->kind == EVENT_CALL)
      continue;
    uint32_t *seen = &times[2 * event->node->id + (event->kind == EVENT_INPUT)];
    *seen += index > 0;
    if (*seen <= MOST_FOR_A_NODE && count <= most)
      reasons[count++].event = event;
    else
      ++*omitted;
  }
  for (uint32_t index = 1; index < count; index++) {
    const Event *event = reasons[index].event;
    reasons[index].times = times[2 * event->node->id + (event->kind == EVENT_INPUT)];
  }
  return count;
}

static void link_reasons(Arena *out, const Slice *slice, Reason *reasons, uint32_t count) {
  g_autofree uint32_t *places = g_new0(uint32_t, slice->count); // 1 + its index
  for (uint32_t index = 0; index < count; index++)
    places[reasons[index].event - slice->events] = index + 1;
  for (Reason *reason = reasons; reason < reasons + count; reason++) {
    Cause *causes = ARENA_ARRAY(out, Cause, reason->event->cause_count);
    for (uint32_t index = 0; index < reason->event->cause_count; index++) {
      Cause cause = reason->event->causes[index];
      const Event *event = &slice->events[cause.event];
      while (event->kind == EVENT_CALL && event->cause_count && !event->is_merged)
        event = &slice->events[event->causes[0].event];
      if (places[event - slice->events])
        causes[reason->cause_count++] = (Cause){places[event - slice->events] - 1, cause.kind};
    }
    reason->causes = causes;
  }
}

static void collect_lines(Arena *out, const Program *program, const Slice *slice,
                          Explanation *explanation) {
  const Sources *sources = program->sources;
  g_autofree bool *is_in = g_new0(bool, program->node_count);
  for (uint32_t index = 1; index < slice->count; index++)
    is_in[slice->events[index].node->id] = true;
  g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Span));
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    uint32_t count = sources_file(sources, file)->line_count;
    g_autofree bool *has_line = g_new0(bool, count + 1);
    for (NodeId id = 1; id < program->node_count; id++)
      if (is_in[id] && program->nodes[id]->span.file == file)
        has_line[sources_position(sources, trace_step_span(program->nodes[id])).line] = true;
    for (uint32_t number = 1; number <= count; number++) {
      Span line = sources_line(sources, file, number);
      if (has_line[number] && !trace_is_generated(sources, line))
        g_array_append_val(lines, line);
    }
  }
  explanation->line_count = lines->len;
  explanation->lines = arena_copy(out, lines->data, lines->len * sizeof(Span));
}

const Explanation *trace_explain(Arena *out, Recording *recording, const Slice *slice,
                                 uint32_t most) {
  Explanation *explanation = ARENA_NEW(out, Explanation);
  Reason *reasons = ARENA_ARRAY(out, Reason, MIN(slice->count, most + 1));
  uint32_t count = choose_reasons(recording->program, slice, most, reasons, &explanation->omitted);
  qsort(reasons, count, sizeof *reasons, earliest_first);
  trace_seek(recording, 0);
  for (uint32_t index = 0; index < count; index++)
    describe(out, recording, &reasons[index]);
  link_reasons(out, slice, reasons, count);
  explanation->count = count;
  explanation->reasons = reasons;
  collect_lines(out, recording->program, slice, explanation);
  return explanation;
}
