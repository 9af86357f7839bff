// Groundwork that makes many candidates cheap: checkpoints to start them from, and sites that need
// not be edited at all.
#include "fix/search.h"

#include <math.h>

// ---- Checkpoints --------------------------------------------------------------------------------

// The steps done before the statement that holds the node could first run, plus 1.
static uint64_t first_step(const Version *version, const Node *node) {
  const Program *program = version->build.program;
  while (node && (node_is_expression(node) || !version->first_steps[node->id]))
    node = tree_parent(program, node);
  return node ? version->first_steps[node->id] : UINT64_MAX;
}

const Checkpoint *version_checkpoint(const Version *version, const Edit *edit) {
  uint32_t count = edit->has_overlay && !edit->retyping ? version->checkpoint_count : 0;
  for (uint32_t index = 0; count && index < edit->count; index++) {
    const Node *target = edit->changes[index].target;
    uint64_t first = target ? first_step(version, target) : UINT64_MAX;
    while (count && version->checkpoints[count - 1].steps + 1 >= first)
      count--;
  }
  return count ? &version->checkpoints[count - 1] : NULL;
}

// The first time after `steps` at which new code runs, less a step; 0 if there is none.
static uint64_t next_novelty(const Version *version, uint64_t steps) {
  uint64_t next = UINT64_MAX;
  for (NodeId id = 1; id < version->build.program->node_count; id++)
    if (version->first_steps[id] > steps + 2)
      next = MIN(next, version->first_steps[id] - 2);
  return next < version->first.steps ? next : 0;
}

static void take_checkpoints(Worker *worker, Version *version) {
  const uint64_t least_gap = 400;
  const size_t most_memory = 8 << 20;
  uint64_t gap = MAX(least_gap, version->first.steps / MOST_CHECKPOINTS);
  const Checkpoint *last = NULL;
  for (uint64_t steps = 0; version->checkpoint_count < MOST_CHECKPOINTS &&
                           (steps = next_novelty(version, steps + gap));) {
    run_goal(worker, &version->build, version->target, (Running){.from = last, .until = steps});
    if (vm_steps(worker->vm) != steps || !vm_is_paused(worker->vm) ||
        vm_memory_touched(worker->vm) > most_memory)
      return;
    Bytes output = bytes_copy(version->arena, (Bytes){worker->output->str, worker->output->len});
    version->checkpoints[version->checkpoint_count] =
        (Checkpoint){vm_snapshot(worker->vm), steps, output, worker->watcher};
    last = &version->checkpoints[version->checkpoint_count++];
  }
}

// ---- Sites where no value would help ------------------------------------------------------------

Outcome version_probe(Worker *worker, const Version *version, const Node *site,
                      const Observer *change) {
  Build build;
  g_autoptr(Arena) scratch = arena_new();
  const Edit *edit = edit_probe(scratch, site);
  if (!edit || !build_edit(worker, &version->build, edit, &build))
    return (Outcome){.faulted = true, .gap = NAN};
  Running running = {.steps = 2 * version->first.steps + BRIEF_STEPS / 100,
                     .observer = change,
                     .from = version_checkpoint(version, edit)};
  return run_goal(worker, &build, version->target, running);
}

static void withhold(void *context, const Node *probe, Value *value) {
  (void)context;
  *value = value_uninitialised(probe);
}

// The machine stops at any use of an uninitialised value. So if the run goes just as before with
// the site's value withheld, nothing up to the failure depends on that value.
static void rule_out_sites(Worker *worker, Version *version) {
  const Program *program = version->build.program;
  for (NodeId id = 1; id < program->node_count && !deadline_passed(&worker->search->deadline);
       id++) {
    const Node *node = program->nodes[id];
    const Node *parent = tree_parent(program, node);
    bool is_stored = parent && (parent->kind == NODE_DECLARE || parent->kind == NODE_RETURN ||
                                (parent->kind == NODE_ASSIGN && parent->children[1] == node));
    if (!is_stored || !node->type->scalar || !isfinite(version->site_costs[id]) ||
        node_has_effects(node))
      continue;
    Outcome outcome = version_probe(worker, version, node, &(Observer){.probe = withhold});
    for (NodeId part = id;
         !outcome.faulted && outcome.hash == version->first.hash && part <= node->last; part++)
      version->site_costs[part] = INFINITY;
  }
}

void version_study(Worker *worker, Version *version, float ceiling) {
  static const float thresholds[] = {5, 6.5F, 7.5F, 9.5F};
  for (; version->study < G_N_ELEMENTS(thresholds) && ceiling > thresholds[version->study];
       version->study++) {
    if (version->study == 0)
      take_checkpoints(worker, version);
    else if (version->study == 1 && !version->first.faulted)
      rule_out_sites(worker, version);
    else if (version->study > 1 && !version->first.faulted)
      holes_fill(worker, version, version->study == 3);
  }
}
