// What slicing needs to know of the program's text. Private to trace.
#ifndef DARN_TRACE_FLOW_H
#define DARN_TRACE_FLOW_H

#include "trace/trace.h"

// The steps that a test decides on: those with ids in [first, last].
typedef struct {
  NodeId first;
  NodeId last;
} Region;

typedef struct Flow Flow;

Flow *flow_new(const Program *program, bool with_rivals);
void flow_free(Flow *flow);
// Empty unless the node is the condition of an `if`, a loop or a `switch`.
Region flow_region(const Flow *flow, NodeId condition);
// Each gives the ids of the tests and stores that could change something, or NULL.
const GArray *flow_rivals_by_name(const Flow *flow, const Variable *variable);
// `variable` holds what `reader` reads, or is NULL for the heap.
const GArray *flow_rivals_by_pointer(const Flow *flow, const Variable *variable,
                                     const Node *reader);
const GArray *flow_rivals_of_output(const Flow *flow);

#endif
