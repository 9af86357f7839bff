// The loop of InFix (Endres, Sakkas, Cosman, Jhala and Weimer, 2019): run the program, answer its
// error with a template or else a mutation, and repeat until a run is clean.
//
// InFix follows one chain of edits. We keep every proposal in a queue, ordered by how far it strays
// from what was typed, so that each reading is tried before any value is invented. An edit that
// gets the program further costs no more than the dearest edit before it, which lets a long row of
// slips be mended one after another. Further jobs only run ahead in the queue, so the answer does
// not depend on their number.
#include "input/search.h"

#include "logic/follow.h"

#include <inttypes.h>
#include <string.h>

enum {
  STALL_COST = 30,  // for going on from an edit that changed nothing about the failure
  UNREAD_COST = 12, // for each word split off that the program never reads
  ROUND_SIZE = 16,  // mutations made at a time
  ROUND_COST = 4,   // by which each round is dearer than the last
  MOST_IDLE = 2000, // candidates in a row that were all tried before: there is nothing left
  MOST_RIVALS = 12, // candidates tried after the first clean run
  MOST_SOLVINGS = 12,
};

// ---- Running ------------------------------------------------------------------------------------

static char *key_of(Bytes text) {
  return g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)text.data, text.size);
}

static bool search_can_probe(const Search *search) {
  return !search->has_failed && search->probes < search->query->most_probes &&
         !deadline_passed(search->query->deadline);
}

// A reading may well be the real input, and take its time. A guess that runs long is likelier to
// have sent the program into an endless loop.
static double allowance(const Search *search, uint32_t priority) {
  double generous = search->seconds / 4;
  return priority < COST_LOSS ? generous
                              : MIN(generous, search->seconds / 50 + 3 * search->first_seconds);
}

static void run_probes(Search *search, Probe *probes, uint32_t count) {
  search->has_failed = !prober_run(search->prober, probes, count, search->diag);
  search->probes += count;
  for (uint32_t i = 0; i < count && !search->has_failed; i++)
    g_hash_table_insert(search->outcomes, key_of(probes[i].input),
                        arena_copy(search->arena, &probes[i].outcome, sizeof(Outcome)));
  if (search->query->progress)
    search->query->progress(search->query->context, search->probes);
}

const Outcome *search_probe(Search *search, Bytes text) {
  g_autofree char *key = key_of(text);
  if (!g_hash_table_contains(search->outcomes, key) && search_can_probe(search))
    run_probes(search, &(Probe){.input = text, .seconds = allowance(search, COST_LOSS)}, 1);
  return g_hash_table_lookup(search->outcomes, key);
}

static Draft draft_of(Arena *out, const Search *search, const Candidate *candidate) {
  Bytes original = search->query->input;
  if (!candidate->parent)
    return (Draft){.text = original};
  g_autoptr(Arena) scratch = arena_new();
  Draft before = draft_of(scratch, search, candidate->parent);
  return draft_edit(out, original, before, candidate->proposal.edits, candidate->proposal.count);
}

// Runs the candidate, and on the other jobs those that are next in the queue.
static void run_ahead(Search *search, const Candidate *first, Bytes text) {
  uint32_t room = (uint32_t)MIN(search->query->jobs, search->query->most_probes - search->probes);
  Probe *probes = ARENA_ARRAY(search->scratch, Probe, room);
  probes[0] = (Probe){.input = text, .seconds = allowance(search, first->priority)};
  uint32_t count = 1;
  GSequenceIter *at = g_sequence_get_begin_iter(search->queue);
  for (; count < room && !g_sequence_iter_is_end(at); at = g_sequence_iter_next(at)) {
    const Candidate *next = g_sequence_get(at);
    // A likely reading is not kept waiting for a guess.
    if (next->priority >= first->priority + COST_LOSS)
      break;
    Bytes input = draft_of(search->scratch, search, next).text;
    g_autofree char *key = key_of(input);
    bool is_new = !g_hash_table_contains(search->outcomes, key);
    for (uint32_t i = 0; i < count; i++)
      is_new = is_new && !bytes_equal(probes[i].input, input);
    if (is_new)
      probes[count++] = (Probe){.input = input, .seconds = allowance(search, next->priority)};
  }
  run_probes(search, probes, count);
}

