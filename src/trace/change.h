// From what the machine tells an observer to what the program's text calls it. Private to trace.
#ifndef DARN_TRACE_CHANGE_H
#define DARN_TRACE_CHANGE_H

#include "trace/trace.h"

// The assignment, `++`, `--`, declaration or call that makes a write.
const Node *change_writer(const Program *program, const Node *node, const Location *location);
// Call before the write. Gives the name and the place that show it best, or NULL for a hidden one.
const char *change_target(Arena *out, const Vm *vm, const Program *program, const Node *writer,
                          const Location *location, Place *place);
// What the step's test comes to, if `operand` is the last part of it to be tested.
bool change_outcome(const Program *program, const Node *step, const Node *operand, bool holds);

#endif
