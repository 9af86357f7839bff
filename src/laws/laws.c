// Discovering and checking laws, from a subject to an answer in words.
#include "laws/caller.h"

enum { MOST_SEARCHES = 3 };

static void describe_functions(Arena *out, const Subject *subject, Laws *laws) {
  LawsFunction *functions = ARENA_ARRAY(out, LawsFunction, subject->function_count);
  g_autoptr(GPtrArray) notes = g_ptr_array_new();
  for (uint32_t i = 0; i < subject->notes->len; i++)
    g_ptr_array_add(notes, arena_string(out, subject->notes->pdata[i]));
  for (uint32_t i = 0; i < subject->function_count; i++) {
    const Record *record = &subject->functions[i];
    uint32_t arity = record->rows.arity;
    const char *arguments = "";
    for (uint32_t j = 0; j < arity; j++)
      arguments = arena_printf(out, "%s%s%s", arguments, j ? ", " : "",
                               subject->sorts[record->sorts[j]].name);
    uint32_t undefined = 0;
    for (uint32_t row = 0; row < record->rows.count; row++)
      undefined += row_at(&record->rows, row)[arity] == NO_VALUE;
    functions[i] = (LawsFunction){
        arena_string(out, record->name),
        arena_printf(out, "(%s) -> %s", arguments, subject->sorts[record->sorts[arity]].name),
        record->rows.count - undefined, undefined};
    if (!functions[i].row_count)
      g_ptr_array_add(notes, arena_printf(out, "`%s` has no rows%s", record->name,
                                          undefined ? ": every call failed" : ""));
  }
  laws->function_count = subject->function_count;
  laws->functions = functions;
  laws->notes = strings_keep(out, notes);
}

static LawStatement state(Arena *out, const Subject *subject, Evaluator *evaluator,
                          const Law *law) {
  LawStatement statement = spell_law(out, evaluator->data, law);
  statement.law = arena_copy(out, law, sizeof *law);
  evaluator->may_thin = law->is_sampled;
  evidence_describe(out, evaluator, law, subject->options->explain, &statement);
  return statement;
}

static Data *challenge(Subject *subject, Data *old, const GArray *laws, const Deadline *deadline) {
  data_free(old);
  for (uint32_t i = 0; i < laws->len && !deadline_passed(deadline); i++)
    generate_challenge(subject, &g_array_index(laws, Law, i));
  return data_new(subject);
}

// Counts the evidence again, and drops each law that no longer stands. Returns how many fell.
static uint32_t recount(const Data *data, GArray *laws, const Deadline *deadline) {
  g_auto(Evaluator) evaluator = evaluator_new(data, deadline);
  uint32_t kept = 0;
  uint32_t fallen = 0;
  for (uint32_t i = 0; i < laws->len; i++) {
    Law law = g_array_index(laws, Law, i);
    evaluator.gave_up = false;
    evaluator.may_thin = law.is_sampled;
    bool is_refuted = evidence_against(&evaluator, &law, (Asking){.most = 1});
    bool stands = law.breaks ? near_test(&evaluator, &law) : !is_refuted;
    if (!is_refuted)
      law.support = evidence_for(&evaluator, &law, (Asking){0});
    fallen += !stands && !law.breaks;
    if (stands && !evaluator.gave_up)
      g_array_index(laws, Law, kept++) = law;
  }
  g_array_set_size(laws, kept);
  return fallen;
}

// A fallen law may have hidden true ones that follow from it, so the search is made again on the
// rows that the challenge added. Searching ends early, to leave time for the challenge.
static Data *search_and_challenge(Subject *subject, GArray *laws, Laws *answer) {
  LawsOptions options = *subject->options;
  Deadline early;
  deadline_start(&early, 0.8 * deadline_remaining(options.deadline), options.deadline);
  options.deadline = &early;
  Data *data = data_new(subject);
  for (uint32_t round = 0; round < MOST_SEARCHES; round++) {
    double start = deadline_now();
    answer->size = search_laws(data, &options, g_array_set_size(laws, 0));
    answer->is_complete = answer->size == options.size && !deadline_passed(&early);
    Deadline calling;
    deadline_start(&calling, deadline_remaining(subject->options->deadline) / 2,
                   subject->options->deadline);
    data = challenge(subject, data, laws, &calling);
    answer->is_complete &= !deadline_passed(&calling);
    if (!recount(data, laws, subject->options->deadline) ||
        deadline_remaining(&early) < 2 * (deadline_now() - start))
      break;
  }
  search_rank(laws, !options.all);
  return data;
}

const Laws *laws_discover(Arena *out, Subject *subject) {
  const LawsOptions *options = subject->options;
  Laws *answer = ARENA_NEW(out, Laws);
  g_autoptr(GArray) laws = g_array_new(false, false, sizeof(Law));
  g_autoptr(Data) data = NULL;
  if (subject->caller) {
    data = search_and_challenge(subject, laws, answer);
  } else {
    data = data_new(subject);
    answer->size = search_laws(data, options, laws);
    answer->is_complete = answer->size == options->size;
  }
  answer->is_complete &= !deadline_passed(options->deadline);
  g_auto(Evaluator) evaluator = evaluator_new(data, options->deadline);
  LawStatement *statements = ARENA_ARRAY(out, LawStatement, laws->len);
  for (uint32_t i = 0; i < laws->len; i++) {
    const Law *law = &g_array_index(laws, Law, i);
    if (law->breaks)
      continue;
    if (options->all || law->name || answer->count < options->top)
      statements[answer->count++] = state(out, subject, &evaluator, law);
    else
      answer->further_count++;
  }
  for (uint32_t i = 0; i < laws->len; i++)
    if (g_array_index(laws, Law, i).breaks)
      statements[answer->count + answer->near_count++] =
          state(out, subject, &evaluator, &g_array_index(laws, Law, i));
  answer->laws = statements;
  answer->near_laws = statements + answer->count;
  describe_functions(out, subject, answer);
  return answer;
}

const Laws *laws_check(Arena *out, Subject *subject, const LawStatement *saved, uint32_t count,
                       Diag *diag) {
  const Deadline *deadline = subject->options->deadline;
  g_autoptr(Data) data = data_new(subject);
  g_autoptr(GArray) laws = g_array_new(false, false, sizeof(Law));
  for (uint32_t i = 0; i < count; i++) {
    Law law;
    const char *problem = parse_law(out, data, &saved[i], &law);
    if (problem) {
      diag_fail(diag, DIAG_FILE, (Span){0}, "saved law %u does not fit: %s", i + 1, problem);
      return NULL;
    }
    law.name = saved[i].name;
    g_array_append_val(laws, law);
  }
  if (subject->caller)
    data = challenge(subject, data, laws, deadline);
  g_auto(Evaluator) evaluator = evaluator_new(data, deadline);
  Laws *answer = ARENA_NEW(out, Laws);
  LawStatement *statements = ARENA_ARRAY(out, LawStatement, count);
  for (uint32_t i = 0; i < count && !deadline_passed(deadline); i++) {
    Law *law = &g_array_index(laws, Law, i);
    law->breaks = evidence_against(&evaluator, law, (Asking){0});
    law->support = evidence_for(&evaluator, law, (Asking){0});
    statements[answer->count++] = state(out, subject, &evaluator, law);
    answer->broken_count += law->breaks > 0;
  }
  answer->is_check = true;
  answer->is_complete = !deadline_passed(deadline);
  answer->laws = statements;
  describe_functions(out, subject, answer);
  return answer;
}
