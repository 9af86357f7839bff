// The reader of Daikon's traces, and all that is concluded from what it reads.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  fuzz_write("case.dtrace", (Bytes){(const char *)data, size});
  Diag diag;
  const Invariants *invariants =
      invariants_of_traces(arena, (const char *[]){"case.dtrace", NULL},
                           &(InvariantOptions){.keeps_all = size % 2}, NULL, &diag);
  if (!invariants) {
    fuzz_check_diag(NULL, &diag);
    return 0;
  }
  Report report = {.text = g_string_new(NULL)};
  report_invariants(&report, invariants);
  report_invariant_machines(&report, invariants);
  fuzz_check_report(&report);
  json_decref(report_json_invariants(NULL, invariants));
  return 0;
}
