// A run as a formula, by following every path of the bytecode that a change could open.
//
// A branch on a term forks the state. The state that is earliest in its function always moves next,
// so the two sides meet where they join, and merge. Calls are followed in place. Loops and
// recursion go on for as long as the witnesses ask, and a little longer.
#include "logic/encode.h"

#include <string.h>

enum { MOST_DETOURS = 2, MOST_DEPTH = 200, MOST_WAITING = 64, CLOCK_WORK = 1 << 12 };

// One call in progress.
typedef struct {
  Encoder *encoder;
  Foreign *foreign;
  const Call *call;
  GPtrArray *waiting; // states; those that have returned are one past the last instruction
} Explorer;

static void explore_call(const Explorer *caller, State *state, const Routine *routine,
                         const CallSite *site, uint32_t base, GPtrArray *returned);

static void enqueue(const Explorer *explorer, State *state) {
  for (guint index = 0; index < explorer->waiting->len; index++)
    if (state_merge(explorer->encoder, explorer->waiting->pdata[index], state))
      return;
  if (state->is_actual || explorer->waiting->len < MOST_WAITING) {
    g_ptr_array_add(explorer->waiting, state);
  } else {
    explorer->encoder->is_partial = true;
    explorer->encoder->state_count--;
  }
}

static State *dequeue(const Explorer *explorer) {
  guint first = explorer->waiting->len;
  uint32_t earliest = explorer->call->routine->count;
  for (guint index = 0; index < explorer->waiting->len; index++) {
    const State *state = explorer->waiting->pdata[index];
    if (state->at < earliest) {
      earliest = state->at;
      first = index;
    }
  }
  return first < explorer->waiting->len ? g_ptr_array_steal_index(explorer->waiting, first) : NULL;
}

static uint32_t register_at(const Explorer *explorer, uint32_t offset) {
  return explorer->call->base + offset / sizeof(Value);
}

static const Word *get(const Explorer *explorer, const State *state, uint32_t offset) {
  if (offset / sizeof(Value) == explorer->call->routine->zero)
    return word_new(explorer->encoder, (Value){0}, NULL);
  return state_read(explorer->encoder, state, NAME_REGISTER, register_at(explorer, offset));
}

static bool put(const Explorer *explorer, State *state, uint32_t offset, const Word *word) {
  if (word)
    state_write(explorer->encoder, state, NAME_REGISTER, register_at(explorer, offset), word,
                explorer->call->routine->origins[state->at].node);
  return word != NULL;
}

static const Word *constant(Encoder *encoder, Value value) {
  return value_is_uninitialised(value) ? word_unset(encoder) : word_new(encoder, value, NULL);
}

// ---- Branches -----------------------------------------------------------------------------------

// A way that the witnesses do not go.
static void branch_off(const Explorer *explorer, const State *state, const Term *condition,
                       int32_t distance) {
  Encoder *encoder = explorer->encoder;
  Terms *terms = &encoder->logic->terms;
  if (encoder->mode == MODE_PROOF || term_and(terms, state->guard, condition) == terms->no)
    return;
  if (distance <= 0 && state->detours >= MOST_DETOURS) {
    encoder->is_partial = true;
    return;
  }
  State *fork = state_fork(encoder, state);
  fork->detours += distance <= 0;
  fork->at += distance;
  state_require(encoder, fork, condition, false);
  enqueue(explorer, fork);
}

static bool branch_on(const Explorer *explorer, State *state, const Term *condition,
                      int32_t distance) {
  state->at += distance - 1;
  if (!state_require(explorer->encoder, state, condition, true))
    return false;
  if (explorer->encoder->mode == MODE_PROOF)
    proof_end_block(explorer->encoder, state);
  return true;
}

