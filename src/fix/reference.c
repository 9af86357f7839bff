// A teacher's solution as an oracle for new tests, and as a donor of code.
#include "fix/search.h"

#include <inttypes.h>
#include <string.h>

static bool answer(Search *search, Test *test, uint64_t steps) {
  Worker *worker = search->workers;
  Test open_ended = {.input = test->input, .arguments = test->arguments};
  test->has_expected =
      run_test(worker, search->request->reference, &open_ended, (Running){.steps = steps}).passed;
  test->expected = bytes_copy(search->out, (Bytes){worker->output->str, worker->output->len});
  return test->has_expected;
}

bool reference_consult(Search *search, Diag *diag) {
  uint32_t checked = 0;
  uint32_t passed = 0;
  for (uint32_t goal = 0; goal < search->goal_count; goal++) {
    Test *test = &search->goals[goal].test;
    if (test->has_expected && !search->goals[goal].is_prefix) {
      checked++;
      passed += passed ||
                run_test(search->workers, search->request->reference, test, (Running){0}).passed;
    }
    if (!search->goals[goal].wish && !test->has_expected && !answer(search, test, 0))
      return diag_fail(diag, DIAG_USAGE, (Span){0},
                       "test %s has no expected output, and the reference fails on it (%s)",
                       test->name, diag_kind_name(vm_fault(search->workers->vm)->kind));
  }
  if (checked && !passed) {
    search->ignores_reference = true;
    return true;
  }
  Suite nearby = nearby_inputs(search, search->request->reference, 2 * NEARBY_COUNT);
  Test *tests = (Test *)nearby.tests;
  search->nearby = (Suite){.tests = tests};
  for (uint32_t index = 0; index < nearby.count && search->nearby.count < NEARBY_COUNT; index++)
    if (answer(search, &tests[index], NEARBY_STEPS))
      tests[search->nearby.count++] = tests[index];
  return true;
}

// ---- Inputs on which the two differ -------------------------------------------------------------

static bool differs(Search *search, const Code *code, const Test *test) {
  return !run_test(search->workers, code, test, (Running){.steps = 2 * (uint64_t)NEARBY_STEPS})
              .passed;
}

static void count_failure(void *context, const Input *input) {
  *(uint32_t *)context += input->failed;
}

static uint32_t failed_reads(Search *search, const Test *test) {
  uint32_t count = 0;
  Observer observer = {.context = &count, .input = count_failure};
  run_test(search->workers, search->request->reference,
           &(Test){.input = test->input, .arguments = test->arguments},
           (Running){.steps = NEARBY_STEPS, .observer = &observer});
  return count;
}

static bool try_smaller(Search *search, const Code *code, Test *test, size_t begin, size_t end,
                        const char *text) {
  Test smaller = *test;
  smaller.input = bytes_of(arena_printf(search->out, "%.*s%s%s", (int)begin, test->input.data, text,
                                        test->input.data + end));
  if (failed_reads(search, &smaller) > failed_reads(search, test) ||
      !answer(search, &smaller, NEARBY_STEPS) || !differs(search, code, &smaller))
    return false;
  *test = smaller;
  return true;
}

// Word by word from the end: drop it, or else halve it while it is a number above 1.
static void shrink(Search *search, const Code *code, Test *test) {
  const size_t longest = 400;
  for (size_t end = test->input.size;
       end && test->input.size <= longest && strlen(test->input.data) == test->input.size;) {
    size_t begin = end;
    while (begin && !g_ascii_isspace(test->input.data[begin - 1]))
      begin--;
    bool is_gone = begin && begin < end && try_smaller(search, code, test, begin - 1, end, "");
    for (uint64_t number; !is_gone &&
                          strspn(test->input.data + begin, "0123456789") == end - begin &&
                          (number = g_ascii_strtoull(test->input.data + begin, NULL, 10)) > 1;) {
      const char *half = arena_printf(search->out, "%" PRIu64, number / 2);
      if (!try_smaller(search, code, test, begin, end, half))
        break;
      end = begin + strlen(half);
    }
    end = begin ? begin - 1 : 0;
  }
}

uint32_t reference_refute(Search *search, const Code *code, uint32_t most) {
  bool is_taken[NEARBY_COUNT] = {0};
  for (uint32_t index = 0; index < search->nearby.count; index++)
    is_taken[index] = !differs(search, code, &search->nearby.tests[index]);
  uint32_t count = 0;
  for (; count < most; count++) {
    const Test *shortest = NULL;
    for (uint32_t index = 0; index < search->nearby.count; index++)
      if (!is_taken[index] &&
          (!shortest || search->nearby.tests[index].input.size < shortest->input.size))
        shortest = &search->nearby.tests[index];
    if (!shortest)
      break;
    is_taken[shortest - search->nearby.tests] = true;
    Goal *goal = &search->goals[search->goal_count++];
    *goal = (Goal){.test = *shortest};
    if (most == 1)
      shrink(search, code, &goal->test);
  }
  return count;
}