// ---- The queue ----------------------------------------------------------------------------------

static int by_priority(const void *left_pointer, const void *right_pointer,
                       void *unused G_GNUC_UNUSED) {
  const Candidate *left = left_pointer;
  const Candidate *right = right_pointer;
  if (left->priority != right->priority)
    return left->priority < right->priority ? -1 : 1;
  if (left->depth != right->depth)
    return left->depth > right->depth ? -1 : 1;
  if (left->proposal.cost != right->proposal.cost)
    return left->proposal.cost < right->proposal.cost ? -1 : 1;
  return (left->serial > right->serial) - (left->serial < right->serial);
}

static void enqueue(Search *search, const Candidate *parent, const Proposal *proposal,
                    uint32_t priority) {
  Candidate *child = ARENA_NEW(search->arena, Candidate);
  *child = (Candidate){.parent = parent,
                       .proposal = *proposal,
                       .priority = priority,
                       .cost = parent->cost + proposal->cost,
                       .depth = parent->depth + 1,
                       .serial = search->serial++,
                       .habits = parent->habits | proposal->habits,
                       .is_loose = parent->is_loose || proposal->is_sweeping ||
                                   proposal->cost >= COST_DROP || parent->has_stalled};
  g_sequence_insert_sorted(search->queue, child, by_priority, NULL);
}

static const Candidate *queue_head(const Search *search) {
  GSequenceIter *first = g_sequence_get_begin_iter(search->queue);
  return g_sequence_iter_is_end(first) ? NULL : g_sequence_get(first);
}

static Proposer proposer_for(Search *search, const Candidate *candidate, Bytes text) {
  g_array_set_size(search->proposals, 0);
  return (Proposer){.out = search->arena,
                    .text = text,
                    .outcome = candidate->outcome,
                    .literals = &search->literals,
                    .deadline = search->query->deadline,
                    .newline = search->newline,
                    .reads_lines = !search->query->code,
                    .habits = candidate->habits,
                    .repeat_count = candidate->repeat_count,
                    .proposals = search->proposals};
}

static int by_distance(const void *left, const void *right) {
  uint64_t one = ((const Solution *)left)->distance;
  uint64_t other = ((const Solution *)right)->distance;
  return (one > other) - (one < other);
}

static void propose_solutions(Search *search, Proposer *proposer) {
  const InputQuery *query = search->query;
  if (!query->code || proposer->outcome->want < WANT_KEY || !search_can_probe(search) ||
      search->solving_count++ >= MOST_SOLVINGS)
    return;
  Deadline deadline;
  deadline_start(&deadline, search->seconds / 5, query->deadline);
  g_autoptr(GArray) solutions = g_array_new(false, false, sizeof(Solution));
  search->probes++;
  follow_input(search->arena, prober_machine(search->prober), query->code,
               machine_setup(query, proposer->text, &deadline), solutions);
  g_array_sort(solutions, by_distance);
  const char *reason = make_edit(proposer, (Range){0}, "", NULL, true).reason;
  for (guint i = 0; i < solutions->len; i++) {
    Solution *solution = &g_array_index(solutions, Solution, i);
    g_autofree InputChange *edits = g_new(InputChange, solution->count);
    for (uint32_t j = 0; j < solution->count; j++) {
      const NewValue *value = &solution->values[j];
      Bytes text = bytes_of(arena_printf(search->arena, "%" PRId64, value->value));
      edits[j] = (InputChange){value->begin, value->end, text, reason, true};
    }
    propose_edits(proposer, edits, solution->count, COST_INVENT - 8 + MIN(i, 7));
  }
}

static bool fail_alike(const Outcome *left, const Outcome *right) {
  return left->want == right->want && left->line == right->line &&
         !g_strcmp0(left->message, right->message);
}

// A new value that fails on the same line has changed nothing, even if the message quotes it.
static bool fail_for_one_cause(const Outcome *left, const Outcome *right) {
  return left->want >= WANT_KEY ? left->want == right->want && left->line == right->line
                                : fail_alike(left, right);
}

