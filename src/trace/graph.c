// Builds the dynamic dependence graph (Agrawal and Horgan, 1990) while the program runs. A vertex
// is one write, test, argument, call, return or piece of input. It depends on the reads made inside
// its own node, and on the newest test whose region it is in.
//
// Only the last EXACT_STEPS steps get a vertex for each time; before them a node has one vertex
// for all its times, so memory is bounded and the slice can only grow. Potential dependence
// (Gyimothy et al., 1999) links a read to the last run of each rival since the write that it saw.
// It misses state inside the library, and that `a && f()` calls `f` because of `a`.
#include "trace/graph.h"
#include "trace/change.h"
#include "trace/flow.h"

enum { EXACT_STEPS = 300000, MOST_EXACT_EDGES = 1 << 22, FEW_READS = 16, KINDS = EVENT_INPUT + 1 };

// A value that a step has read and not yet used up.
typedef struct {
  NodeId node;
  uint32_t vertex : 30;
  uint32_t kind : 2;
} Read;

typedef struct {
  uint32_t vertex;
  Region region;
} Control;

// A call in progress, with where its part of each stack begins.
typedef struct {
  const Node *step;
  uint32_t call; // vertex
  uint32_t reads;
  uint32_t controls;
  uint32_t registers;
  bool holds; // the step's test, so far
} Activation;

// A typed stack; GArray's calls would cost as much as the machine.
#define STACK(Type)           \
  struct {                    \
    Type *items;              \
    uint32_t count, capacity; \
  }
#define PUSH(stack, ...)                                                                    \
  do {                                                                                      \
    if ((stack).count == (stack).capacity) {                                                \
      (stack).capacity = 2 * (stack).capacity + 64;                                         \
      (stack).items = g_realloc_n((stack).items, (stack).capacity, sizeof(*(stack).items)); \
    }                                                                                       \
    (stack).items[(stack).count++] = __VA_ARGS__;                                           \
  } while (0)
#define TOP(stack) (&(stack).items[(stack).count - 1])

typedef struct {
  Graph *graph;
  Vm *vm;
  const Program *program;
  const Criterion *criterion;
  Flow *flow;
  Writers *writers;
  uint64_t exact_from;
  uint32_t *merged;        // by node id and kind
  uint32_t *latest;        // by node id
  GHashTable *links;       // the edges of merged vertices
  STACK(Activation) calls; // the first is for static initializers
  STACK(Read) reads;
  STACK(Control) controls;
  STACK(uint32_t) registers; // their last writers
  const Node *reader;        // of the read being noted
  uint64_t printed;
  uint64_t last_print; // step
  uint32_t last_input; // vertex
} Builder;

static Vertex *vertex_at(const Builder *builder, uint32_t index) {
  return &g_array_index(builder->graph->vertices, Vertex, index);
}

// GLib hashes only the low half of a key, so the cause is mixed into that too.
static void *link_key(uint32_t effect, uint32_t cause, CauseKind kind) {
  return GSIZE_TO_POINTER((size_t)cause << 32 | ((effect << 2 | kind) ^ cause << 16));
}

static void depend(Builder *builder, uint32_t effect, uint32_t cause, CauseKind kind) {
  GArray *edges = builder->graph->edges;
  Vertex *vertex = vertex_at(builder, effect);
  if (!cause || cause == effect)
    return;
  uint32_t seen = 0;
  for (uint32_t at = vertex->first_edge; at && seen < FEW_READS; seen++) {
    const Edge *edge = &g_array_index(edges, Edge, at);
    if (edge->cause == cause && edge->kind <= kind)
      return;
    at = edge->next;
  }
  if (vertex->is_merged && !g_hash_table_add(builder->links, link_key(effect, cause, kind)))
    return;
  Edge edge = {cause, vertex->first_edge, kind};
  vertex->first_edge = edges->len;
  g_array_append_val(edges, edge);
}

static uint32_t control_now(const Builder *builder) {
  const Activation *call = TOP(builder->calls);
  return builder->controls.count > call->controls ? TOP(builder->controls)->vertex : call->call;
}

