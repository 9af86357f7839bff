// Calls of the C library. The machine's own library runs them on the witnesses, with copies of the
// objects that they point at, and whatever it reads is pinned. Printing is the exception: there the
// expected output says what each integer has to be.
#include "logic/encode.h"

#include <stdlib.h>
#include <string.h>

enum { CALL_WORK = 40, MOST_ARGUMENTS = 16, MOST_TOUCHES = 64 };

typedef struct {
  const Region *region; // or NULL
  Value block;          // its copy on the machine
} Copy;

typedef struct {
  Location location;
  bool is_write;
} Touch;

struct Foreign {
  Encoder *encoder;
  // The rest is of the call in progress.
  LibraryCall call;
  const Word **arguments;
  Value values[MOST_ARGUMENTS];
  Copy copies[MOST_ARGUMENTS];
  bool is_printed[MOST_ARGUMENTS];
  bool is_watching;
  bool must_repeat;
  uint32_t touch_count; // may exceed MOST_TOUCHES
  Touch touches[MOST_TOUCHES];
  Bytes output;
  Matcher matcher;
};

// ---- Watching the library -----------------------------------------------------------------------

static void touch(Foreign *foreign, const Location *location, bool is_write) {
  if (foreign->is_watching && foreign->touch_count++ < MOST_TOUCHES)
    foreign->touches[foreign->touch_count - 1] = (Touch){*location, is_write};
}

static void watch_read(void *context, const Node *node, const Location *location) {
  (void)node;
  touch(context, location, false);
}

static void watch_write(void *context, const Node *node, const Location *location) {
  (void)node;
  touch(context, location, true);
}

// The integer that the expected output has where this piece would go.
static bool find_wanted(const Foreign *foreign, const Output *piece, int64_t *wanted) {
  const Matcher *matcher = &foreign->matcher;
  Bytes rest = bytes_slice(matcher->expected, matcher->expected_at, matcher->expected.size);
  char letter = piece->literal ? piece->literal->string.bytes.data[piece->literal_end - 1] : 'c';
  char digits[32] = "";
  memcpy(digits, rest.data, MIN(rest.size, sizeof digits - 1));
  char *end = digits;
  *wanted = letter == 'c' ? digits[0]
                          : strtoll(digits, &end,
                                    (letter | 32) == 'x' ? 16
                                    : letter == 'o'      ? 8
                                                         : 10);
  return letter == 'c' ? rest.size > 0 : strchr("diuxXo", letter) && end > digits;
}

static bool watch_output(void *context, const Output *piece) {
  Foreign *foreign = context;
  Encoder *encoder = foreign->encoder;
  for (uint32_t index = 0; index < foreign->call.count && !piece->is_error; index++) {
    if (piece->argument != guest_argument(&foreign->call, index) || foreign->is_printed[index] ||
        !foreign->arguments[index]->term || !scalar_is_integer(foreign->call.scalars[index]))
      continue;
    foreign->is_printed[index] = true;
    int64_t wanted;
    if (encoder->mode != MODE_PROOF && find_wanted(foreign, piece, &wanted) &&
        wanted != foreign->values[index].integer) {
      foreign->values[index].integer = wanted;
      foreign->must_repeat = true;
      return false;
    }
  }
  if (piece->is_error || !encoder->goal->test->has_expected || encoder->mode == MODE_PLAIN)
    return true;
  Bytes *output = &foreign->output;
  char *joined = arena_allocate(encoder->arena, output->size + piece->bytes.size);
  memcpy(mempcpy(joined, output->data, output->size), piece->bytes.data, piece->bytes.size);
  *output = (Bytes){joined, output->size + piece->bytes.size};
  encoder->work += output->size / 64;
  matcher_advance(&foreign->matcher, *output, false);
  return !foreign->matcher.differs;
}

