// The last check of a patch, by a path that shares nothing with overlays: its text is parsed afresh
// and every goal is run under the real limits.
#include "fix/search.h"

static uint32_t count_passes(Search *search, Patch patch, bool needs_all) {
  Build build;
  if (!build_open(search->workers, &search->original, patch, &build))
    return 0;
  uint32_t count = 0;
  for (uint32_t goal = 0; goal < search->goal_count && (!needs_all || count == goal); goal++) {
    uint64_t steps = needs_all ? 0 : 4 * search->goals[goal].usual_steps + BRIEF_STEPS / 2;
    count += run_goal(search->workers, &build, goal, (Running){.steps = steps}).passed;
  }
  build_close(&build);
  return count;
}

// False if the edit cannot be taken out, because a later one changed its text.
static bool without_edit(Arena *out, Patch patch, uint32_t edit, Patch *rest) {
  Replacement *kept = ARENA_ARRAY(out, Replacement, patch.count);
  uint32_t bit = 1U << edit;
  *rest = (Patch){0, kept};
  for (uint32_t index = 0; index < patch.count; index++) {
    Replacement replacement = patch.replacements[index];
    if (replacement.edits & bit && replacement.edits != bit)
      return false;
    if (replacement.edits == bit)
      continue;
    kept[rest->count++] = replacement;
  }
  return true;
}

void forget_edit(Arena *out, Fix *fix, uint32_t edit) {
  uint32_t earlier = (1U << edit) - 1;
  Replacement *copies = arena_copy(out, fix->patch.replacements, fix->patch.count * sizeof *copies);
  for (uint32_t index = 0; index < fix->patch.count; index++)
    copies[index].edits = (copies[index].edits & earlier) | (copies[index].edits >> 1 & ~earlier);
  fix->patch.replacements = copies;
  fix->edit_count--;
  for (uint32_t later = edit; later < fix->edit_count; later++)
    fix->edits[later] = fix->edits[later + 1];
}

bool verify_fix(Search *search, Fix *fix) {
  bool is_whole = fix->passed_count == search->goal_count;
  if (count_passes(search, fix->patch, is_whole) < fix->passed_count)
    return false;
  for (uint32_t edit = fix->edit_count - 1; edit-- > 0;) { // the last one was plainly needed
    Patch rest;
    if (!without_edit(search->out, fix->patch, edit, &rest) ||
        count_passes(search, rest, false) < fix->passed_count)
      continue;
    fix->patch = rest;
    fix->cost -= fix->edits[edit].cost;
    forget_edit(search->out, fix, edit);
  }
  return !steer_rejects(search, fix);
}
