// Running a submission on the tests. As in suite_run, a brief round settles the quick tests and
// the slow ones share what is left; but here they share steps, so that a loop that never ends is
// stopped at the same place on every machine. Visible and hidden tests have a budget each, so that
// nothing told of the first depends on the second.
#include "batch/examine.h"

#include <math.h>

enum { BRIEF_TEST_STEPS = 100000 };

double examine_test_steps(const Assignment *assignment) {
  const double steps_a_second = 25e6; // the machine runs several times as many
  return steps_a_second * assignment->seconds;
}

typedef struct {
  Arena *out;
  Vm *vm;
  const Code *code;
  const Assignment *assignment;
  Story *stories;
} Marking;

static bool is_cut_short(const Story *story) {
  return story->fault &&
         (story->fault->kind == DIAG_STEP_LIMIT || story->fault->kind == DIAG_TIME_LIMIT);
}

static Story *mark(const Marking *marking, uint32_t index, double steps, const Deadline *deadline) {
  const Assignment *assignment = marking->assignment;
  Judging judging = assignment->judging;
  judging.setup.steps = (uint64_t)CLAMP(steps, 1, (double)assignment->limits.steps);
  judging.setup.deadline = deadline;
  marking->stories[index] = *suite_tell(marking->out, marking->vm, marking->code,
                                        &assignment->suite->tests[index], &judging);
  return &marking->stories[index];
}

// Those that are still cut short go again, if the others left them much more than they had.
static void share_steps(const Marking *marking, GArray *slow, double end) {
  double steps = examine_test_steps(marking->assignment);
  for (double share = 0; slow->len && (!share || steps / slow->len > 2 * share);) {
    share = fmax(steps / slow->len, BRIEF_TEST_STEPS);
    guint kept = 0;
    for (guint done = 0; done < slow->len; done++) {
      uint32_t index = g_array_index(slow, uint32_t, done);
      const Deadline *deadline = allowance_start((end - allowance_spent()) / (slow->len - done));
      // Steps that print are slow enough to meet the clock, and wrong output has failed already.
      bool has_failed = marking->stories[index].verdict.differs;
      const Story *story =
          mark(marking, index, has_failed ? fmax(share / 8, BRIEF_TEST_STEPS) : share, deadline);
      steps -= (double)story->verdict.steps;
      if (!has_failed && is_cut_short(story) && share < (double)marking->assignment->limits.steps)
        g_array_index(slow, uint32_t, kept++) = index;
    }
    g_array_set_size(slow, allowance_spent() < end ? kept : 0);
  }
}

static void mark_group(const Marking *marking, bool is_hidden, double end) {
  const Assignment *assignment = marking->assignment;
  g_autoptr(GArray) slow = g_array_new(false, false, sizeof(uint32_t));
  const Deadline *deadline = allowance_start((end - allowance_spent()) / 2);
  bool has_wrong_one = false;
  for (uint32_t index = 0; index < assignment->suite->count; index++) {
    if (assignment->is_hidden[index] != is_hidden)
      continue;
    Story *story = mark(marking, index, BRIEF_TEST_STEPS, deadline);
    if (!is_cut_short(story))
      continue;
    // Wrong output has failed already. Only the first is run on, to see whether it ever ends.
    if (story->verdict.differs && has_wrong_one) {
      story->fault = NULL;
      story->verdict.kind = VERDICT_WRONG_OUTPUT;
    } else {
      g_array_append_val(slow, index);
    }
    has_wrong_one |= story->verdict.differs;
  }
  share_steps(marking, slow, end);
}

const Story *examine_tests(Arena *out, Vm *vm, const Code *code, const Assignment *assignment) {
  uint32_t count = assignment->suite->count;
  Marking marking = {out, vm, code, assignment, ARENA_ARRAY(out, Story, count)};
  bool hides = false;
  for (uint32_t index = 0; index < count; index++)
    hides |= assignment->is_hidden[index];
  double start = allowance_spent();
  mark_group(&marking, false, start + assignment->seconds / (1 + hides));
  mark_group(&marking, true, start + assignment->seconds);
  return marking.stories;
}
