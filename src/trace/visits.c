// Lines, their visits, and finding "line L, visit N" in a run.
#include "trace/trace.h"

#include <inttypes.h>
#include <string.h>

Span trace_step_span(const Node *step) {
  Span span = step->span;
  if (step->kind == NODE_BLOCK && span.end > span.begin)
    span.begin = span.end - 1;
  return span;
}

bool trace_step_is_shown(const Program *program, const Node *step) {
  return step->span.file && !node_contains(program->initializer->body, step->id) &&
         !trace_is_generated(program->sources, step->span);
}

static bool is_step(const Program *program, const Node *node) {
  const Node *parent = tree_parent(program, node);
  if (!parent)
    return true;
  if (node_is_expression(node))
    return !node_is_expression(parent) && parent->kind >= NODE_IF && parent->kind <= NODE_SWITCH;
  if (node->kind == NODE_FOR)
    return !node_condition(node);
  return node->kind == NODE_DECLARATION || node->kind == NODE_EVALUATE ||
         (node->kind >= NODE_GOTO && node->kind <= NODE_RETURN);
}

static bool is_on(Span line, const Node *step) {
  Span span = trace_step_span(step);
  return span.file == line.file && line.begin <= span.begin && span.begin <= line.end;
}

// ---- Lines --------------------------------------------------------------------------------------

// The first step of the function that ends on or after the line.
static const Node *step_from(const Program *program, const Function *function, Span line) {
  const Node *continued = NULL;
  for (NodeId id = function->body->id + 1; id <= function->body->last; id++) {
    const Node *node = program->nodes[id];
    if (!is_step(program, node) || node->span.file != line.file)
      continue;
    if (node->span.begin >= line.begin)
      return continued && !is_on(line, node) ? continued : node;
    if (node->span.end > line.begin && node->kind != NODE_FOR)
      continued = node;
  }
  return continued && !is_on(line, function->body) ? continued : function->body;
}

static const Function *function_at(const Program *program, Span line) {
  const Function *found = NULL;
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    if (function->body && function != program->initializer &&
        function->body->span.file == line.file && function->span.begin <= line.end &&
        line.begin < function->body->span.end &&
        (!found || function->span.begin < found->span.begin))
      found = function;
  }
  return found;
}

static Line line_of(const Sources *sources, Span span) {
  uint32_t number = sources_position(sources, span).line;
  return (Line){.number = number, .span = sources_line(sources, span.file, number)};
}

static Line entry_of(const Sources *sources, const Function *function) {
  Line line = line_of(sources, function->span);
  line.is_entry = true;
  line.span.end = function->body->span.end;
  line.span.begin = function->span.begin;
  return line;
}

static void list_functions(const Program *program, Diag *diag) {
  const Sources *sources = program->sources;
  g_autoptr(GString) list = g_string_new(NULL);
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    if (!function->body || !trace_step_is_shown(program, function->body))
      continue;
    g_string_append_printf(list, "%s`%s` (", list->len ? ", " : "", function->name);
    if (function->span.file > 1)
      g_string_append_printf(list, "%s:", sources_file(sources, function->span.file)->path);
    g_string_append_printf(list, "%u-%u)", line_of(sources, function->span).number,
                           line_of(sources, trace_step_span(function->body)).number);
  }
  diag_help(diag, "the functions and their lines are %s", list->str);
}

bool trace_line_at(const Program *program, uint32_t file, uint32_t number, Line *line, Diag *diag) {
  const Sources *sources = program->sources;
  const SourceFile *source = sources_file(sources, file);
  bool exists = number >= 1 && number <= source->line_count;
  Span span = exists ? sources_line(sources, file, number) : (Span){0};
  const Function *function = exists ? function_at(program, span) : NULL;
  if (!function) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "line %u of %s %s", number, source->path,
              exists ? "is not in a function" : "does not exist");
    list_functions(program, diag);
    return false;
  }
  const Node *step = step_from(program, function, span);
  bool is_header = !is_on(span, step) && span.begin <= function->body->span.begin;
  *line = is_header ? entry_of(sources, function) : line_of(sources, trace_step_span(step));
  return true;
}