static bool perform_branch(const Explorer *explorer, State *state, const Instruction *instruction,
                           const Word *left, const Word *right) {
  Encoder *encoder = explorer->encoder;
  Terms *terms = &encoder->logic->terms;
  const Word *truth =
      operate_binary(encoder, state, instruction->operation, instruction->scalar, left, right);
  if (!truth || !state_require_set(encoder, state, truth))
    return false;
  bool jumps = truth->value.integer == instruction->sense;
  const Term *stays = terms->yes;
  if (truth->term) {
    stays =
        term_compare(terms, OPERATOR_EQUAL, truth->term, term_number(terms, truth->value.integer));
    branch_off(explorer, state, term_not(terms, stays), jumps ? 1 : instruction->target);
  }
  return branch_on(explorer, state, stays, jumps ? instruction->target : 1);
}

static bool perform_switch(const Explorer *explorer, State *state, const Instruction *instruction,
                           const Word *word) {
  Terms *terms = &explorer->encoder->logic->terms;
  if (!state_require_set(explorer->encoder, state, word))
    return false;
  const Term *value = word_term(explorer->encoder, word);
  const Term *none = terms->yes;
  const Term *taken = NULL;
  int32_t distance = instruction->target;
  for (uint32_t index = 0; index < instruction->case_count; index++) {
    Case arm = instruction->cases[index];
    const Term *low = term_number(terms, arm.low);
    const Term *matches =
        arm.low == arm.high ? term_compare(terms, OPERATOR_EQUAL, value, low)
                            : term_and(terms, term_compare(terms, OPERATOR_LESS_EQUAL, low, value),
                                       term_compare(terms, OPERATOR_LESS_EQUAL, value,
                                                    term_number(terms, arm.high)));
    none = term_and(terms, none, term_not(terms, matches));
    if (word->value.integer < arm.low || word->value.integer > arm.high) {
      branch_off(explorer, state, matches, arm.target);
    } else {
      taken = matches;
      distance = arm.target;
    }
  }
  if (taken)
    branch_off(explorer, state, none, instruction->target);
  return branch_on(explorer, state, taken ? taken : none, distance);
}

// ---- Variables ----------------------------------------------------------------------------------

static bool make_object(const Explorer *explorer, State *state, const Variable *variable,
                        uint64_t size, bool is_zeroed) {
  Encoder *encoder = explorer->encoder;
  uint32_t offset = (1 + variable->index) * sizeof(Value);
  if (size > INT32_MAX)
    return false;
  Region model = {.size = size, .variable = variable, .is_zeroed = is_zeroed};
  const Region *region = region_get(encoder->logic, is_zeroed ? 'z' : 'v', (uintptr_t)variable,
                                    size << 32 | register_at(explorer, offset), model);
  region_clear(encoder, state, region, 0, size);
  return put(explorer, state, offset, word_new(encoder, pointer_to(region->id), NULL));
}

static bool declare(const Explorer *explorer, State *state, const Instruction *instruction,
                    const Word *size) {
  const Variable *variable =
      explorer->call->routine->function->variables[instruction->a / sizeof(Value) - 1];
  return (!size || state_pin(explorer->encoder, state, size)) &&
         make_object(explorer, state, variable, size ? size->value.bits : variable->type->size,
                     instruction->sense);
}

static bool start_variable(const Explorer *explorer, State *state, const CallSite *site,
                           const Variable *variable) {
  Encoder *encoder = explorer->encoder;
  uint32_t offset = (1 + variable->index) * sizeof(Value);
  Scalar scalar = variable->type->scalar;
  bool is_passed = variable->is_parameter && variable->index < site->count;
  const Word *word = is_passed ? operate_convert(encoder, state, get(explorer, state, offset),
                                                 site->scalars[variable->index], scalar)
                               : word_unset(encoder);
  if (!word || !explorer->call->routine->in_memory[variable->index])
    return put(explorer, state, offset, word);
  if (!make_object(explorer, state, variable, variable->type->size, false))
    return false;
  Value own = get(explorer, state, offset)->value;
  return !is_passed ||
         (scalar ? region_store(encoder, state, own, scalar, word)
                 : state_pin(encoder, state, word) &&
                       region_copy(encoder, state, own, word->value, variable->type->size));
}

// ---- Calls --------------------------------------------------------------------------------------

