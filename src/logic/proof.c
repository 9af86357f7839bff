// Why a passing test passes: sequence interpolants of its run (Bavishi, Pandey and Roy, 2016).
//
// The run, with the denial of its expected result, is unsatisfiable. Z3's C API does not
// interpolate, so we take weakest preconditions from the end backwards, with `guard and I` for a
// branch. They speak only of what is read later, and relate variables as the source does, so they
// hold of other runs too. Bounds that tighter ones imply are dropped, which keeps loops short.
#include "logic/encode.h"

#include <string.h>

enum { MOST_ATOMS = 96, MOST_ATOM_DEPTH = 60, MOST_ALIKE = 4 };

Block *proof_end_block(Encoder *encoder, State *state) {
  GArray *assignments = encoder->assignments;
  Block block = {.condition = state->guard,
                 .claim = encoder->claim,
                 .count = assignments->len,
                 .assignments = arena_copy(encoder->arena, assignments->data,
                                           assignments->len * sizeof(Assignment)),
                 .test = encoder->goal->test};
  g_array_set_size(assignments, 0);
  state->guard = encoder->claim = encoder->logic->terms.yes;
  encoder->block_number++;
  Block *kept = arena_copy(encoder->arena, &block, sizeof block);
  g_ptr_array_add(encoder->proof->blocks, kept);
  return kept;
}

// Inputs of two runs match if they are the same result of the same call in the same context.
const Word *proof_input(Encoder *encoder, const Call *call, const Instruction *instruction,
                        const Node *node, Value value) {
  Logic *logic = encoder->logic;
  if (encoder->mode > MODE_PROOF || value.integer != (int32_t)value.integer)
    return word_new(encoder, value, NULL);
  void *place = GSIZE_TO_POINTER((uintptr_t)instruction + ((uintptr_t)call->context << 32));
  size_t earlier = GPOINTER_TO_SIZE(g_hash_table_lookup(encoder->occurrences, place));
  g_hash_table_insert(encoder->occurrences, place, GSIZE_TO_POINTER(earlier + 1));
  uint32_t *number = logic_number(logic, 'i', (uintptr_t)place, earlier);
  if (!*number) {
    g_ptr_array_add(logic->input_nodes, (void *)node);
    *number = logic->input_nodes->len;
  }
  Assignment input = {logic_variable(logic, NAME_INPUT, *number - 1),
                      term_number(&logic->terms, value.integer)};
  if (encoder->mode == MODE_PROOF)
    g_array_append_val(encoder->proof->start, input);
  else
    g_hash_table_insert(encoder->goal->inputs, (void *)input.variable, (void *)input.value);
  return word_new(encoder, value, encoder->mode == MODE_PROOF ? input.variable : NULL);
}

// ---- Interpolating ------------------------------------------------------------------------------

// Whether one comparison follows from another between the same two things.
static bool implies(const Term *strong, const Term *weak) {
  if (strong == weak)
    return true;
  if (strong->kind != TERM_COMPARISON || weak->kind != TERM_COMPARISON ||
      strong->operation == OPERATOR_EQUAL || weak->operation == OPERATOR_EQUAL)
    return false;
  int64_t offsets[4];
  return term_base(strong->parts[0], &offsets[0]) == term_base(weak->parts[0], &offsets[2]) &&
         term_base(strong->parts[1], &offsets[1]) == term_base(weak->parts[1], &offsets[3]) &&
         (__int128)offsets[0] - offsets[1] + (strong->operation == OPERATOR_LESS) >=
             (__int128)offsets[2] - offsets[3] + (weak->operation == OPERATOR_LESS);
}

static void add_atoms(GPtrArray *atoms, const Term *term) {
  if (term->kind == TERM_AND) {
    add_atoms(atoms, term->parts[0]);
    add_atoms(atoms, term->parts[1]);
    return;
  }
  if (term->kind == TERM_TRUTH && term->number)
    return;
  for (guint index = atoms->len; index-- > 0;) {
    if (implies(atoms->pdata[index], term))
      return;
    if (implies(term, atoms->pdata[index]))
      g_ptr_array_remove_index(atoms, index);
  }
  g_ptr_array_add(atoms, (void *)term);
}

static const Term *value_before(void *context, const Term *variable) {
  const Block *block = context;
  for (uint32_t index = block->count; index-- > 0;)
    if (block->assignments[index].variable == variable)
      return block->assignments[index].value;
  return variable;
}

static const Term *precondition(Terms *terms, const Block *block) {
  const Term *needed = term_substitute(terms, block->interpolant, value_before, (void *)block);
  if (needed == block->interpolant && block->condition == terms->yes && block->claim == terms->yes)
    return needed;
  g_autoptr(GPtrArray) atoms = g_ptr_array_new();
  add_atoms(atoms, block->condition);
  add_atoms(atoms, block->claim);
  add_atoms(atoms, needed);
  const Term *all = terms->yes;
  for (guint index = 0; index < atoms->len; index++) {
    if (index >= MOST_ATOMS || ((const Term *)atoms->pdata[index])->depth > MOST_ATOM_DEPTH)
      return NULL;
    all = term_and(terms, all, atoms->pdata[index]);
  }
  return all;
}

