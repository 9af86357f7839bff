#include "fix/search.h"
void rank_solutions(Search *search) {
  (void)search;
}