static bool call_library(const Explorer *explorer, State *state, const Instruction *instruction,
                         const LibraryFunction *function) {
  const Word **arguments =
      ARENA_ARRAY(explorer->encoder->arena, const Word *, instruction->site->count);
  for (uint32_t index = 0; index < instruction->site->count; index++)
    arguments[index] = get(explorer, state, instruction->a + (1 + index) * sizeof(Value));
  return put(explorer, state, instruction->a,
             foreign_call(explorer->foreign, state, explorer->call, function, arguments));
}

// The states that come back from the program's own function are queued here, so that gives false.
static bool perform_call(const Explorer *explorer, State *state, const Instruction *instruction,
                         const Word *pointer) {
  Encoder *encoder = explorer->encoder;
  uint32_t index = instruction->site->function - 1;
  if (!instruction->site->function)
    index = (uint32_t)(pointer->value.bits >> 32) - slot_of_function(0);
  if (index >= encoder->logic->program->function_count || !state_pin(encoder, state, pointer))
    return false;
  const Routine *routine = encoder->logic->probes->code->routines[index];
  if (routine->library)
    return call_library(explorer, state, instruction, routine->library);
  uint32_t after = state->at + 1;
  g_autoptr(GPtrArray) returned = g_ptr_array_new();
  explore_call(explorer, state, routine, instruction->site, register_at(explorer, instruction->a),
               returned);
  for (guint each = 0; each < returned->len; each++) {
    ((State *)returned->pdata[each])->at = after;
    enqueue(explorer, returned->pdata[each]);
  }
  encoder->state_count++;
  return false;
}

static bool perform_return(const Explorer *explorer, State *state, const Word *result) {
  put(explorer, state, 0, result);
  for (uint32_t index = explorer->call->base + 1; index < state->registers.count; index++)
    state->registers.items[index] = NULL;
  state->at = explorer->call->routine->count - 1;
  return true;
}

// ---- Instructions -------------------------------------------------------------------------------

static bool require_below(Encoder *encoder, State *state, Scalar scalar, const Word *left,
                          const Word *right) {
  Terms *terms = &encoder->logic->terms;
  const Word *truth = operate_binary(encoder, state, OPERATOR_LESS, scalar, left, right);
  return truth && state_require_set(encoder, state, truth) &&
         state_require(
             encoder, state,
             term_compare(terms, OPERATOR_EQUAL, word_term(encoder, truth), term_number(terms, 1)),
             truth->value.bits);
}

static bool perform_bound(Encoder *encoder, State *state, const Instruction *instruction,
                          const Word *index, const Word *length) {
  const Word *limit = operate_binary(encoder, state, OPERATOR_ADD, SCALAR_I64, length,
                                     constant(encoder, value_integer(instruction->constant)));
  return limit &&
         require_below(encoder, state, SCALAR_I64, constant(encoder, value_integer(-1)), index) &&
         require_below(encoder, state, SCALAR_I64, index, limit);
}