static uint32_t add_vertex(Builder *builder, EventKind kind, const Node *node) {
  GArray *vertices = builder->graph->vertices;
  uint64_t step = MAX(vm_steps(builder->vm), 1) - 1;
  bool is_merged = kind != EVENT_CRITERION &&
                   (step < builder->exact_from || builder->graph->edges->len > MOST_EXACT_EDGES);
  uint32_t *merged = &builder->merged[node->id * KINDS + kind];
  uint32_t index = is_merged && *merged ? *merged : vertices->len;
  if (index == vertices->len) {
    g_array_append_vals(vertices, &(Vertex){.node = node->id, .kind = kind}, 1);
    *merged = is_merged ? index : *merged;
  }
  vertex_at(builder, index)->step = step;
  vertex_at(builder, index)->is_merged = is_merged;
  builder->latest[node->id] = index;
  return index;
}

static uint32_t add_controlled(Builder *builder, EventKind kind, const Node *node) {
  uint32_t vertex = add_vertex(builder, kind, node);
  depend(builder, vertex, control_now(builder), CAUSE_CONTROL);
  return vertex;
}

// Links the newest call's reads within `node`, or all of them, and forgets them unless `keeps`.
static void use_reads(Builder *builder, uint32_t vertex, const Node *node, bool keeps) {
  uint32_t kept = TOP(builder->calls)->reads;
  for (uint32_t index = kept; index < builder->reads.count; index++) {
    Read read = builder->reads.items[index];
    bool is_used = !node || node_contains(node, read.node);
    // One conversion of scanf does not depend on the text of another.
    if (is_used && !(keeps && vertex_at(builder, read.vertex)->kind == EVENT_INPUT))
      depend(builder, vertex, read.vertex, read.kind);
    if (!is_used || keeps)
      builder->reads.items[kept++] = read;
  }
  builder->reads.count = kept;
}

// ---- Reads --------------------------------------------------------------------------------------

static void note_read(Builder *builder, NodeId node, uint32_t vertex, CauseKind kind) {
  const Read *last = builder->reads.count > TOP(builder->calls)->reads ? TOP(builder->reads) : NULL;
  if (vertex && !(last && last->node == node && last->vertex == vertex))
    PUSH(builder->reads, (Read){node, vertex, kind});
}

static void note_rivals(Builder *builder, const GArray *rivals, uint64_t since) {
  for (guint index = 0; rivals && index < rivals->len; index++) {
    uint32_t rival = builder->latest[g_array_index(rivals, NodeId, index)];
    if (rival && vertex_at(builder, rival)->step >= since)
      note_read(builder, builder->reader->id, rival, CAUSE_POTENTIAL);
  }
}

static void note_writer(void *context, uint32_t writer, const Variable *variable) {
  Builder *builder = context;
  note_read(builder, builder->reader->id, writer, CAUSE_DATA);
  if (!builder->criterion->with_potential)
    return;
  uint64_t since = writer ? vertex_at(builder, writer)->step + 1 : 0;
  note_rivals(builder, flow_rivals_by_name(builder->flow, variable), since);
  if (!variable || variable->is_addressed || !variable->type->scalar)
    note_rivals(builder, flow_rivals_by_pointer(builder->flow, variable, builder->reader), since);
}

static uint32_t *register_of(const Builder *builder, const Location *location) {
  const Activation *call = &builder->calls.items[location->frame + 1];
  return &builder->registers.items[call->registers + location->variable->index];
}

static void note_location(Builder *builder, const Node *reader, const Location *location) {
  builder->reader = reader;
  if (!location->variable)
    writers_find(builder->writers, location, note_writer, builder);
  else if (location->frame + 1 < builder->calls.count)
    note_writer(builder, *register_of(builder, location), location->variable);
}

static void on_read(void *context, const Node *node, const Location *location) {
  // The machine names the operation that takes a register, and we want the operand.
  for (uint32_t index = 0; location->variable && index < node->count; index++) {
    const Node *child = node->children[index];
    if (child && child->kind == NODE_VARIABLE && child->variable == location->variable)
      node = child;
  }
  note_location(context, node, location);
}

