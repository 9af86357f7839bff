#include "input/probe.h"
void solve_values(Arena *out, Vm *vm, const InputQuery *query, Bytes input,
                  const Deadline *deadline, GArray *solutions) {}