Foreign *foreign_start(Encoder *encoder, State *state) {
  Logic *logic = encoder->logic;
  Foreign *foreign = ARENA_NEW(encoder->arena, Foreign);
  foreign->encoder = encoder;
  RunSetup setup = logic->judging.setup;
  setup.input = encoder->goal->test->input;
  setup.terse = true;
  Observer observer = {
      .context = foreign, .read = watch_read, .write = watch_write, .output = watch_output};
  vm_start(logic->vm, logic->probes->code, &setup);
  vm_run_until(logic->vm, &observer, 0);
  // The streams are made on first use, and paths that made them apart could never merge.
  LibraryCall call = {.vm = logic->vm, .node = logic->program->initializer->body};
  for (int stream = 0; stream < 3; stream++) {
    call.function =
        library_find((const char *[]){"__darn_stdin", "__darn_stdout", "__darn_stderr"}[stream]);
    library_run(&call, SCALAR_POINTER);
  }
  state->library = arena_copy(encoder->arena, guest_state(&call), LIBRARY_STATE_SIZE);
  return foreign;
}

// ---- Copying in and out -------------------------------------------------------------------------

static bool copy_in(Foreign *foreign, const State *state, Copy *copy) {
  Encoder *encoder = foreign->encoder;
  LibraryCall *call = &foreign->call;
  const Region *region = copy->region;
  if (!guest_allocate(call, region->size, region->is_zeroed ? BLOCK_ZEROED : BLOCK_UNSET,
                      &copy->block))
    return false;
  if (region->text.data)
    memcpy(guest_write(call, copy->block, region->size), region->text.data, region->size);
  encoder->work += region->cells->len / 2;
  for (guint index = 0; index < region->cells->len; index++) {
    uint32_t number = g_array_index(region->cells, uint32_t, index);
    Cell cell = g_array_index(encoder->logic->cells, Cell, number);
    const Word *word = words_get(state->cells, number);
    if (word && !word->is_unset)
      guest_store(call, guest_offset(copy->block, cell.offset), cell.scalar, word->value);
  }
  return true;
}

static bool pass_pointer(Foreign *foreign, const State *state, uint32_t index) {
  const Program *program = foreign->encoder->logic->program;
  Value *pointer = &foreign->values[index];
  const Region *region = region_of(foreign->encoder->logic, *pointer);
  if (!region || region->id - slot_of_string(program, 0) < program->string_count)
    return true;
  uint32_t first = 0;
  while (first < index && foreign->copies[first].region != region)
    first++;
  Copy copy = {.region = region};
  if (first == index && !copy_in(foreign, state, &copy))
    return false;
  if (first == index)
    foreign->copies[index] = copy;
  *pointer = guest_offset(foreign->copies[first].block, (uint32_t)pointer->bits);
  return true;
}

// The argument whose copy holds the address, or else the count of arguments.
static uint32_t find_copy(const Foreign *foreign, uint64_t address) {
  uint32_t index = 0;
  while (index < foreign->call.count && (!foreign->copies[index].region ||
                                         foreign->copies[index].block.bits >> 32 != address >> 32))
    index++;
  return index;
}

static bool pin_range(Foreign *foreign, State *state, const Region *region, Location location) {
  Encoder *encoder = foreign->encoder;
  for (guint index = 0; index < region->cells->len; index++) {
    uint32_t number = g_array_index(region->cells, uint32_t, index);
    uint64_t offset = g_array_index(encoder->logic->cells, Cell, number).offset;
    if (offset - (uint32_t)location.address >= location.size)
      continue;
    const Word *word = state_read(encoder, state, NAME_CELL, number);
    if (!word->is_unset &&
        (!state_require_set(encoder, state, word) || !state_pin(encoder, state, word)))
      return false;
  }
  return true;
}

// The bytes are taken as the kind of scalar that an argument points at.
static const Node *written_argument(const Foreign *foreign, uint64_t address, uint32_t index) {
  for (uint32_t other = index; other < foreign->call.count; other++)
    index = foreign->values[other].bits == address ? other : index;
  return guest_argument(&foreign->call, index);
}

static Scalar written_scalar(const Node *argument) {
  const Type *type = node_value_type(argument)->target;
  while (type && type->kind == TYPE_ARRAY)
    type = type->target;
  return type && scalar_is_arithmetic(type->scalar) ? type->scalar : SCALAR_NONE;
}