// Whether it is back at a failure that it has met before, or a guess has made the run shorter.
static bool has_stalled(const Candidate *candidate) {
  const Candidate *parent = candidate->parent;
  if (parent && candidate->words_read < parent->words_read && candidate->proposal.cost >= COST_DROP)
    return true;
  // To remove a bad value only to find one missing: its replacement is in the queue already.
  if (parent && candidate->outcome->want == WANT_MORE && candidate->proposal.count == 1 &&
      !candidate->proposal.edits->text.size && candidate->words_read <= parent->words_read)
    return true;
  for (; parent; parent = parent->parent)
    if (fail_for_one_cause(candidate->outcome, parent->outcome) &&
        (candidate->words_read <= parent->words_read ||
         (parent->outcome->want >= WANT_KEY && candidate->priority >= COST_DROP)))
      return true;
  return false;
}

static void expand(Search *search, Candidate *candidate, Bytes text) {
  const Outcome *outcome = candidate->outcome;
  const Candidate *parent = candidate->parent;
  candidate->words_read = count_words(bytes_slice(text, 0, MIN(text.size, outcome->consumed)));
  candidate->has_stalled = has_stalled(candidate);
  if (parent && outcome->want == WANT_MORE)
    candidate->repeat_count = parent->repeat_count + fail_alike(outcome, parent->outcome);
  g_ptr_array_add(search->failures, candidate);
  // A guess that cannot even be read says nothing about the original's error.
  if (outcome->want >= WANT_KEY || search->root.outcome->want < WANT_KEY)
    search->fails_alike &= fail_alike(outcome, search->root.outcome);
  Proposer proposer = proposer_for(search, candidate, text);
  propose_all(&proposer);
  if (!candidate->has_stalled)
    propose_solutions(search, &proposer);
  for (guint i = 0; i < search->proposals->len; i++) {
    const Proposal *proposal = &g_array_index(search->proposals, Proposal, i);
    uint32_t priority = MAX(candidate->priority, proposal->cost);
    // Only the cheapest ways on keep the parent's place, and no chain of guesses keeps it for ever.
    if (parent && proposal->cost >= COST_INVENT)
      priority = MAX(priority, candidate->priority + proposal->cost - COST_INVENT +
                                   (candidate->depth % 4 == 0));
    if (candidate->has_stalled)
      priority += STALL_COST + proposal->cost / 2;
    enqueue(search, candidate, proposal, priority);
  }
}

// Half of the mutants come straight from the original, to stay near it.
static void mutate(Search *search) {
  for (int i = 0; i < ROUND_SIZE && !deadline_passed(search->query->deadline); i++) {
    gint32 choice = i % 2 ? g_rand_int_range(search->random, 0, (gint32)search->failures->len) : 0;
    const Candidate *parent = search->failures->pdata[choice];
    arena_clear(search->scratch);
    Proposer proposer =
        proposer_for(search, parent, draft_of(search->scratch, search, parent).text);
    propose_mutation(&proposer, search->random);
    for (guint j = 0; j < search->proposals->len; j++) {
      const Proposal *proposal = &g_array_index(search->proposals, Proposal, j);
      enqueue(search, parent, proposal,
              search->mutation_priority + (proposal->cost - COST_MUTATE) / 4);
    }
  }
  search->mutation_priority += ROUND_COST;
}

// ---- Choosing -----------------------------------------------------------------------------------

static size_t distance_of(const Search *search, Draft draft) {
  enum { MOST_COMPARED_SIZE = 256 };
  size_t distance = 0;
  for (uint32_t i = 0; i < draft.count; i++) {
    const InputChange *change = &draft.changes[i];
    Bytes before = bytes_slice(search->query->input, change->begin, change->end);
    size_t longer = MAX(before.size, change->text.size);
    distance += longer > MOST_COMPARED_SIZE ? longer : bytes_distance(before, change->text);
  }
  return distance;
}

