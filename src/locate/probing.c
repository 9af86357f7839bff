// Asking "what if this value were another?" by running the program: a condition is flipped (Zhang,
// Gupta and Gupta, 2006), and a number is moved by one or towards what the test expects. It needs
// no solver, so it serves for floating point, pointers and long loops too, but it tries few values.
#include "locate/study.h"

#include <math.h>
#include <string.h>

enum { MOST_WORK = 12000000, RUN_WORK = 300, MOST_LISTED = 40, MOST_MENDS = 3 };

typedef enum { ALTER_ADD, ALTER_SET, ALTER_SCALE } AlterKind;

typedef struct {
  uint32_t probe;
  uint32_t time; // which of its executions, from 1; 0 for all
  AlterKind kind;
  double amount; // a condition is flipped whatever these two say
} Alteration;

typedef struct {
  const Study *study;
  GString *output;
  uint64_t work;
  // Of the run in progress.
  Alteration alteration;
  uint32_t *counts; // by probe
  uint32_t seen;
  bool has_altered;
  Value altered; // the first such value
} Prober;

// A failing test, and the number that it printed wrongly, if it was one.
typedef struct {
  uint32_t test;
  uint32_t *counts; // of each probe's executions before it went wrong
  bool has_numbers;
  double got;
  double wanted;
} Target;

static bool is_alike(const Probes *probes, uint32_t left, uint32_t right) {
  uint32_t site = probes->probes[left].site;
  return left == right || (probes->sites[site].macro && site == probes->probes[right].site);
}

static void alter_value(void *context, const Node *node, Value *value) {
  Prober *prober = context;
  const Probes *probes = prober->study->probes;
  Alteration alteration = prober->alteration;
  if (prober->counts) {
    prober->counts[node->integer]++;
    return;
  }
  if (!is_alike(probes, (uint32_t)node->integer, alteration.probe) ||
      (alteration.time && ++prober->seen != alteration.time))
    return;
  const Probe *probe = &probes->probes[node->integer];
  if (value_is_uninitialised(*value) && (alteration.kind != ALTER_SET || probe->is_condition))
    return;
  long double number = alteration.kind == ALTER_SET ? 0 : value_number(*value, probe->scalar);
  number = alteration.kind == ALTER_SCALE ? number * alteration.amount : number + alteration.amount;
  *value = probe->is_condition
               ? value_integer(!value->integer)
               : value_convert(value_floating(SCALAR_F80, number), SCALAR_F80, probe->scalar);
  if (!prober->has_altered)
    prober->altered = *value;
  prober->has_altered = true;
}

static Verdict run(Prober *prober, uint32_t test, Alteration alteration) {
  const Study *study = prober->study;
  const Verdict *usual = &study->runs[test].verdict;
  Judging judging = study->judging;
  judging.observer = &(Observer){.context = prober, .probe = alter_value};
  judging.stop_early = true;
  // A run that never ends is mended only if it then ends soon.
  judging.setup.steps = usual->steps >= COVERAGE_STEPS ? 20000 : 3 * usual->steps + 1000;
  prober->alteration = alteration;
  prober->seen = 0;
  prober->has_altered = false;
  Verdict verdict = suite_judge(study->request->vm, study->probes->code,
                                &study->request->suite->tests[test], &judging, prober->output);
  prober->work += RUN_WORK + verdict.steps;
  return verdict;
}

// ---- What to try --------------------------------------------------------------------------------

static bool read_number_around(Bytes text, size_t offset, double *number) {
  while (offset && strchr("0123456789.-", text.data[offset - 1]))
    offset--;
  char digits[64] = "";
  memcpy(digits, text.data + offset, MIN(text.size - offset, sizeof digits - 1));
  char *end = NULL;
  *number = g_ascii_strtod(digits, &end);
  return end > digits && isfinite(*number);
}