static bool copy_out(Foreign *foreign, State *state, const Call *call, Touch touched) {
  Encoder *encoder = foreign->encoder;
  Location location = touched.location;
  uint32_t index = find_copy(foreign, location.address);
  if (index == foreign->call.count)
    return true;
  const Region *region = foreign->copies[index].region;
  if (!touched.is_write)
    return pin_range(foreign, state, region, location);
  const Node *argument = written_argument(foreign, location.address, index);
  const Node *named = argument->kind == NODE_ADDRESS ? argument->children[0] : argument;
  Scalar scalar = written_scalar(argument);
  encoder->work += scalar ? location.size / scalar_size(scalar) * 4 : 0;
  if (!scalar || location.size % scalar_size(scalar) || encoder->work > encoder->most_work)
    return state_give_up(encoder, state);
  for (uint64_t done = 0; done < location.size; done += scalar_size(scalar)) {
    Value value;
    Value own = guest_offset(pointer_to(region->id), (int64_t)((uint32_t)location.address + done));
    if (!guest_load(&foreign->call, (Value){.bits = location.address + done}, scalar, &value) ||
        !region_store(encoder, state, own, scalar,
                      value_is_uninitialised(value)
                          ? word_unset(encoder)
                          : proof_input(encoder, call, &call->routine->instructions[state->at],
                                        named, value)))
      return false;
  }
  return true;
}

// ---- Calls --------------------------------------------------------------------------------------

static bool run(Foreign *foreign, const State *state, Scalar result) {
  LibraryCall *call = &foreign->call;
  Value values[MOST_ARGUMENTS];
  Value scratch[LIBRARY_SCRATCH] = {0};
  call->arguments = values;
  call->scratch = scratch;
  bool succeeded;
  do {
    memcpy(values, foreign->values, sizeof values);
    memcpy(guest_state(call), state->library, LIBRARY_STATE_SIZE);
    guest_seek_input(call, state->input_position);
    foreign->output = state->output;
    foreign->matcher = state->matcher;
    foreign->touch_count = 0;
    foreign->must_repeat = false;
    foreign->is_watching = true;
    succeeded = library_run(call, result);
    foreign->is_watching = false;
  } while (foreign->must_repeat);
  call->arguments = call->scratch = NULL;
  return succeeded;
}

static bool settle_argument(Foreign *foreign, State *state, uint32_t index) {
  Encoder *encoder = foreign->encoder;
  Terms *terms = &encoder->logic->terms;
  const Word *word = foreign->arguments[index];
  if (!foreign->is_printed[index])
    return state_pin(encoder, state, word);
  if (!encoder->goal->test->has_expected)
    return true;
  int64_t wanted = foreign->values[index].integer;
  const Term *is_right =
      term_compare(terms, OPERATOR_EQUAL, word->term, term_number(terms, wanted));
  if (encoder->mode != MODE_PROOF)
    return state_require(encoder, state, is_right, wanted == word->value.integer);
  encoder->claim = term_and(terms, encoder->claim, is_right);
  return true;
}

static const Word *conclude(Foreign *foreign, State *state, const Call *call) {
  Encoder *encoder = foreign->encoder;
  if (foreign->touch_count > MOST_TOUCHES) {
    state_give_up(encoder, state);
    return NULL;
  }
  for (uint32_t index = 0; index < foreign->call.count; index++)
    if (!settle_argument(foreign, state, index))
      return NULL;
  for (uint32_t index = 0; index < foreign->touch_count; index++)
    if (!copy_out(foreign, state, call, foreign->touches[index]))
      return NULL;
  state->output = foreign->output;
  state->matcher = foreign->matcher;
  state->input_position = vm_input_position(foreign->call.vm);
  const void *library = guest_state(&foreign->call);
  if (memcmp(library, state->library, LIBRARY_STATE_SIZE) != 0) {
    state->library = arena_copy(encoder->arena, library, LIBRARY_STATE_SIZE);
    encoder->work += CALL_WORK;
  }
  Value result = foreign->call.result;
  const Instruction *instruction = &call->routine->instructions[state->at];
  uint32_t copy = find_copy(foreign, result.bits);
  if (instruction->scalar == SCALAR_POINTER && copy < foreign->call.count)
    result = guest_offset(pointer_to(foreign->copies[copy].region->id), (uint32_t)result.bits);
  return proof_input(encoder, call, instruction, foreign->call.node, result);
}

