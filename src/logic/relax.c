// What a probe's value becomes in each kind of formula.
#include "logic/encode.h"

enum { MOST_RELAXATIONS = 400, MOST_OBSTACLES = 2000 };

// ---- Soft statements (Jose and Majumdar, 2011) --------------------------------------------------

// A roadblock is broken where the state satisfies a passing run's interpolant with the value as
// written, and does not with the new one. Hard code maps each interpolant to the next by itself, so
// only blocks that end at a soft probe need one.
static void add_obstacles(Encoder *encoder, State *state, const Call *call, const Probe *probe,
                          uint32_t target, const Word *relaxed) {
  Terms *terms = &encoder->logic->terms;
  const GPtrArray *blocks = g_hash_table_lookup(encoder->logic->roadblocks, probe);
  const Word *written = words_get(state->registers, target);
  for (guint index = 0; encoder->obstacles && blocks && index < blocks->len; index++) {
    const Block *block = blocks->pdata[index];
    if (block->call->context != call->context || encoder->obstacles->len >= MOST_OBSTACLES)
      continue;
    state->registers.items[target] = written;
    const Term *before = proof_apply(encoder, state, block);
    state->registers.items[target] = relaxed;
    const Term *after = before && before != terms->no ? proof_apply(encoder, state, block) : NULL;
    if (!after || after == before)
      continue;
    Obstacle obstacle = {
        block, term_and(terms, term_and(terms, state->guard, before), term_not(terms, after))};
    if (obstacle.is_broken != terms->no)
      g_array_append_val(encoder->obstacles, obstacle);
  }
}

static bool set_free(Encoder *encoder, State *state, const Call *call, uint32_t index,
                     uint32_t target) {
  Logic *logic = encoder->logic;
  const Probe *probe = &logic->probes->probes[index];
  const Term *selector = encoder->selectors[probe->site];
  bool is_macro = logic->probes->sites[probe->site].kind == SITE_MACRO;
  if (!selector || (probe->is_inner && !is_macro))
    return true;
  if (!scalar_is_integer(probe->scalar) || encoder->relaxations->len >= MOST_RELAXATIONS) {
    encoder->is_partial = true;
    return true;
  }
  const Term *value = is_macro ? logic_variable(logic, NAME_MACRO, probe->site)
                               : logic_variable(logic, NAME_FREE, logic->free_count++);
  if (probe->is_condition)
    value = term_choose(&logic->terms, term_flag(&logic->terms, value->number),
                        term_number(&logic->terms, 1), term_number(&logic->terms, 0));
  else if (!state_require(encoder, state, operate_range(encoder, value, probe->scalar), true))
    return false;
  Relaxation relaxation = {index, term_and(&logic->terms, state->guard, selector), value};
  g_array_append_val(encoder->relaxations, relaxation);
  const Word *written = words_get(state->registers, target);
  const Word *free = word_new(encoder, written->value, value);
  const Word *relaxed = word_choose(encoder, selector, free, written, written);
  add_obstacles(encoder, state, call, probe, target, relaxed);
  state->registers.items[target] = relaxed;
  return true;
}

// ---- Edits --------------------------------------------------------------------------------------

uint32_t relax_choices(const Site *site, Operator operations[OPERATOR_COUNT]) {
  uint32_t count = 0;
  for (Operator operation = OPERATOR_ADD; operation <= OPERATOR_OR; operation++) {
    bool is_new = operation != site->node->operation;
    if (site->kind == SITE_OFF_BY_ONE ? operation <= OPERATOR_SUBTRACT
        : site->kind == SITE_RELATION
            ? is_new && operator_compares(operation)
            : site->kind == SITE_JUNCTION && is_new && operation >= OPERATOR_AND)
      operations[count++] = operation;
  }
  return count;
}

const Term *relax_flag(Logic *logic, Choice choice) {
  return term_flag(&logic->terms, -1 - ((int64_t)choice.site * OPERATOR_COUNT + choice.operation));
}

// A difference that makes the written comparison with zero come out as given.
static const Term *difference_for(Terms *terms, Operator written, bool holds) {
  int64_t difference = -1;
  while (COMPARE(written, difference, 0) != holds)
    difference++;
  return term_number(terms, difference);
}