// A statement in a loop ends many blocks. A few of them stand for the rest.
static void add_roadblock(Logic *logic, Block *block) {
  GPtrArray *blocks = g_hash_table_lookup(logic->roadblocks, block->probe);
  if (!blocks)
    g_hash_table_insert(logic->roadblocks, (void *)block->probe, blocks = g_ptr_array_new());
  uint32_t alike = 0;
  for (guint index = blocks->len; index-- > 0;) {
    const Block *other = blocks->pdata[index];
    if (other->test != block->test)
      break;
    if (other->call->context == block->call->context &&
        (other->interpolant == block->interpolant || ++alike == MOST_ALIKE))
      return;
  }
  g_ptr_array_add(blocks, block);
}

void proof_interpolate(Logic *logic, Proof *proof) {
  const Term *interpolant = logic->terms.yes;
  for (guint index = proof->blocks->len; interpolant && index-- > 0;) {
    Block *block = proof->blocks->pdata[index];
    block->interpolant = interpolant;
    if (block->probe && interpolant != logic->terms.yes)
      add_roadblock(logic, block);
    interpolant = precondition(&logic->terms, block);
  }
}

// ---- Using an interpolant -----------------------------------------------------------------------

typedef struct {
  Encoder *encoder;
  const State *state;
} Application;

static const Term *value_in_state(void *context, const Term *variable) {
  const Application *application = context;
  Encoder *encoder = application->encoder;
  NameKind kind = variable->number % NAME_KINDS;
  if (kind == NAME_INPUT)
    return g_hash_table_lookup(encoder->goal->inputs, variable);
  const Word *word =
      state_read(encoder, application->state, kind, (uint32_t)(variable->number / NAME_KINDS));
  return word->unset == encoder->logic->terms.yes ? NULL : word_term(encoder, word);
}

const Term *proof_apply(Encoder *encoder, const State *state, const Block *block) {
  encoder->work += block->interpolant->depth;
  return term_substitute(&encoder->logic->terms, block->interpolant, value_in_state,
                         &(Application){encoder, state});
}

// ---- Spelling -----------------------------------------------------------------------------------

typedef struct {
  Logic *logic;
  Arena *out;
  const Block *block;
} Naming;

static const char *as_operand(Arena *out, const char *text) {
  int depth = 0;
  for (const char *at = text; *at; at++) {
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    if (!depth && !g_ascii_isalnum(*at) && !strchr("_.)]'", *at))
      return arena_printf(out, "(%s)", text);
  }
  return text;
}

static const char *name_cell(Arena *out, Cell cell) {
  const Variable *variable = cell.region->variable;
  if (!variable)
    return arena_printf(out, "allocated[%u]", cell.offset / scalar_size(cell.scalar));
  return show_path(out, variable->name, variable->type, cell.offset, scalar_size(cell.scalar));
}

static const char *name_register(const Naming *naming, uint32_t index) {
  const Call *call = naming->block->call;
  while (call->caller && index <= call->base)
    call = call->caller;
  if (index > call->base && index - call->base < call->routine->zero)
    return call->routine->function->variables[index - call->base - 1]->name;
  const Node *node = naming->block->registers[index]->node;
  return node ? as_operand(naming->out, tree_quote(naming->out, naming->logic->program, node))
              : "argc";
}

static const char *name_variable(void *context, const Term *variable) {
  const Naming *naming = context;
  const Logic *logic = naming->logic;
  uint32_t index = (uint32_t)(variable->number / NAME_KINDS);
  if (variable == naming->block->result)
    return as_operand(naming->out,
                      logic_probe_name(naming->out, logic->program, naming->block->probe));
  if (variable->number % NAME_KINDS == NAME_INPUT)
    return tree_quote(naming->out, logic->program, logic->input_nodes->pdata[index]);
  if (variable->number % NAME_KINDS == NAME_CELL)
    return name_cell(naming->out, g_array_index(logic->cells, Cell, index));
  return name_register(naming, index);
}

static const Term *all_but(void *context, const Term *variable) {
  return variable == context ? NULL : variable;
}

Roadblock proof_spell(Logic *logic, Arena *out, const Block *block) {
  Terms *terms = &logic->terms;
  g_autoptr(GPtrArray) atoms = g_ptr_array_new();
  add_atoms(atoms, block->interpolant);
  const Term *given = terms->yes;
  const Term *kept = terms->yes;
  for (guint index = 0; index < atoms->len; index++) {
    const Term *atom = atoms->pdata[index];
    const Term **side =
        term_substitute(terms, atom, all_but, (void *)block->result) ? &given : &kept;
    *side = term_and(terms, *side, atom);
  }
  Naming naming = {logic, out, block};
  return (Roadblock){block->test,
                     given == terms->yes ? NULL : term_spell(out, given, name_variable, &naming),
                     term_spell(out, kept, name_variable, &naming)};
}
