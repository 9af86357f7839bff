// The program's memory, as one word for each scalar that some run touches. Pointers are laid out as
// on the machine. Lifetimes and overlapping scalars are not followed: a formula that relies on them
// is caught when its answer is run on the machine.
#include "logic/encode.h"

// Far from the ids that the machine gives to functions, statics, literals and open files.
enum { FIRST_ID = 0x7F000000, MOST_ELEMENTS = 48 };

Region *region_get(Logic *logic, char table, uint64_t first, uint64_t second, Region model) {
  uint32_t *number = logic_number(logic, table, first, second);
  if (!*number) {
    model.id = model.id ? model.id : FIRST_ID + logic->regions->len;
    model.cells = g_array_new(false, false, sizeof(uint32_t));
    g_ptr_array_add(logic->regions, arena_copy(logic->arena, &model, sizeof model));
    *number = logic->regions->len;
  }
  return logic->regions->pdata[*number - 1];
}

Region *region_of(Logic *logic, Value pointer) {
  const Program *program = logic->program;
  uint32_t id = (uint32_t)(pointer.bits >> 32);
  if (id - FIRST_ID < logic->regions->len)
    return logic->regions->pdata[id - FIRST_ID];
  uint32_t variable = id - slot_of_static(program, 0);
  uint32_t string = id - slot_of_string(program, 0);
  Region model = {.id = id, .is_zeroed = true};
  if (variable < program->static_count) {
    model.variable = program->statics[variable];
    model.size = logic->probes->code->static_sizes[variable];
  } else if (string < program->string_count) {
    model.text = program->strings[string]->string.bytes;
    model.size = model.text.size;
  } else {
    return NULL;
  }
  return region_get(logic, 's', id, 0, model);
}

// ---- Cells --------------------------------------------------------------------------------------

static bool find_cell(Logic *logic, Value pointer, Scalar scalar, uint32_t *cell) {
  Region *region = region_of(logic, pointer);
  Cell model = {region, (uint32_t)pointer.bits, scalar};
  if (!region || (uint64_t)model.offset + scalar_size(scalar) > region->size)
    return false;
  uint32_t *number = logic_number(logic, 'c', pointer.bits, scalar_size(scalar));
  if (!*number) {
    g_array_append_val(region->cells, logic->cells->len);
    g_array_append_val(logic->cells, model);
    *number = logic->cells->len;
  }
  *cell = *number - 1;
  return true;
}

static Scalar cell_scalar(const Logic *logic, uint32_t cell) {
  return g_array_index(logic->cells, Cell, cell).scalar;
}

const Word *cell_start(Encoder *encoder, uint32_t cell) {
  Cell own = g_array_index(encoder->logic->cells, Cell, cell);
  if (!own.region->is_zeroed)
    return word_unset(encoder);
  uint64_t bits = 0;
  for (uint32_t byte = MIN(scalar_size(own.scalar), 8); own.region->text.data && byte-- > 0;)
    bits = bits << 8 | (uint8_t)own.region->text.data[own.offset + byte];
  return word_new(encoder, value_integer(integer_wrap(own.scalar, (int64_t)bits)), NULL);
}

// One cell serves `char` and `unsigned char`.
static const Word *reinterpret(Encoder *encoder, State *state, const Word *word, Scalar from,
                               Scalar to) {
  return scalar_is_integer(from) && scalar_is_integer(to)
             ? operate_convert(encoder, state, word, from, to)
             : word;
}

static const Word *load(Encoder *encoder, State *state, Value pointer, Scalar scalar) {
  uint32_t cell;
  if (!find_cell(encoder->logic, pointer, scalar, &cell))
    return NULL;
  return reinterpret(encoder, state, state_read(encoder, state, NAME_CELL, cell),
                     cell_scalar(encoder->logic, cell), scalar);
}

bool region_store(Encoder *encoder, State *state, Value pointer, Scalar scalar, const Word *word) {
  uint32_t cell;
  if (!find_cell(encoder->logic, pointer, scalar, &cell))
    return false;
  word = reinterpret(encoder, state, word, scalar, cell_scalar(encoder->logic, cell));
  if (word)
    state_write(encoder, state, NAME_CELL, cell, word, NULL);
  return word != NULL;
}