// ---- Writes -------------------------------------------------------------------------------------

static void set_writer(Builder *builder, const Location *location, uint32_t vertex) {
  vertex_at(builder, vertex)->location = *location;
  if (!location->variable)
    writers_set(builder->writers, location, vertex);
  else if (location->frame + 1 < builder->calls.count)
    *register_of(builder, location) = vertex;
}

static bool is_reallocation(Builder *builder, const Node *node, const Location *location) {
  const Function *callee = node_callee(node);
  Value old;
  if (!callee || callee->body || !g_str_equal(callee->name, "realloc") ||
      !vm_evaluate(builder->vm, vm_frame_count(builder->vm) - 1, node->children[1], &old))
    return false;
  writers_move(builder->writers, old.bits, location->address);
  return true;
}

static void on_write(void *context, const Node *node, const Location *location) {
  Builder *builder = context;
  const Node *writer = change_writer(builder->program, node, location);
  if (is_reallocation(builder, writer, location))
    return;
  uint32_t vertex = add_controlled(builder, EVENT_WRITE, writer);
  // A call may write several times from the same arguments.
  bool keeps =
      writer->kind == NODE_CALL && builder->reads.count - TOP(builder->calls)->reads < FEW_READS;
  use_reads(builder, vertex, writer, keeps);
  if (!keeps && node_is_expression(writer))
    note_read(builder, writer->id, vertex, CAUSE_DATA);
  set_writer(builder, location, vertex);
  const Vertex *input = vertex_at(builder, builder->last_input);
  if (input->node == writer->id && input->step == vertex_at(builder, vertex)->step)
    depend(builder, vertex, builder->last_input, CAUSE_DATA);
}

// The library tells of input before it stores it.
static void on_input(void *context, const Input *input) {
  Builder *builder = context;
  uint32_t vertex = add_controlled(builder, EVENT_INPUT, input->call);
  vertex_at(builder, vertex)->location =
      (Location){.address = input->begin, .size = input->end - input->begin};
  builder->last_input = vertex;
  note_read(builder, input->call->id, vertex, CAUSE_DATA);
}

// ---- Control ------------------------------------------------------------------------------------

static void on_branch(void *context, const Node *condition, bool holds) {
  Builder *builder = context;
  Activation *call = TOP(builder->calls);
  call->holds = change_outcome(builder->program, call->step, condition, holds);
}

// Nothing reads what `free` does, so it is a cause only of an error that names it.
static void note_release(Builder *builder, const Node *step) {
  const Function *callee =
      step && step->kind == NODE_EVALUATE ? node_callee(step->children[0]) : NULL;
  if (callee && !callee->body && g_str_equal(callee->name, "free"))
    use_reads(builder, add_controlled(builder, EVENT_WRITE, step->children[0]), step, false);
}

static void blame_release(Builder *builder) {
  const Diag *fault = vm_fault(builder->vm);
  if ((fault->kind != DIAG_USE_AFTER_FREE && fault->kind != DIAG_BAD_FREE) || !fault->note_count)
    return;
  for (guint index = builder->graph->criterion; --index > 0;) {
    const Vertex *vertex = vertex_at(builder, index);
    if (vertex->kind == EVENT_WRITE &&
        span_contains(fault->notes[0].span, builder->program->nodes[vertex->node]->span)) {
      depend(builder, builder->graph->criterion, index, CAUSE_DATA);
      return;
    }
  }
}

static void finish_step(Builder *builder) {
  Activation *call = TOP(builder->calls);
  note_release(builder, call->step);
  Region region = call->step ? flow_region(builder->flow, call->step->id) : (Region){0};
  if (region.first) {
    uint32_t vertex = add_controlled(builder, EVENT_BRANCH, call->step);
    vertex_at(builder, vertex)->holds = call->holds;
    use_reads(builder, vertex, NULL, false);
    if (builder->controls.count > call->controls &&
        TOP(builder->controls)->region.first >= region.first)
      builder->controls.count--;
    PUSH(builder->controls, (Control){vertex, region});
  }
  builder->reads.count = call->reads;
}