static Answer answer_of(Search *search, const Candidate *candidate) {
  Draft draft = draft_of(search->arena, search, candidate);
  Bytes text = draft.text;
  size_t consumed = MIN(candidate->outcome->consumed, text.size);
  size_t words = count_words(text);
  size_t added = words - MIN(words, count_words(search->query->input));
  size_t unread = count_words(bytes_slice(text, consumed, text.size));
  // Moving a line break can strand words that the original did get read.
  size_t lost = search->root.words_read - MIN(search->root.words_read, words - unread);
  size_t stranded = MIN(unread, MAX(added, lost));
  return (Answer){.candidate = candidate,
                  .draft = draft,
                  .outcome = candidate->outcome,
                  .penalty = candidate->cost < COST_INVENT ? UNREAD_COST * MIN(stranded, 4) : 0,
                  .distance = distance_of(search, draft)};
}

static uint32_t score(const Answer *answer) {
  return answer->candidate->cost + answer->penalty;
}

// The closest wins, and then the one that runs more of the program.
static bool is_better(const Answer *one, const Answer *other) {
  if (score(one) != score(other))
    return score(one) < score(other);
  if (one->distance != other->distance)
    return one->distance < other->distance;
  return one->outcome->covered > other->outcome->covered;
}

static void accept(Search *search, const Candidate *candidate) {
  Answer answer = answer_of(search, candidate);
  if (!search->best.candidate) {
    search->best = answer;
    return;
  }
  bool wins = is_better(&answer, &search->best);
  if (score(&answer) == score(&search->best) && score(&answer) < COST_LOSS)
    search->alternative = wins ? search->best.draft.text : answer.draft.text;
  else if (wins)
    search->alternative = (Bytes){0};
  if (wins)
    search->best = answer;
}

// False if its text has been visited before.
static bool visit(Search *search, Candidate *candidate) {
  arena_clear(search->scratch);
  Bytes text = draft_of(search->scratch, search, candidate).text;
  char *key = key_of(text);
  if (!g_hash_table_add(search->visited, key) || text.size > 2 * (size_t)INPUT_MOST_SIZE)
    return false;
  if (!g_hash_table_contains(search->outcomes, key))
    run_ahead(search, candidate, text);
  candidate->outcome = g_hash_table_lookup(search->outcomes, key);
  if (!candidate->outcome)
    return false;
  if (candidate->outcome->want == WANT_NOTHING) {
    accept(search, candidate);
    return true;
  }
  if (candidate->outcome->is_tolerated && candidate->priority < COST_LOSS && !search->tolerated)
    search->tolerated = candidate;
  expand(search, candidate, text);
  return true;
}

static Candidate *dequeue(Search *search) {
  Candidate *head = (Candidate *)queue_head(search);
  g_sequence_remove(g_sequence_get_begin_iter(search->queue));
  return head;
}

static void find_first(Search *search) {
  for (int idle = 0; !search->best.candidate && search_can_probe(search) && idle < MOST_IDLE;) {
    const Candidate *head = queue_head(search);
    if (!head || head->priority >= search->mutation_priority)
      mutate(search);
    else
      idle = visit(search, dequeue(search)) ? 0 : idle + 1;
    // A program that reads until its input ends, without looking, wants more whatever it gets.
    if (search->tolerated && search->mutation_priority > COST_MUTATE && !search->best.candidate)
      accept(search, search->tolerated);
  }
}

// Those that could still prove as close as the best.
static void try_rivals(Search *search) {
  const Answer *best = &search->best;
  for (int count = 0; count < MOST_RIVALS && search_can_probe(search);) {
    const Candidate *head = queue_head(search);
    if (!head || head->priority > best->candidate->priority + best->penalty)
      return;
    Candidate *rival = dequeue(search);
    if (rival->cost <= score(best))
      count += visit(search, rival);
  }
}

// ---- The whole ----------------------------------------------------------------------------------

static const char *copy_or_null(Arena *out, const char *text) {
  return text ? arena_string(out, text) : NULL;
}