static Target aim(Prober *prober, Arena *out, uint32_t test) {
  Target target = {.test = test,
                   .counts = ARENA_ARRAY(out, uint32_t, prober->study->probes->count)};
  prober->counts = target.counts;
  Verdict verdict = run(prober, test, (Alteration){0});
  prober->counts = NULL;
  Bytes output = {prober->output->str, prober->output->len};
  Bytes expected = prober->study->request->suite->tests[test].expected;
  if (!verdict.differs)
    return target;
  target.has_numbers = read_number_around(output, verdict.output_offset, &target.got) &&
                       read_number_around(expected, verdict.expected_offset, &target.wanted);
  if (!target.has_numbers && verdict.output_offset < output.size &&
      verdict.expected_offset < expected.size) {
    target.got = output.data[verdict.output_offset];
    target.wanted = expected.data[verdict.expected_offset];
    target.has_numbers = true;
  }
  return target;
}

enum { WAYS = 9, TIMES = 9 };

// Every time, then the last few and the first few.
static bool choose_time(uint32_t count, uint32_t turn, uint32_t *time) {
  uint32_t from_end = turn / 2;
  *time = !turn ? 0 : turn % 2 ? count - from_end : from_end;
  return count && (!turn || (count > 1 && turn <= count));
}

static bool choose_alteration(const Prober *prober, const Target *target, uint32_t probe,
                              uint32_t turn, Alteration *alteration) {
  const Probes *probes = prober->study->probes;
  const Probe *own = &probes->probes[probe];
  double gap = target->wanted - target->got;
  const Alteration ways[WAYS] = {{.kind = ALTER_ADD, .amount = 1},
                                 {.kind = ALTER_ADD, .amount = -1},
                                 {.kind = ALTER_SET, .amount = 0},
                                 {.kind = ALTER_SET, .amount = 1},
                                 {.kind = ALTER_SCALE, .amount = -1},
                                 {.kind = ALTER_SET, .amount = target->wanted},
                                 {.kind = ALTER_ADD, .amount = gap},
                                 {.kind = ALTER_ADD, .amount = -gap},
                                 {.kind = ALTER_SCALE, .amount = target->wanted / target->got}};
  uint32_t way = turn % WAYS;
  *alteration = ways[way];
  alteration->probe = probe;
  if (own->is_condition)
    return choose_time(target->counts[probe], turn, &alteration->time) && turn < 4 * TIMES;
  if ((way >= 5 && !target->has_numbers) || !isfinite(alteration->amount) ||
      (probes->sites[own->site].macro && turn >= WAYS))
    return false;
  return choose_time(target->counts[probe], turn / WAYS, &alteration->time);
}

// ---- Judging ------------------------------------------------------------------------------------

typedef struct {
  Alteration best; // the mend that breaks the fewest witnesses
  Value value;
  uint32_t test;
  uint32_t mend_count[MOST_TARGETS];
  bool advances[MOST_TARGETS];
  bool has_best;
} Findings;

static uint32_t count_broken(Prober *prober, Alteration alteration) {
  const Study *study = prober->study;
  uint32_t count = 0;
  for (uint32_t index = 0; index < study->witness_count; index++)
    count += study->runs[study->witnesses[index]].verdict.steps < COVERAGE_STEPS &&
             run(prober, study->witnesses[index], alteration).kind != VERDICT_PASSED;
  return count;
}

static void try_alteration(Prober *prober, uint32_t target, Alteration alteration,
                           Findings *findings, Probing *probing) {
  uint32_t test = prober->study->targets[target];
  const Verdict *usual = &prober->study->runs[test].verdict;
  Verdict verdict = run(prober, test, alteration);
  findings->advances[target] |=
      verdict.kind == VERDICT_PASSED || verdict.expected_offset > usual->expected_offset + 1;
  if (verdict.kind != VERDICT_PASSED || !prober->has_altered)
    return;
  findings->mend_count[target]++;
  if (findings->has_best && (!probing->broken_count || findings->test != test))
    return;
  Value value = prober->altered;
  uint32_t broken = count_broken(prober, alteration);
  if (findings->has_best && broken >= probing->broken_count)
    return;
  findings->has_best = true;
  findings->best = alteration;
  findings->value = value;
  findings->test = test;
  probing->broken_count = broken;
}

