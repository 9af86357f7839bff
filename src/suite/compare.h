// Private to suite: comparing output with what was expected, while it is still being written.
#ifndef DARN_SUITE_COMPARE_H
#define DARN_SUITE_COMPARE_H

#include "suite/suite.h"

// Starts zeroed, but for the first two fields.
typedef struct {
  Comparison comparison;
  Bytes expected;
  size_t output_at; // the next bytes to look at
  size_t expected_at;
  size_t output_matched; // just past the last pair that matched: where a difference is shown
  size_t expected_matched;
  bool differs;
} Matcher;

// `output` is all of it so far. Sets `differs` as soon as no further output could mend it.
void matcher_advance(Matcher *matcher, Bytes output, bool is_complete);

#endif
