// What a search for a patch tells the ranking of lines.
#ifndef DARN_FIX_LEADS_H
#define DARN_FIX_LEADS_H

#include "fix/fix.h"
#include "locate/locate.h"

// Sets the request's leads: the edits that helped, and those of the best patch.
void fix_give_leads(Arena *out, const FixResult *result, LocateRequest *request);

#endif