static uint32_t find_file(const Sources *sources, const char *name) {
  g_autofree char *ending = g_strconcat("/", name, NULL);
  g_autofree char *whole = g_canonicalize_filename(name, NULL);
  uint32_t found = 0;
  for (uint32_t file = sources_count(sources); file >= 1; file--) {
    g_autofree char *path = g_canonicalize_filename(sources_file(sources, file)->path, NULL);
    if (g_str_equal(path, whole))
      return file;
    if (g_str_has_suffix(path, ending))
      found = file;
  }
  return found;
}

bool trace_line_parse(const Program *program, const char *text, Line *line, Diag *diag) {
  const Sources *sources = program->sources;
  const Function *function = tree_find_function(program, text);
  if (function && trace_step_is_shown(program, function->body)) {
    *line = entry_of(sources, function);
    return true;
  }
  const char *colon = strrchr(text, ':');
  guint64 number = 0;
  if (!g_ascii_string_to_unsigned(colon ? colon + 1 : text, 10, 0, UINT32_MAX, &number, NULL)) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "`%s` is not a line, FILE:LINE or a function", text);
    list_functions(program, diag);
    return false;
  }
  g_autofree char *name = colon ? g_strndup(text, (size_t)(colon - text)) : NULL;
  uint32_t file = name ? find_file(sources, name) : 1;
  if (file)
    return trace_line_at(program, file, (uint32_t)number, line, diag);
  g_autoptr(GString) list = g_string_new(NULL);
  for (file = 1; file <= sources_count(sources); file++)
    if (!trace_is_generated(sources, (Span){.file = file}))
      g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                             sources_file(sources, file)->path);
  diag_fail(diag, DIAG_USAGE, (Span){0}, "the program has no file %s", name);
  diag_help(diag, "its files are %s", list->str);
  return false;
}

// ---- Visits -------------------------------------------------------------------------------------

static bool holds(const Node *part, const Node *step) {
  return part && node_contains(part, step->id);
}

// Between two steps on one line. It goes by ids, which an overlay's nodes share with their target.
static bool is_back_edge(const Program *program, const Node *from, const Node *to) {
  const Node *own = program->nodes[to->id];
  if (to->kind == NODE_BLOCK)
    return false;
  // An overlay's statement that comes before the line's own would have a line to itself.
  if (from->id == to->id && from != to && to == own)
    return true;
  const Node *loop = to->kind == NODE_FOR ? own : tree_parent(program, own);
  bool is_header = to->kind == NODE_FOR || (node_is_expression(to) && node_is_expression(own));
  if (is_header && loop->kind == NODE_FOR) {
    if (own == loop->children[2])
      return true;
    return holds(loop, from) && !holds(loop->children[0], from) && !holds(loop->children[2], from);
  }
  if (is_header && loop->kind == NODE_WHILE)
    return holds(loop, from);
  const Node *left = tree_parent(program, from);
  bool jumps = from->kind == NODE_GOTO || (left && left->kind == NODE_DO && from->type);
  return jumps && to->id <= from->id;
}

bool trace_visits_step(Visits *visits, const Node *step) {
  const Node *previous = visits->previous;
  const Program *program = visits->program;
  visits->previous = step;
  if (!is_on(visits->line.span, step) || node_contains(program->initializer->body, step->id))
    return false;
  bool begins = !previous || (!visits->line.is_entry && (!is_on(visits->line.span, previous) ||
                                                         is_back_edge(program, previous, step)));
  visits->count += begins;
  return begins;
}

void trace_visits_enter(Visits *visits) {
  visits->previous = NULL;
}

void trace_visits_leave(Visits *visits) {
  uint32_t depth = vm_frame_count(visits->vm);
  visits->previous = depth > 1 ? vm_frame_step(visits->vm, depth - 2) : NULL;
}

// ---- Moments ------------------------------------------------------------------------------------

bool trace_visit_parse(const char *text, uint64_t *visit, Diag *diag) {
  guint64 number = TRACE_LAST_VISIT;
  if (!g_str_equal(text, "last") &&
      !g_ascii_string_to_unsigned(text, 10, 1, INT64_MAX, &number, NULL))
    return diag_fail(diag, DIAG_USAGE, (Span){0}, "a visit is a number from 1, or `last`, not `%s`",
                     text);
  *visit = number;
  return true;
}