static bool on_step(void *context, const Node *step) {
  Builder *builder = context;
  finish_step(builder);
  Activation *call = TOP(builder->calls);
  call->step = step;
  call->holds = true;
  while (builder->controls.count > call->controls &&
         (step->id < TOP(builder->controls)->region.first ||
          step->id > TOP(builder->controls)->region.last))
    builder->controls.count--;
  return builder->criterion->kind != SLICE_OF_VALUES ||
         vm_steps(builder->vm) < builder->criterion->steps;
}

// ---- Calls --------------------------------------------------------------------------------------

static void on_enter(void *context, const Function *function) {
  Builder *builder = context;
  uint32_t frame = vm_frame_count(builder->vm) - 1;
  const Node *site = frame ? vm_frame_node(builder->vm, frame - 1) : NULL;
  const Function *callee = site ? node_callee(site) : NULL;
  bool is_direct = site && site->kind == NODE_CALL && (!callee || callee == function);
  Activation call = {.call = site ? add_controlled(builder, EVENT_CALL, site) : 0,
                     .controls = builder->controls.count,
                     .registers = builder->registers.count};
  for (uint32_t index = 0; index < function->variable_count; index++)
    PUSH(builder->registers, 0);
  for (uint32_t index = 0; is_direct && index < MIN(function->parameter_count, site->count - 1);
       index++) {
    const Node *argument = site->children[index + 1];
    uint32_t vertex = add_controlled(builder, EVENT_ARGUMENT, argument);
    use_reads(builder, vertex, argument, false);
    Place place;
    vm_variable_place(builder->vm, frame, function->variables[index], &place);
    vertex_at(builder, vertex)->location = place.location;
    if (place.location.variable)
      builder->registers.items[call.registers + index] = vertex;
    else
      writers_set(builder->writers, &place.location, vertex);
  }
  call.reads = builder->reads.count;
  PUSH(builder->calls, call);
}

static void on_leave(void *context, const Function *function G_GNUC_UNUSED,
                     Value result G_GNUC_UNUSED) {
  Builder *builder = context;
  Activation call = *TOP(builder->calls);
  uint32_t vertex = add_controlled(builder, EVENT_RETURN, call.step);
  vertex_at(builder, vertex)->location.frame = builder->calls.count - 2;
  use_reads(builder, vertex, NULL, false);
  builder->controls.count = call.controls;
  builder->registers.count = call.registers;
  builder->calls.count--;
  if (!call.call)
    return;
  // A library function may call back many times, so its answers are gathered as they come.
  const Node *site = builder->program->nodes[vertex_at(builder, call.call)->node];
  if (builder->reads.count - TOP(builder->calls)->reads > FEW_READS)
    use_reads(builder, vertex, site, false);
  note_read(builder, site->id, vertex, CAUSE_DATA);
}

// ---- The criterion ------------------------------------------------------------------------------

static void note_expression(Builder *builder, const Node *node, bool is_value) {
  uint32_t frame = vm_frame_count(builder->vm) - 1;
  Place place;
  if (is_value && node_is_lvalue(node) && vm_evaluate_place(builder->vm, frame, node, &place))
    note_location(builder, node, &place.location);
  for (uint32_t index = 0; index < node->count; index++) {
    const Node *child = node->children[index];
    note_expression(builder, child, node->kind != NODE_ADDRESS && child->type->scalar);
  }
}

static void end_at(Builder *builder, const Node *node, const Node *part, bool with_position) {
  uint32_t vertex = add_vertex(builder, EVENT_CRITERION, node);
  if (with_position)
    depend(builder, vertex, control_now(builder), CAUSE_CONTROL);
  use_reads(builder, vertex, part, false);
  builder->graph->criterion = vertex;
}

static void note_missed_output(Builder *builder, const Node *reader) {
  builder->reader = reader;
  if (builder->criterion->with_potential)
    note_rivals(builder, flow_rivals_of_output(builder->flow), builder->last_print);
}

