// Moving about in a recording, as a debugger's buttons do. Positions count the steps that are done.
#ifndef DARN_TRACE_NAVIGATE_H
#define DARN_TRACE_NAVIGATE_H

#include "trace/trace.h"

// Where a move stops: at one of the user's steps that is shallow enough, or on a breakpoint.
typedef struct {
  uint32_t depth; // at most this many calls are in progress
  uint32_t breakpoint_count;
  const Line *breakpoints;
} Stops;

// The first stop at or after `steps`, or else the end of the run.
uint64_t trace_next_stop(Recording *recording, uint64_t steps, const Stops *stops);
// The last stop before `steps`, or else the user's first step.
uint64_t trace_previous_stop(Recording *recording, uint64_t steps, const Stops *stops);
// The position just after the step that prints byte `offset`, or else the end of the run.
uint64_t trace_after_output(Recording *recording, uint64_t offset);
// The visit that the step after `steps` belongs to. False at the end of the run.
bool trace_visit_of(Recording *recording, uint64_t steps, Line *line, Moment *moment);

// Arrays of this length, and with arrays as elements or not, are described from element `first`.
typedef struct {
  uint64_t length;
  bool has_rows;
  uint64_t first;
} Window;

typedef struct {
  uint32_t most; // calls and blocks
  uint32_t most_elements;
  uint32_t window_count;
  const Window *windows;
} Extent;

// As trace_state, but any part of a long array costs as little as its start.
const StepState *trace_state_within(Arena *out, Recording *recording, uint64_t steps,
                                    const Extent *extent);

enum { OUTLINE_SAMPLES = 240, OUTLINE_MOST_READS = 20, OUTLINE_MOST_ERRORS = 2048 };

typedef struct {
  uint64_t step; // from 1
  const Node *call;
  uint64_t position; // in the input
} FailedRead;

// The shape of a whole run.
typedef struct {
  uint32_t sample_count;
  uint32_t depths[OUTLINE_SAMPLES]; // evenly spaced
  uint32_t read_count;
  FailedRead reads[OUTLINE_MOST_READS]; // the first
  uint32_t error_size;
  char errors[OUTLINE_MOST_ERRORS];          // the start of standard error
  uint64_t error_steps[OUTLINE_MOST_ERRORS]; // that wrote each of those bytes
} Outline;

Outline trace_outline(Recording *recording);

#endif
