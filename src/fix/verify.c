// The last check of a patch, by a path that shares nothing with overlays: its text is parsed afresh
// and every test is run under the real limits.
#include "fix/search.h"

static uint32_t count_passes(Search *search, Patch patch, bool needs_all) {
  Build build;
  if (!build_open(search->workers, search->sources, patch, &build))
    return 0;
  uint32_t count = 0;
  for (uint32_t test = 0; test < search->test_count && (!needs_all || count == test); test++) {
    uint64_t steps = needs_all ? 0 : 100 * search->usual_steps[test] + 1000000;
    count += trial_run(search->workers, build.code, test, (Running){.steps = steps}).passed;
  }
  build_close(&build);
  return count;
}

// False if the edit cannot be taken out, because a later one changed its text.
static bool without_edit(Arena *out, Patch patch, uint32_t bit, Patch *rest) {
  Replacement *kept = ARENA_ARRAY(out, Replacement, patch.count);
  *rest = (Patch){0, kept};
  for (uint32_t index = 0; index < patch.count; index++) {
    uint32_t edits = patch.replacements[index].edits;
    if (edits & bit && edits != bit)
      return false;
    if (edits != bit)
      kept[rest->count++] = patch.replacements[index];
  }
  return true;
}

bool verify_fix(Search *search, Fix *fix) {
  bool is_whole = fix->passed_count == search->test_count;
  if (count_passes(search, fix->patch, is_whole) != fix->passed_count)
    return false;
  for (uint32_t edit = fix->edit_count - 1; edit-- > 0;) { // the last one was plainly needed
    Patch rest;
    if (!without_edit(search->out, fix->patch, 1U << edit, &rest) ||
        count_passes(search, rest, false) < fix->passed_count)
      continue;
    fix->patch = rest;
    fix->passed_count = count_passes(search, rest, false);
    fix->cost -= fix->edits[edit].cost;
    fix->edit_count--;
    for (uint32_t later = edit; later < fix->edit_count; later++)
      fix->edits[later] = fix->edits[later + 1];
  }
  return true;
}