// ---- Which variable is which --------------------------------------------------------------------

// The values that each name took, as a set of hashes of a goal and a value.
typedef struct {
  Search *search;
  uint32_t goal;
  GHashTable *values;
} Sampling;

static bool sample_step(void *context, const Node *step) {
  const uint64_t most_steps = 1500;
  const uint64_t most_elements = 8;
  Sampling *sampling = context;
  const Vm *vm = sampling->search->workers->vm;
  uint32_t frame = vm_frame_count(vm) - 1;
  const Function *function = vm_frame_function(vm, frame);
  (void)step;
  for (uint32_t index = 0; index < function->variable_count; index++) {
    const Variable *variable = function->variables[index];
    const Type *type = variable->type;
    Place place;
    Value value;
    if (!variable->name[0] || !vm_variable_place(vm, frame, variable, &place))
      continue;
    if (type->kind == TYPE_POINTER && vm_peek(vm, &place, &value))
      place.location = (Location){.address = value.bits};
    GHashTable *set = g_hash_table_lookup(sampling->values, variable->name);
    if (!set)
      g_hash_table_insert(sampling->values, (void *)variable->name,
                          set = g_hash_table_new(NULL, NULL));
    place.type = type->target ? type->target : type;
    for (uint64_t element = 0; element < (type->target ? most_elements : 1);
         element++, place.location.address += place.type->size)
      if (place.type->kind == TYPE_ARITHMETIC && vm_peek(vm, &place, &value) &&
          !value_is_uninitialised(value))
        g_hash_table_add(set, GUINT_TO_POINTER(hash_mix(
                                  2 * sampling->goal + (type->target != NULL),
                                  value_convert(value, place.type->scalar, SCALAR_F32).bits)));
  }
  return vm_steps(vm) < most_steps;
}

static GHashTable *sample(Search *search, const Code *code) {
  const uint32_t most_goals = 6;
  Sampling sampling = {
      search, 0,
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref)};
  Observer observer = {.context = &sampling, .step = sample_step};
  for (; sampling.goal < MIN(search->goal_count, most_goals); sampling.goal++) {
    const Test *test = &search->goals[sampling.goal].test;
    run_test(search->workers, code, &(Test){.input = test->input, .arguments = test->arguments},
             (Running){.observer = &observer});
  }
  return sampling.values;
}

static double likeness(GHashTable *left, GHashTable *right) {
  GHashTableIter values;
  void *value = NULL;
  guint shared = 0;
  for (g_hash_table_iter_init(&values, left); g_hash_table_iter_next(&values, &value, NULL);)
    shared += g_hash_table_contains(right, value);
  return shared / (1.0 + g_hash_table_size(left) + g_hash_table_size(right) - shared);
}

static int most_alike_first(const void *left, const void *right) {
  const Counterpart *first = left;
  const Counterpart *second = right;
  if (first->likeness != second->likeness)
    return first->likeness < second->likeness ? 1 : -1;
  int order = strcmp(first->theirs, second->theirs);
  return order ? order : strcmp(first->ours, second->ours);
}

void reference_map(Search *search) {
  g_autoptr(GHashTable) theirs = sample(search, search->request->reference);
  g_autoptr(GHashTable) ours = sample(search, search->request->code);
  g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Counterpart));
  GHashTableIter outer;
  GHashTableIter inner;
  void *names[2];
  void *sets[2];
  for (g_hash_table_iter_init(&outer, theirs);
       g_hash_table_iter_next(&outer, &names[0], &sets[0]);) {
    for (g_hash_table_iter_init(&inner, ours);
         g_hash_table_iter_next(&inner, &names[1], &sets[1]);) {
      Counterpart pair = {names[0], names[1],
                          (float)(likeness(sets[0], sets[1]) +
                                  (g_ascii_strcasecmp(names[0], names[1]) ? 0 : 0.15))};
      if (pair.likeness > 0.1)
        g_array_append_val(pairs, pair);
    }
  }
  g_array_sort(pairs, most_alike_first);
  search->donor = (Donor){vm_code_program(search->request->reference), pairs->len,
                          arena_copy(search->out, pairs->data, pairs->len * sizeof(Counterpart))};
}