// True if the state goes on, at the instruction after the one that it is then at.
static bool perform(const Explorer *explorer, State *state) {
  Encoder *encoder = explorer->encoder;
  const Routine *routine = explorer->call->routine;
  const Instruction *instruction = &routine->instructions[state->at];
  unsigned uses = op_uses(instruction->op);
  uint32_t a = instruction->a;
  const Word *b = uses & READS_B ? get(explorer, state, instruction->b) : NULL;
  const Word *c = !(uses & READS_C)        ? NULL
                  : instruction->has_value ? constant(encoder, instruction->value)
                                           : get(explorer, state, instruction->c);
  Scalar scalar = instruction->scalar;
  switch (instruction->op) {
  case OP_NOTHING:
  case OP_END_SCOPE:
    return true;
  case OP_CONSTANT:
    return put(explorer, state, a, constant(encoder, instruction->value));
  case OP_MOVE:
  case OP_NARROW:
    return put(explorer, state, a, b);
  case OP_CONVERT:
    return put(explorer, state, a, operate_convert(encoder, state, b, instruction->from, scalar));
  case OP_NEGATE:
    c = constant(encoder, scalar_is_floating(scalar) ? value_floating(scalar, -0.0) : (Value){0});
    return put(explorer, state, a, operate_binary(encoder, state, OPERATOR_SUBTRACT, scalar, c, b));
  case OP_BINARY:
    return put(explorer, state, a,
               operate_binary(encoder, state, instruction->operation, scalar, b, c));
  case OP_JUMP:
    state->at += instruction->target - 1;
    return true;
  case OP_BRANCH:
    return perform_branch(explorer, state, instruction, b, c);
  case OP_SWITCH:
    return perform_switch(explorer, state, instruction, b);
  case OP_OFFSET:
  case OP_LOAD:
    return put(explorer, state, a, region_access(encoder, state, instruction, b, c, NULL));
  case OP_STORE:
    return region_access(encoder, state, instruction, b, c, get(explorer, state, a)) != NULL;
  case OP_BOUND:
    return perform_bound(encoder, state, instruction, b, c);
  case OP_COPY:
    return state_pin(encoder, state, b) && state_pin(encoder, state, c) &&
           region_copy(encoder, state, b->value, c->value, (uint64_t)instruction->constant);
  case OP_DECLARE:
  case OP_DECLARE_SIZED:
    return declare(explorer, state, instruction, b);
  case OP_CHECK_LENGTH:
    return require_below(encoder, state, SCALAR_I64, constant(encoder, (Value){0}), b);
  case OP_CALL:
    return perform_call(explorer, state, instruction, b);
  case OP_RETURN:
    return perform_return(explorer, state, b);
  case OP_PROBE:
    return relax_probe(encoder, state, explorer->call,
                       (uint32_t)routine->origins[state->at].node->integer, b,
                       register_at(explorer, a));
  default: // bit-fields
    return state_give_up(encoder, state);
  }
}

static bool may_go_on(Encoder *encoder, State *state) {
  const uint64_t spare_length = 1000;
  encoder->is_abandoned |= ++encoder->work > encoder->most_work ||
                           (++state->length % CLOCK_WORK == 0 &&
                            deadline_passed(encoder->logic->judging.setup.deadline));
  if (!state->is_actual && state->length > 2 * encoder->goal->work + spare_length)
    return state_give_up(encoder, state);
  return !encoder->is_abandoned;
}

static bool enter(const Explorer *explorer, State *state, const CallSite *site) {
  Encoder *encoder = explorer->encoder;
  const Call *call = explorer->call;
  const Function *function = call->routine->function;
  if (encoder->mode == MODE_PLAIN)
    encoder->goal->depth = MAX(encoder->goal->depth, call->depth);
  for (const Call *outer = call->caller; outer; outer = outer->caller)
    if (outer->routine == call->routine && !state->is_actual &&
        call->depth > encoder->goal->depth + MOST_DETOURS)
      return state_give_up(encoder, state);
  if (call->depth > MOST_DEPTH || function->type->is_variadic)
    return state_give_up(encoder, state);
  state->at = 0;
  for (uint32_t index = 0; index < function->variable_count; index++)
    if (!start_variable(explorer, state, site, function->variables[index]))
      return false;
  return true;
}

static void explore_call(const Explorer *caller, State *state, const Routine *routine,
                         const CallSite *site, uint32_t base, GPtrArray *returned) {
  Encoder *encoder = caller->encoder;
  const Call *outer = caller->call;
  Call call = {outer, routine, base, routine->function->index, 0};
  if (outer) {
    call.context += (outer->context * 0x9E3779B1U + state->at) * 0x85EBCA6BU;
    call.depth = outer->depth + 1;
  }
  Explorer explorer = {encoder, caller->foreign, arena_copy(encoder->arena, &call, sizeof call),
                       returned};
  if (!enter(&explorer, state, site)) {
    encoder->state_count--;
    return;
  }
  for (; state; state = dequeue(&explorer)) {
    if (may_go_on(encoder, state) && perform(&explorer, state)) {
      state->at++;
      enqueue(&explorer, state);
    } else {
      encoder->state_count--;
    }
  }
}

// ---- The whole run ------------------------------------------------------------------------------