static const Word *call_machine(Foreign *foreign, State *state, const Call *call) {
  Encoder *encoder = foreign->encoder;
  bool is_ready = true;
  for (uint32_t index = 0; index < foreign->call.count; index++) {
    foreign->values[index] = foreign->arguments[index]->value;
    foreign->copies[index].region = NULL;
    foreign->is_printed[index] = false;
    if (foreign->call.scalars[index] == SCALAR_POINTER)
      is_ready = is_ready && pass_pointer(foreign, state, index);
  }
  const Word *result = NULL;
  if (is_ready && run(foreign, state, call->routine->instructions[state->at].scalar))
    result = conclude(foreign, state, call);
  for (uint32_t index = 0; index < foreign->call.count; index++) {
    // Other values than the witnesses might have got through.
    encoder->is_partial |= !result && !foreign->is_printed[index] &&
                           (foreign->arguments[index]->term || foreign->copies[index].region);
    if (foreign->copies[index].region)
      guest_release(&foreign->call, foreign->copies[index].block, BLOCK_UNSET);
  }
  return result;
}

static const Word *allocate(Encoder *encoder, State *state, const Word **sizes, uint32_t count) {
  Region model = {.size = 1, .is_zeroed = count == 2};
  for (uint32_t index = 0; index < count; index++) {
    if (!state_pin(encoder, state, sizes[index]) || sizes[index]->value.bits > INT32_MAX)
      return NULL;
    model.size *= sizes[index]->value.bits;
  }
  const Region *region =
      region_get(encoder->logic, 'h', state->allocations++, 2 * model.size + count - 1, model);
  return model.size <= INT32_MAX ? word_new(encoder, pointer_to(region->id), NULL) : NULL;
}

static const Word *absolute(Encoder *encoder, State *state, const Word *word) {
  Terms *terms = &encoder->logic->terms;
  const Word *zero = word_new(encoder, (Value){0}, NULL);
  const Word *negated = operate_binary(encoder, state, OPERATOR_SUBTRACT, SCALAR_I32, zero, word);
  const Term *is_negative = term_compare(terms, OPERATOR_LESS, word->term, term_number(terms, 0));
  return negated ? word_choose(encoder, is_negative, negated, word,
                               word->value.integer < 0 ? negated : word)
                 : NULL;
}

const Word *foreign_call(Foreign *foreign, State *state, const Call *call,
                         const LibraryFunction *function, const Word **arguments) {
  static const char *const lacking[] = {"qsort",  "bsearch", "realloc", "alloca",
                                        "strdup", "strtok",  "atexit",  NULL};
  Encoder *encoder = foreign->encoder;
  const CallSite *site = call->routine->instructions[state->at].site;
  const char *name = function->name;
  encoder->work += CALL_WORK;
  for (uint32_t index = 0; index < site->count; index++)
    if (!state_require_set(encoder, state, arguments[index]))
      return NULL;
  if (site->count > MOST_ARGUMENTS || g_strv_contains(lacking, name)) {
    state_give_up(encoder, state);
    return NULL;
  }
  if (site->count == 1 && g_str_equal(name, "exit")) {
    encode_exit(encoder, state, arguments[0]);
    return NULL;
  }
  if (g_str_equal(name, site->count == 1 ? "malloc" : "calloc") && site->count <= 2)
    return allocate(encoder, state, arguments, site->count);
  if (g_str_equal(name, "free"))
    return word_unset(encoder);
  if (site->count == 1 && arguments[0]->term && g_str_equal(name, "abs"))
    return absolute(encoder, state, arguments[0]);
  foreign->arguments = arguments;
  foreign->call = (LibraryCall){.vm = encoder->logic->vm,
                                .function = function,
                                .node = call->routine->origins[state->at].node,
                                .count = site->count,
                                .scalars = site->scalars};
  return call_machine(foreign, state, call);
}
