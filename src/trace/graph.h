// The dynamic dependence graph of a run, up to a criterion. Private to trace.
#ifndef DARN_TRACE_GRAPH_H
#define DARN_TRACE_GRAPH_H

#include "trace/trace.h"

// Vertices and edges are linked by index, and 0 is none.
typedef struct {
  Location location;
  uint64_t step;
  NodeId node;
  uint32_t first_edge;
  EventKind kind;
  bool holds;
  bool is_merged;
} Vertex;

typedef struct {
  uint32_t cause;
  uint32_t next : 30;
  uint32_t kind : 2;
} Edge;

typedef struct {
  GArray *vertices;
  GArray *edges;
  uint32_t criterion;
} Graph;

// `end` is how many steps are done at the criterion, at least roughly. Call graph_clear even if
// this fails.
bool graph_build(Graph *graph, Vm *vm, const Code *code, const RunSetup *setup,
                 const Criterion *criterion, uint64_t end);
void graph_clear(Graph *graph);

// ---- writers.c: the vertex that last wrote each byte of memory ----------------------------------

typedef struct Writers Writers;

Writers *writers_new(const Vm *vm);
void writers_free(Writers *writers);
void writers_set(Writers *writers, const Location *location, uint32_t vertex);
// Calls `found` with each run of bytes' writer, or 0, and the variable that holds them, or NULL.
void writers_find(Writers *writers, const Location *location,
                  void (*found)(void *context, uint32_t vertex, const Variable *variable),
                  void *context);
// Passes the writers of a block on to its successor from `realloc`.
void writers_move(Writers *writers, uint64_t from, uint64_t to);

#endif