void region_clear(Encoder *encoder, State *state, const Region *region, uint64_t begin,
                  uint64_t end) {
  encoder->work += region->cells->len / 8;
  for (guint index = 0; index < region->cells->len; index++) {
    uint32_t cell = g_array_index(region->cells, uint32_t, index);
    uint32_t offset = g_array_index(encoder->logic->cells, Cell, cell).offset;
    if (offset >= begin && offset < end && words_get(state->cells, cell))
      state_write(encoder, state, NAME_CELL, cell, NULL, NULL);
  }
}

bool region_copy(Encoder *encoder, State *state, Value to, Value from, uint64_t size) {
  Logic *logic = encoder->logic;
  const Region *source = region_of(logic, from);
  const Region *target = region_of(logic, to);
  uint64_t begin = (uint32_t)from.bits;
  if (!source || !target || begin + size > source->size || (uint32_t)to.bits + size > target->size)
    return false;
  if (to.bits == from.bits)
    return true;
  uint32_t cell;
  for (uint64_t offset = 0; source->text.data && offset < size; offset++)
    find_cell(logic, guest_offset(from, (int64_t)offset), SCALAR_I8, &cell);
  region_clear(encoder, state, target, (uint32_t)to.bits, (uint32_t)to.bits + size);
  encoder->work += source->cells->len;
  for (guint index = 0, count = source->cells->len; index < count; index++) {
    cell = g_array_index(source->cells, uint32_t, index);
    Cell own = g_array_index(logic->cells, Cell, cell);
    if (own.offset - begin < size &&
        !region_store(encoder, state, guest_offset(to, (int64_t)(own.offset - begin)), own.scalar,
                      state_read(encoder, state, NAME_CELL, cell)))
      return false;
  }
  return true;
}

// ---- Instructions -------------------------------------------------------------------------------

// An index that is not known may be that of any element.
static const Word *access_any(Encoder *encoder, State *state, const Instruction *instruction,
                              Value first, const Word *index, uint32_t count, const Word *stored) {
  Terms *terms = &encoder->logic->terms;
  const Term *is_within =
      term_and(terms, term_compare(terms, OPERATOR_LESS_EQUAL, term_number(terms, 0), index->term),
               term_compare(terms, OPERATOR_LESS, index->term, term_number(terms, count)));
  if (!state_require(encoder, state, is_within, index->value.bits < count))
    return NULL;
  const Word *result = stored;
  for (uint32_t element = 0; element < count; element++) {
    Value pointer = guest_offset(first, (int64_t)element * instruction->scale);
    const Term *is_it =
        term_compare(terms, OPERATOR_EQUAL, index->term, term_number(terms, element));
    bool is_witness = index->value.bits == element;
    const Word *held = load(encoder, state, pointer, instruction->scalar);
    if (!held)
      return NULL;
    if (!stored)
      result =
          result ? word_choose(encoder, is_it, held, result, is_witness ? held : result) : held;
    else if (!region_store(encoder, state, pointer, instruction->scalar,
                           word_choose(encoder, is_it, stored, held, is_witness ? stored : held)))
      return NULL;
  }
  return result;
}

const Word *region_access(Encoder *encoder, State *state, const Instruction *instruction,
                          const Word *base, const Word *index, const Word *stored) {
  if (!state_require_set(encoder, state, base) || !state_require_set(encoder, state, index) ||
      !state_pin(encoder, state, base))
    return NULL;
  Value first = {.bits = base->value.bits + (uint64_t)instruction->constant};
  const Region *region = region_of(encoder->logic, first);
  if (index->term && region && instruction->op != OP_OFFSET && encoder->mode != MODE_PROOF) {
    uint64_t room = region->size - MIN(region->size, (uint32_t)first.bits);
    uint64_t count = instruction->sense ? instruction->limit : room / MAX(instruction->scale, 1);
    encoder->is_partial |= count > MOST_ELEMENTS;
    if (count && (index->value.bits < MOST_ELEMENTS || index->value.bits >= count))
      return access_any(encoder, state, instruction, first, index, MIN(count, MOST_ELEMENTS),
                        stored);
  }
  if (!state_pin(encoder, state, index) ||
      (instruction->sense && index->value.bits >= instruction->limit))
    return NULL;
  Value pointer = {.bits = first.bits + index->value.bits * instruction->scale};
  if (instruction->op == OP_OFFSET)
    return word_new(encoder, pointer, NULL);
  if (!stored)
    return load(encoder, state, pointer, instruction->scalar);
  return region_store(encoder, state, pointer, instruction->scalar, stored) ? stored : NULL;
}