// The witnesses only stand for the passing tests, so before all are called safe, all are run.
static const char *tell_regression(Prober *prober, Alteration alteration, Probing *probing) {
  const Study *study = prober->study;
  for (uint32_t test = 0; test < study->request->suite->count && !probing->broken_count; test++) {
    if (!study->passed[test])
      continue;
    if (prober->work > 2 * MOST_WORK || study->runs[test].verdict.steps >= COVERAGE_STEPS ||
        deadline_passed(study->judging.setup.deadline))
      return "";
    probing->broken_count += run(prober, test, alteration).kind != VERDICT_PASSED;
  }
  if (!probing->broken_count)
    return study->witness_count ? ", and no passing test depends on its present value" : "";
  return probing->broken_count == 1 ? ", but a passing test depends on its present value"
                                    : ", but several passing tests depend on its present value";
}

static void conclude(Prober *prober, const Findings *findings, Probing *probing) {
  const Study *study = prober->study;
  for (uint32_t target = 0; target < study->target_count; target++) {
    probing->mends[target] = findings->mend_count[target] > 0;
    probing->mended_count += probing->mends[target];
    probing->advanced_count += findings->advances[target];
  }
  if (!findings->has_best)
    return;
  uint32_t tests[MOST_LISTED] = {findings->test};
  uint32_t count = 1;
  uint32_t tried = 1;
  uint32_t mended = 1;
  for (uint32_t test = 0; test < study->request->suite->count && tried < MOST_LISTED; test++) {
    if (study->passed[test] || test == findings->test || prober->work > 2 * MOST_WORK)
      continue;
    tried++;
    bool passes = run(prober, test, findings->best).kind == VERDICT_PASSED;
    mended += passes;
    if (passes && prober->altered.bits == findings->value.bits)
      tests[count++] = test;
  }
  probing->is_alike = mended == tried && !findings->best.time;
  uint32_t time = findings->best.time;
  probing->reason = arena_printf(study->out, "%s%s, %s would pass%s",
                                 study_suppose(study, findings->best.probe, findings->value),
                                 time ? arena_printf(study->out, " on pass %u", time) : "",
                                 study_name_tests(study, tests, count),
                                 tell_regression(prober, findings->best, probing));
}

const Probing *probing_run(const Study *study, const bool *sites) {
  const Probes *probes = study->probes;
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GString) output = g_string_new(NULL);
  Prober prober = {.study = study, .output = output};
  Probing *probings = ARENA_ARRAY(study->out, Probing, probes->count);
  Findings *findings = ARENA_ARRAY(scratch, Findings, probes->count);
  Target targets[MOST_TARGETS];
  for (uint32_t target = 0; target < study->target_count; target++)
    targets[target] = aim(&prober, scratch, study->targets[target]);
  // Every probe has its turn at the likeliest changes before any has the rest.
  for (uint32_t turn = 0; turn < WAYS * TIMES; turn++) {
    for (uint32_t target = 0; target < study->target_count; target++) {
      for (uint32_t probe = 0; probe < probes->count && prober.work < MOST_WORK; probe++) {
        Alteration alteration;
        if ((!sites || sites[probes->probes[probe].site]) &&
            findings[probe].mend_count[target] < (target ? 1 : MOST_MENDS) &&
            choose_alteration(&prober, &targets[target], probe, turn, &alteration) &&
            !deadline_passed(study->judging.setup.deadline))
          try_alteration(&prober, target, alteration, &findings[probe], &probings[probe]);
      }
    }
  }
  for (uint32_t probe = 0; probe < probes->count; probe++)
    conclude(&prober, &findings[probe], &probings[probe]);
  return probings;
}
