// A quick suspicion for each node, to order the search for a patch.
//
// Only code that ran before the target test went wrong can be at fault. Among that, code is the
// more suspect the more failing and the fewer passing tests run it, and the more directly the
// failure depends on it.
#include "locate/coverage.h"
#include "locate/locate.h"

static void raise_subtree(float *suspicion, const Node *node, float factor) {
  for (NodeId id = node ? node->id : 1; node && id <= node->last; id++)
    suspicion[id] *= factor;
}

const float *locate_suspicion(Arena *out, Vm *vm, const Code *code, const Suite *suite,
                              const Judging *judging, const bool *passed, uint32_t target) {
  uint32_t count = vm_code_program(code)->node_count;
  g_autofree bool *covered = g_new(bool, count);
  g_autofree uint32_t *failing = g_new0(uint32_t, count);
  g_autofree uint32_t *passing = g_new0(uint32_t, count);
  float *suspicion = ARENA_ARRAY(out, float, count);
  Judging early = *judging;
  early.stop_early = true;
  for (uint32_t test = 0; test < suite->count; test++) {
    Covered run = coverage_find(vm, code, &suite->tests[test], early, covered);
    for (NodeId id = 1; id < count; id++)
      (passed[test] ? passing : failing)[id] += covered[id];
    if (test != target)
      continue;
    g_autoptr(Arena) scratch = arena_new();
    const Slice *slice =
        coverage_slice(scratch, vm, code, &suite->tests[test], judging->setup, &run.verdict);
    // A missing statement or a wrong target leaves no trace in the slice, so the rest still counts.
    for (NodeId id = 1; id < count; id++)
      suspicion[id] = !covered[id] ? 0 : slice && slice->distances[id] == SLICE_OUTSIDE ? 0.6F : 1;
    const Node *scene = run.verdict.kind == VERDICT_FAULTED ? run.last_step : run.printer;
    raise_subtree(suspicion, scene, 1.3F);
  }
  float most = 0;
  for (NodeId id = 1; id < count; id++) {
    suspicion[id] *= (float)coverage_ochiai(failing[id], passing[id], 1);
    most = MAX(most, suspicion[id]);
  }
  for (NodeId id = 1; id < count && most > 0; id++)
    suspicion[id] /= most;
  return suspicion;
}