typedef struct {
  Visits visits;
  uint64_t wanted;
  Moment *moment;
  bool *has_run; // by node id
} Search;

static bool search_step(void *context, const Node *step) {
  Search *search = context;
  const Vm *vm = search->visits.vm;
  search->has_run[step->id] = true;
  if (!trace_visits_step(&search->visits, step))
    return true;
  *search->moment = (Moment){search->visits.count, vm_steps(vm), vm_frame_count(vm) - 1, step};
  return search->visits.count != search->wanted;
}

static void search_enter(void *context, const Function *function G_GNUC_UNUSED) {
  trace_visits_enter(&((Search *)context)->visits);
}

static void search_leave(void *context, const Function *function G_GNUC_UNUSED,
                         Value result G_GNUC_UNUSED) {
  trace_visits_leave(&((Search *)context)->visits);
}

// As ranges, which only a line that has a step and does not run breaks.
static void list_running_lines(const Search *search, Diag *diag) {
  enum { EMPTY, IDLE, RUNS };
  const Program *program = search->visits.program;
  uint32_t file = search->visits.line.span.file;
  uint32_t count = sources_file(program->sources, file)->line_count;
  g_autofree uint8_t *states = g_new0(uint8_t, count + 2);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->span.file != file || !is_step(program, node) || !trace_step_is_shown(program, node))
      continue;
    uint8_t *state = &states[line_of(program->sources, trace_step_span(node)).number];
    *state = MAX(*state, search->has_run[id] ? RUNS : IDLE);
  }
  states[count + 1] = IDLE;
  g_autoptr(GString) list = g_string_new(NULL);
  for (uint32_t number = 1, first = 0, last = 0; number <= count + 1; number++) {
    if (states[number] == RUNS) {
      first = first ? first : number;
      last = number;
    } else if (states[number] == IDLE && first) {
      g_string_append_printf(list, "%s%u", list->len ? ", " : "", first);
      if (last > first)
        g_string_append_printf(list, "-%u", last);
      first = 0;
    }
  }
  if (list->len)
    diag_help(diag, "the lines that run are %s", list->str);
  else
    diag_help(diag, "no line of this file runs");
}

static void tell_of_missing(const Search *search, const Diag *fault, Diag *diag) {
  Line line = search->visits.line;
  uint64_t count = search->visits.count;
  Span span = sources_line(search->visits.program->sources, line.span.file, line.number);
  const char *ending = fault ? "before an error ends the run" : "on this input";
  if (count) {
    diag_fail(diag, DIAG_USAGE, span, "line %u is visited only %" PRIu64 " time%s %s", line.number,
              count, count == 1 ? "" : "s", ending);
    diag_help(diag, "choose a visit from 1 to %" PRIu64 ", or `last`", count);
  } else {
    diag_fail(diag, DIAG_USAGE, span, "line %u never runs %s", line.number, ending);
    list_running_lines(search, diag);
  }
  if (fault)
    diag_note(diag, fault->span, "%s", fault->message);
}

MomentSearch trace_find_moment(Vm *vm, const Code *code, const RunSetup *setup, Line line,
                               uint64_t visit, Moment *moment, Diag *diag) {
  const Program *program = vm_code_program(code);
  g_autofree bool *has_run = g_new0(bool, program->node_count);
  Search search = {{.program = program, .vm = vm, .line = line}, visit, moment, has_run};
  Observer observer = {
      .context = &search, .step = search_step, .enter = search_enter, .leave = search_leave};
  *moment = (Moment){.step = step_from(program, function_at(program, line.span), line.span)};
  vm_start(vm, code, setup);
  RunState state = vm_run(vm, &observer);
  if (state != RUN_PAUSED && visit == TRACE_LAST_VISIT && moment->visit) {
    vm_start(vm, code, setup);
    state = vm_run_until(vm, NULL, moment->steps);
  }
  if (state == RUN_PAUSED)
    return MOMENT_FOUND;
  tell_of_missing(&search, state == RUN_FAULTED ? vm_fault(vm) : NULL, diag);
  return state == RUN_FAULTED ? MOMENT_CUT_SHORT : MOMENT_MISSING;
}