static const InputRepair *conclude(Arena *out, const Search *search) {
  enum { ENOUGH_TO_TELL = 10 };
  const Outcome *first = search->root.outcome;
  const Answer *best = &search->best;
  const Outcome *last = best->candidate ? best->outcome : first;
  Draft draft = best->draft;
  InputChange *changes = ARENA_ARRAY(out, InputChange, draft.count);
  for (uint32_t i = 0; i < draft.count; i++) {
    changes[i] = draft.changes[i];
    changes[i].text = bytes_copy(out, changes[i].text);
    changes[i].reason = arena_string(out, changes[i].reason);
  }
  Bytes original = bytes_copy(out, search->query->input);
  InputRepair repair = {
      .status = draft.count                         ? INPUT_FIXED
                : best->candidate                   ? INPUT_WORKS
                : first->want == WANT_OTHER_PROGRAM ? INPUT_NOT_THE_CAUSE
                                                    : INPUT_NOT_FOUND,
      .original = original,
      .input = draft_new(out, original, changes, draft.count).text,
      .change_count = draft.count,
      .changes = changes,
      .alternative = search->alternative.data ? bytes_copy(out, search->alternative) : (Bytes){0},
      .error_offset = UNKNOWN,
      .ran_out_of_time = deadline_passed(search->query->deadline),
      .probes = search->probes,
      .covered = last->covered,
      .statements = last->statements};
  if (repair.status != INPUT_WORKS) {
    repair.error = copy_or_null(out, first->message);
    repair.error_file = copy_or_null(out, first->file);
    repair.error_line = first->line;
    repair.error_offset = first->offset;
    repair.suspects_program = first->want == WANT_OTHER_PATH;
  }
  repair.always_fails_alike = repair.status == INPUT_NOT_FOUND && search->fails_alike &&
                              search->failures->len >= ENOUGH_TO_TELL;
  return arena_copy(out, &repair, sizeof repair);
}

static void run_search(Search *search) {
  double start = deadline_now();
  visit(search, &search->root);
  const Outcome *first = search->root.outcome;
  if (!first || first->want == WANT_NOTHING || first->want == WANT_OTHER_PROGRAM)
    return;
  search->first_seconds = first->timed_out ? 0 : deadline_now() - start;
  find_first(search);
  if (!search->best.candidate)
    return;
  try_rivals(search);
  if (search->best.candidate->is_loose)
    minimise(search);
}

const InputRepair *input_repair(Arena *out, const InputQuery *given, Diag *diag) {
  if (given->input.size > INPUT_MOST_SIZE) {
    diag_fail(diag, DIAG_SOURCE_LIMIT, (Span){0},
              "the input is larger than the %d bytes that can be mended", INPUT_MOST_SIZE);
    return NULL;
  }
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Arena) scratch = arena_new();
  InputQuery query = *given;
  query.input = bytes_copy(arena, given->input);
  query.jobs = MAX(1, given->jobs);
  query.most_probes = given->most_probes ? given->most_probes : INPUT_DEFAULT_PROBES;
  const guint32 seed[] = {(guint32)query.seed, (guint32)(query.seed >> 32)};
  Search search = {.query = &query,
                   .diag = diag,
                   .arena = arena,
                   .scratch = scratch,
                   .prober = prober_new(&query),
                   .random = g_rand_new_with_seed_array(seed, G_N_ELEMENTS(seed)),
                   .literals = literals_of_program(arena, &query),
                   .newline = strstr(query.input.data, "\r\n") ? "\r\n" : "\n",
                   .seconds = deadline_remaining(query.deadline),
                   .queue = g_sequence_new(NULL),
                   .outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                   .failures = g_ptr_array_new(),
                   .proposals = g_array_new(false, false, sizeof(Proposal)),
                   .mutation_priority = COST_MUTATE,
                   .fails_alike = true};
  run_search(&search);
  const InputRepair *repair = search.has_failed ? NULL : conclude(out, &search);
  g_array_unref(search.proposals);
  g_ptr_array_unref(search.failures);
  g_hash_table_unref(search.visited);
  g_hash_table_unref(search.outcomes);
  g_sequence_free(search.queue);
  literals_clear(&search.literals);
  g_rand_free(search.random);
  prober_free(search.prober);
  return repair;
}
