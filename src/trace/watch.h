// Expressions that a table follows, each in the scope of whatever step is running. Private to
// trace.
#ifndef DARN_TRACE_WATCH_H
#define DARN_TRACE_WATCH_H

#include "trace/trace.h"

typedef struct {
  const char *text;
  const Node **parsed; // by the step's id
  bool *is_tried;
  bool is_known;
  Value value; // when it could last be evaluated
} Watch;

// Fails if the text has a meaning at no step of the program.
bool watch_start(Arena *out, const Program *program, const char *text, Watch *watch, Diag *diag);
// The expression in the newest frame, or NULL.
const Node *watch_expression(Arena *out, const Program *program, const Vm *vm, Watch *watch);
// Takes note of a scalar's value, and says whether that is news.
bool watch_update(const Vm *vm, const Node *expression, Watch *watch);
// After a seek: takes note of the value in the newest call that has one.
void watch_resume(Arena *out, const Program *program, const Vm *vm, Watch *watch);
// Whether the bytes are part of an array or a struct, or of the object that a pointer leads to.
bool watch_covers(const Vm *vm, const Node *expression, const Location *bytes);

#endif
