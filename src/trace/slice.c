// A slice is what the criterion reaches in the dependence graph, breadth first.
#include "trace/graph.h"

#include <string.h>

static bool count_output(void *context, const Output *output) {
  uint64_t *left = context;
  if (output->is_error)
    return true;
  if (output->bytes.size > *left)
    return false;
  *left -= output->bytes.size;
  return true;
}

static uint64_t steps_at(Vm *vm, const Code *code, const RunSetup *setup,
                         const Criterion *criterion) {
  if (criterion->kind == SLICE_OF_VALUES)
    return criterion->steps;
  uint64_t left = criterion->kind == SLICE_OF_OUTPUT ? criterion->offset : UINT64_MAX;
  vm_start(vm, code, setup);
  vm_run(vm, &(Observer){.context = &left, .output = count_output});
  return vm_steps(vm);
}

// Edges are kept newest first, and causes are given in the order that they were read.
static void collect_events(Arena *out, const Program *program, const Graph *graph, Slice *slice) {
  const Vertex *vertices = (const Vertex *)graph->vertices->data;
  const Edge *edges = (const Edge *)graph->edges->data;
  g_autofree uint32_t *places = g_new0(uint32_t, graph->vertices->len); // 1 + its index
  g_autofree uint32_t *queue = g_new(uint32_t, graph->vertices->len);
  uint32_t count = 0;
  uint32_t cause_count = 0;
  queue[count++] = graph->criterion;
  places[graph->criterion] = 1;
  for (uint32_t index = 0; index < count; index++) {
    for (uint32_t at = vertices[queue[index]].first_edge; at; at = edges[at].next, cause_count++) {
      if (!places[edges[at].cause]) {
        queue[count++] = edges[at].cause;
        places[edges[at].cause] = count;
      }
    }
  }
  Event *events = ARENA_ARRAY(out, Event, count);
  Cause *causes = ARENA_ARRAY(out, Cause, cause_count) + cause_count;
  for (uint32_t index = 0; index < count; index++) {
    const Vertex *vertex = &vertices[queue[index]];
    Event *event = &events[index];
    *event = (Event){.kind = vertex->kind,
                     .holds = vertex->holds,
                     .is_merged = vertex->is_merged,
                     .distance = event->distance,
                     .node = program->nodes[vertex->node],
                     .step = vertex->step,
                     .order = queue[index],
                     .location = vertex->location};
    for (uint32_t at = vertex->first_edge; at; at = edges[at].next, event->cause_count++) {
      uint32_t cause = places[edges[at].cause] - 1;
      *--causes = (Cause){cause, edges[at].kind};
      if (!events[cause].distance)
        events[cause].distance = event->distance + 1;
    }
    event->causes = causes;
  }
  slice->events = events;
  slice->count = count;
}

static void lower(uint32_t *distance, uint32_t bound) {
  *distance = MIN(*distance, bound);
}

// Shortest paths where all the events of a node are one. The criterion stays apart from its node.
static void find_own_distances(const Slice *slice, uint32_t *own) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t index = 0; index < slice->count; index++) {
      const Event *event = &slice->events[index];
      uint32_t next = index ? own[event->node->id] + 1 : 1;
      for (uint32_t cause = 0; cause < event->cause_count; cause++) {
        uint32_t *distance = &own[slice->events[event->causes[cause].event].node->id];
        has_changed |= next < *distance;
        lower(distance, next);
      }
    }
  }
}

static const uint32_t *node_distances(Arena *out, const Program *program, const Slice *slice,
                                      bool with_criterion) {
  size_t size = program->node_count * sizeof(uint32_t);
  g_autofree uint32_t *own = memset(g_malloc(size), 0xff, size);
  uint32_t *distances = memset(arena_allocate(out, size), 0xff, size);
  find_own_distances(slice, own);
  if (with_criterion)
    own[slice->events[0].node->id] = 0;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (own[id] == SLICE_OUTSIDE || node->kind == NODE_BLOCK)
      continue;
    // The arguments of the program's own functions are events of their own.
    bool is_whole = !node_callee(node) || !node_callee(node)->body;
    for (NodeId part = id; part <= (is_whole ? node->last : id); part++)
      lower(&distances[part], own[id]);
    while (node_is_expression(node) || node->kind == NODE_DECLARE) {
      node = tree_parent(program, node);
      lower(&distances[node->id], own[id]);
    }
  }
  return distances;
}

const Slice *trace_slice(Arena *out, Vm *vm, const Code *code, const RunSetup *setup,
                         const Criterion *criterion, Diag *diag) {
  const Program *program = vm_code_program(code);
  Graph graph;
  Slice *slice = NULL;
  if (graph_build(&graph, vm, code, setup, criterion, steps_at(vm, code, setup, criterion))) {
    slice = ARENA_NEW(out, Slice);
    collect_events(out, program, &graph, slice);
    slice->distances = node_distances(out, program, slice, criterion->kind != SLICE_OF_VALUES);
  } else if (vm_fault(vm)->kind == DIAG_TIME_LIMIT) {
    diag_fail(diag, DIAG_TIME_LIMIT, (Span){0}, "time ran out while following the run's values");
    diag_help(diag, "--timeout allows more");
  } else {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "the run never comes to what was asked about");
  }
  graph_clear(&graph);
  return slice;
}
