// A fork that holds one recording, and answers questions about its steps. Steps count from 1 here.
#include "serve/workers.h"

#include <stdio.h>

enum { MOST_PARTS = 100000 };

typedef struct {
  Arena *arena; // for one question
  const Program *program;
  Recording *recording;
} Stepper;

json_t *serve_refusal(const Diag *diag) {
  return json_pack("{ss s[o]}", "status", "error", "errors", report_json_diag(NULL, diag));
}

static uint64_t number_of(const json_t *question, const char *field, uint64_t otherwise) {
  const json_t *number = json_object_get(question, field);
  return json_is_integer(number) ? (uint64_t)MAX(json_integer_value(number), 0) : otherwise;
}

static uint64_t steps_of(const Stepper *stepper, const json_t *question) {
  uint64_t step = number_of(question, "step", 1);
  return MIN(MAX(step, 1) - 1, trace_ending(stepper->recording)->steps);
}

// A breakpoint on a line that never runs is no error: it is just never met.
static Stops stops_of(const Stepper *stepper, const json_t *question) {
  const json_t *places = json_object_get(question, "breakpoints");
  Line *lines = ARENA_ARRAY(stepper->arena, Line, json_array_size(places));
  Stops stops = {(uint32_t)number_of(question, "depth", UINT32_MAX), 0, lines};
  for (size_t index = 0; index < json_array_size(places); index++) {
    const char *place = json_string_value(json_array_get(places, index));
    Diag ignored;
    if (place &&
        trace_line_parse(stepper->program, place, &lines[stops.breakpoint_count], &ignored))
      stops.breakpoint_count++;
  }
  return stops;
}

static Extent extent_of(const Stepper *stepper, const json_t *question) {
  const json_t *list = json_object_get(question, "windows");
  uint32_t count = (uint32_t)json_array_size(list);
  Window *windows = ARENA_ARRAY(stepper->arena, Window, count);
  for (uint32_t index = 0; index < count; index++) {
    const json_t *window = json_array_get(list, index);
    windows[index] =
        (Window){number_of(window, "length", 0), json_is_true(json_object_get(window, "rows")),
                 number_of(window, "first", 0)};
  }
  uint64_t most = number_of(question, "most", HTML_DEFAULT_PARTS);
  return (Extent){(uint32_t)CLAMP(most, 1, MOST_PARTS), HTML_ELEMENTS, count, windows};
}

static json_t *answer_view(const Stepper *stepper, const json_t *question) {
  Recording *recording = stepper->recording;
  uint64_t from = steps_of(stepper, question);
  json_int_t direction = json_integer_value(json_object_get(question, "direction"));
  Stops stops = stops_of(stepper, question);
  uint64_t steps = direction < 0 ? trace_previous_stop(recording, from, &stops)
                                 : trace_next_stop(recording, from + (direction > 0), &stops);
  // Stepping over a call shows all that the call changed.
  uint64_t since = direction > 0 && stops.depth
                       ? from
                       : trace_previous_stop(recording, steps, &(Stops){.depth = UINT32_MAX});
  Extent extent = extent_of(stepper, question);
  return html_json_view(stepper->program, recording, steps, since, &extent);
}

static json_t *answer_visit(const Stepper *stepper, const json_t *question) {
  Line line;
  Moment moment;
  if (!trace_visit_of(stepper->recording, steps_of(stepper, question), &line, &moment))
    return json_object();
  return json_pack("{so si sI sI}", "file",
                   report_json_text(sources_file(stepper->program->sources, line.span.file)->path),
                   "line", line.number, "visit", (json_int_t)moment.visit, "step",
                   (json_int_t)moment.steps + 1);
}

static json_t *answer(const Stepper *stepper, const json_t *question) {
  const char *about = json_string_value(json_object_get(question, "about"));
  if (!g_strcmp0(about, "visit"))
    return answer_visit(stepper, question);
  if (g_strcmp0(about, "output"))
    return answer_view(stepper, question);
  uint64_t steps = trace_after_output(stepper->recording, number_of(question, "offset", 0));
  return json_pack("{sI}", "step", (json_int_t)steps);
}

static bool send_answer(json_t *json) {
  g_autoptr(GString) text = g_string_new(NULL);
  report_json_dump(text, json);
  return fwrite(text->str, text->len + 1, 1, stdout) && !fflush(stdout);
}

void serve_recording(const Program *program, Recording *recording) {
  g_autoptr(Arena) arena = arena_new();
  Stepper stepper = {arena, program, recording};
  FILE *questions = fdopen(WORKER_SOCKET, "r");
  char *line = NULL;
  size_t room = 0;
  json_t *reply = html_json_run(program, recording);
  while (send_answer(reply) && getline(&line, &room, questions) > 0) {
    json_auto_t *question = json_loads(line, 0, NULL);
    arena_clear(arena);
    reply = answer(&stepper, question);
  }
  free(line);
  (void)fclose(questions);
}