static bool on_output(void *context, const Output *output) {
  Builder *builder = context;
  if (output->is_error || builder->criterion->kind != SLICE_OF_OUTPUT)
    return true;
  builder->printed += output->bytes.size;
  if (builder->printed <= builder->criterion->offset) {
    builder->last_print = vm_steps(builder->vm);
    return true;
  }
  const Node *part = output->argument ? output->argument : output->literal;
  if (!part || !node_contains(output->call, part->id))
    part = output->call;
  // The library's own reads, such as a string's, are made in the name of the call.
  bool shows_string = part == output->argument && node_value_type(part)->kind == TYPE_POINTER;
  for (uint32_t index = TOP(builder->calls)->reads; index < builder->reads.count; index++)
    if (shows_string && builder->reads.items[index].node == output->call->id)
      builder->reads.items[index].node = part->id;
  note_missed_output(builder, part);
  end_at(builder, output->call, part, true);
  return false;
}

static void end_with_run(Builder *builder, RunState state) {
  const Criterion *criterion = builder->criterion;
  const Node *step = TOP(builder->calls)->step;
  if (criterion->kind == SLICE_OF_VALUES) {
    if (state != RUN_PAUSED)
      return;
    for (uint32_t index = 0; index < criterion->expression_count; index++)
      note_expression(builder, criterion->expressions[index], true);
    end_at(builder, step, NULL, criterion->with_position);
    vertex_at(builder, builder->graph->criterion)->step = criterion->steps;
    return;
  }
  for (guint index = builder->graph->vertices->len - 1; !step && index; index--)
    step = builder->program->nodes[vertex_at(builder, index)->node];
  if (!step || (criterion->kind == SLICE_OF_FAULT && state != RUN_FAULTED))
    return;
  if (criterion->kind == SLICE_OF_OUTPUT)
    note_missed_output(builder, step);
  end_at(builder, step, NULL, true);
  if (criterion->kind == SLICE_OF_FAULT)
    blame_release(builder);
}

bool graph_build(Graph *graph, Vm *vm, const Code *code, const RunSetup *setup,
                 const Criterion *criterion, uint64_t end) {
  const Program *program = vm_code_program(code);
  guint expected = (guint)MIN(end, EXACT_STEPS);
  *graph = (Graph){g_array_sized_new(false, true, sizeof(Vertex), expected),
                   g_array_sized_new(false, true, sizeof(Edge), 3 * expected), 0};
  g_array_set_size(graph->vertices, 1);
  g_array_set_size(graph->edges, 1);
  Builder builder = {.graph = graph,
                     .vm = vm,
                     .program = program,
                     .criterion = criterion,
                     .flow = flow_new(program, criterion->with_potential),
                     .writers = writers_new(vm),
                     .exact_from = end - expected,
                     .merged = g_new0(uint32_t, (size_t)program->node_count * KINDS),
                     .latest = g_new0(uint32_t, program->node_count),
                     .links = g_hash_table_new(NULL, NULL)};
  PUSH(builder.calls, (Activation){0});
  Observer observer = {.context = &builder,
                       .step = on_step,
                       .read = on_read,
                       .write = on_write,
                       .branch = on_branch,
                       .enter = on_enter,
                       .leave = on_leave,
                       .output = on_output,
                       .input = on_input};
  vm_start(vm, code, setup);
  RunState state = vm_run(vm, &observer);
  bool is_late = state == RUN_FAULTED && vm_fault(vm)->kind == DIAG_TIME_LIMIT;
  if (!graph->criterion && !is_late)
    end_with_run(&builder, state);
  flow_free(builder.flow);
  writers_free(builder.writers);
  g_hash_table_unref(builder.links);
  void *owned[] = {builder.merged,      builder.latest,         builder.calls.items,
                   builder.reads.items, builder.controls.items, builder.registers.items};
  for (size_t index = 0; index < G_N_ELEMENTS(owned); index++)
    g_free(owned[index]);
  return graph->criterion;
}

void graph_clear(Graph *graph) {
  g_array_unref(graph->vertices);
  g_array_unref(graph->edges);
}
