#include "fix/leads.h"

void fix_give_leads(Arena *out, const FixResult *result, LocateRequest *request) {
  const Fix *best = result->status == FIX_FIXED ? result->fixes : NULL;
  Lead *leads = ARENA_ARRAY(out, Lead, result->lead_count + FIX_MOST_EDITS);
  uint32_t count = 0;
  // An edit that undoes a harmful one seems to go the whole way and more, but mends nothing.
  for (const FixLead *lead = result->leads; lead < result->leads + result->lead_count; lead++)
    if (lead->progress < 1 || (best && lead->progress == 1))
      leads[count++] = (Lead){.place = lead->edit.place,
                              .mistake = edit_kind_mistake(lead->edit.kind),
                              .cost = lead->cost,
                              .edit_count = lead->edit_count,
                              .progress = lead->progress};
  for (uint32_t index = 0; best && index < best->edit_count; index++)
    leads[count++] = (Lead){.place = best->edits[index].place,
                            .mistake = edit_kind_mistake(best->edits[index].kind),
                            .cost = best->cost,
                            .edit_count = best->edit_count,
                            .progress = 1,
                            .is_chosen = true};
  request->lead_count = count;
  request->leads = leads;
}