void encode_exit(Encoder *encoder, State *state, const Word *status) {
  Terms *terms = &encoder->logic->terms;
  const Test *test = encoder->goal->test;
  if (test->has_expected)
    matcher_advance(&state->matcher, state->output, true);
  if (state->matcher.differs || !state_require_set(encoder, state, status))
    return;
  const Term *is_right = terms->yes;
  if (test->has_status && status->term)
    is_right = term_compare(terms, OPERATOR_EQUAL, status->term, term_number(terms, test->status));
  else if (test->has_status && (uint8_t)status->value.bits != test->status)
    return;
  if (encoder->mode == MODE_PROOF) {
    encoder->claim = term_and(terms, encoder->claim, is_right);
    proof_end_block(encoder, state);
    encoder->passes = terms->yes;
  } else if (encoder->mode != MODE_SUMMARIES) {
    encoder->passes = term_or(terms, encoder->passes, term_and(terms, state->guard, is_right));
    encoder->is_abandoned |= encoder->passes->depth > TERM_MOST_DEPTH;
  }
}

static void pass_arguments(Encoder *encoder, State *state) {
  Logic *logic = encoder->logic;
  const char *const *arguments = encoder->goal->test->arguments;
  uint32_t count = 1 + (arguments ? g_strv_length((char **)arguments) : 0);
  const Region *list = region_get(
      logic, 'l', count, 0, (Region){.size = (count + 1) * sizeof(void *), .is_zeroed = true});
  for (uint32_t index = 0; index < count; index++) {
    const char *text = index ? arguments[index - 1] : "program";
    Region model = {.size = strlen(text) + 1, .is_zeroed = true, .text = {text, strlen(text) + 1}};
    const Region *word = region_get(logic, 'a', (uintptr_t)text, index, model);
    region_store(encoder, state, guest_offset(pointer_to(list->id), index * sizeof(void *)),
                 SCALAR_POINTER, word_new(encoder, pointer_to(word->id), NULL));
  }
  state_write(encoder, state, NAME_REGISTER, 1, word_new(encoder, value_integer(count), NULL),
              NULL);
  state_write(encoder, state, NAME_REGISTER, 2, word_new(encoder, pointer_to(list->id), NULL),
              NULL);
}

static void explore_program(Encoder *encoder, State *start) {
  static const Scalar scalars[] = {SCALAR_I32, SCALAR_POINTER};
  const Program *program = encoder->logic->program;
  const Routine *const *routines = encoder->logic->probes->code->routines;
  Explorer boot = {encoder, foreign_start(encoder, start), NULL, NULL};
  g_autoptr(GPtrArray) initialised = g_ptr_array_new();
  g_autoptr(GPtrArray) ended = g_ptr_array_new();
  explore_call(&boot, start, routines[program->initializer->index], &(CallSite){0}, 0, initialised);
  if (!initialised->len)
    return;
  pass_arguments(encoder, initialised->pdata[0]);
  explore_call(&boot, initialised->pdata[0], routines[tree_find_function(program, "main")->index],
               &(CallSite){.count = 2, .scalars = scalars}, 0, ended);
  for (guint index = 0; index < ended->len; index++)
    encode_exit(encoder, ended->pdata[index],
                state_read(encoder, ended->pdata[index], NAME_REGISTER, 0));
}

void encode(Encoder *encoder) {
  Logic *logic = encoder->logic;
  g_autoptr(GArray) assignments = g_array_new(false, false, sizeof(Assignment));
  g_autoptr(GHashTable) occurrences = g_hash_table_new(NULL, NULL);
  encoder->assignments = assignments;
  encoder->occurrences = occurrences;
  encoder->passes = encoder->mode == MODE_SUMMARIES ? logic->terms.yes : logic->terms.no;
  encoder->claim = logic->terms.yes;
  encoder->state_count = 1;
  encoder->block_number = encoder->mode == MODE_PROOF;
  State start = {.guard = logic->terms.yes,
                 .is_actual = true,
                 .output = {"", 0},
                 .matcher = {.comparison = logic->judging.comparison,
                             .expected = encoder->goal->test->expected}};
  explore_program(encoder, &start);
  logic->work += encoder->work;
}