static const Term *edited_value(Terms *terms, const Site *site, Operator operation,
                                const Term *value) {
  if (site->kind == SITE_OFF_BY_ONE)
    return term_arithmetic(terms, operation, value, term_number(terms, 1));
  if (site->kind == SITE_JUNCTION)
    return term_number(terms, operation == OPERATOR_OR);
  const Term *zero = term_number(terms, 0);
  const Term *holds = term_compare(terms, operation, value, zero);
  Operator written = site->node->operation;
  if (holds == term_compare(terms, written, value, zero))
    return value;
  return term_choose(terms, holds, difference_for(terms, written, true),
                     difference_for(terms, written, false));
}

static void offer_edits(Encoder *encoder, State *state, uint32_t site, uint32_t target) {
  Logic *logic = encoder->logic;
  const Site *own = &logic->probes->sites[site];
  const Word *written = words_get(state->registers, target);
  if (written->unset == logic->terms.yes)
    return;
  const Term *value = word_term(encoder, written);
  const Term *result = value;
  Operator operations[OPERATOR_COUNT];
  for (uint32_t index = relax_choices(own, operations); index-- > 0;) {
    const Term *edited = edited_value(&logic->terms, own, operations[index], value);
    if (edited != value)
      result = term_choose(&logic->terms, relax_flag(logic, (Choice){site, operations[index]}),
                           edited, result);
  }
  Word word = *written;
  word.term = word_new(encoder, written->value, result)->term;
  state->registers.items[target] = arena_copy(encoder->arena, &word, sizeof word);
}

// ---- Summaries ----------------------------------------------------------------------------------

static void forget_terms(Encoder *encoder, Words words) {
  encoder->work += words.count / 16;
  for (uint32_t index = 0; index < words.count; index++) {
    const Word *word = words.items[index];
    if (word && (word->term || word->unset))
      words.items[index] =
          word->is_unset ? word_unset(encoder) : word_new(encoder, word->value, NULL);
  }
}

// The statement starts from the passing run's own state, and must end in its interpolant.
static void summarise(Encoder *encoder, State *state, const Probe *probe) {
  Terms *terms = &encoder->logic->terms;
  const GPtrArray *blocks = encoder->proof->blocks;
  const Block *block = NULL;
  while (encoder->block_number < blocks->len && (!block || block->probe != probe))
    block = blocks->pdata[encoder->block_number++];
  const Term *kept = block && block->interpolant ? proof_apply(encoder, state, block) : NULL;
  if (kept)
    encoder->passes =
        term_and(terms, encoder->passes, term_or(terms, term_not(terms, state->guard), kept));
  if (encoder->state_count == 1)
    state->guard = terms->yes;
  encoder->is_abandoned |= encoder->passes->depth > TERM_MOST_DEPTH;
  forget_terms(encoder, state->registers);
  forget_terms(encoder, state->cells);
}

bool relax_probe(Encoder *encoder, State *state, const Call *call, uint32_t probe, const Word *word,
                 uint32_t target) {
  Logic *logic = encoder->logic;
  const Probe *own = &logic->probes->probes[probe];
  bool is_edit = logic->probes->sites[own->site].kind >= SITE_OFF_BY_ONE;
  state_write(encoder, state, NAME_REGISTER, target, word, own->node);
  if (encoder->mode == MODE_RELAXED)
    return set_free(encoder, state, call, probe, target);
  if (is_edit &&
      (encoder->mode == MODE_EDITED || (encoder->mode == MODE_SUMMARIES && state->is_actual)))
    offer_edits(encoder, state, own->site, target);
  if (!is_edit && encoder->mode == MODE_SUMMARIES && state->is_actual && !own->is_inner)
    summarise(encoder, state, own);
  if (!is_edit && encoder->mode == MODE_PROOF) {
    Block *block = proof_end_block(encoder, state);
    block->probe = own;
    block->result = logic_variable(logic, NAME_REGISTER, target);
    block->call = call;
    block->registers =
        arena_copy(encoder->arena, state->registers.items, state->registers.count * sizeof(Word *));
    encoder->work += state->registers.count / 8;
  }
  return true;
}
