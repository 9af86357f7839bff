// Inputs near the tests. A sound program is run on each test to learn which piece of the input each
// read takes; pieces that one place in the program reads play one role, and stand in for one
// another. A changed input is kept if that program reads it with no more failures than the test.
// More are made than are wanted, and those that take the rarest ways through the program come
// first.
#include "fix/search.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_SEEDS = 24,
  MOST_PIECES = 2000,
  LONGEST_INPUT = 8192,
  MOST_SPARE = 256,
  SPARE_STEPS = 400000,
  ARGUMENT_ROLES = TREE_MOST_NODES + 1
};

typedef struct {
  uint32_t role;
  uint32_t seed;
  Bytes text;
} Piece;

typedef struct {
  const Test *test;
  uint32_t first; // of its pieces
  uint32_t count;
  uint32_t failures;
  uint64_t steps;
} Seed;

typedef struct {
  GArray *pieces; // NULL where only failures are counted
  uint32_t seed;
  Bytes input;
  uint32_t failures;
  bool notes_way;
  bool *taken;  // by condition and outcome
  uint32_t way; // a hash of which those are
} Reading;

static void note_branch(void *context, const Node *condition, bool holds) {
  Reading *reading = context;
  uint32_t branch = 2 * condition->id + holds;
  reading->way += reading->taken[branch] ? 0 : hash_mix(hash_mix(0, branch), branch);
  reading->taken[branch] = true;
}

static void note_read(void *context, const Input *input) {
  Reading *reading = context;
  Bytes text = bytes_slice(reading->input, input->begin, input->end);
  bool is_single = text.size == 1;
  reading->failures += input->failed;
  while (!is_single && text.size && g_ascii_isspace(text.data[0]))
    text = bytes_slice(text, 1, text.size);
  while (text.size && text.data[text.size - 1] == '\n')
    text.size--;
  if (!reading->pieces || input->failed || !text.size || reading->pieces->len >= MOST_PIECES ||
      (input->directive.size && input->directive.data[0] != '%'))
    return;
  const Piece *last = reading->pieces->len
                          ? &g_array_index(reading->pieces, Piece, reading->pieces->len - 1)
                          : NULL;
  Piece piece = {(input->argument ? input->argument : input->call)->id, reading->seed, text};
  if (!last || last->seed != piece.seed || last->text.data + last->text.size <= text.data)
    g_array_append_val(reading->pieces, piece);
}

static bool read_number(Bytes text, int64_t *number) {
  char digits[20] = "";
  if (text.size < sizeof digits)
    memcpy(digits, text.data, text.size);
  return g_ascii_string_to_signed(digits, 10, -INT64_MAX / 4, INT64_MAX / 4, number, NULL);
}

typedef struct {
  Arena *out;
  GRand *random;
  const GArray *pieces;
  bool reaches_further; // the tests' numbers are so few and small that all near them are used up
} Varying;

static uint32_t below(const Varying *varying, size_t count) {
  return (uint32_t)g_rand_int_range(varying->random, 0, (int32_t)count);
}

static Bytes pick_alike(const Varying *varying, const Piece *piece) {
  uint32_t count = varying->pieces->len;
  for (uint32_t at = below(varying, count), tries = 0;;
       at = tries++ < 50 ? below(varying, count) : (at + 1) % count)
    if (g_array_index(varying->pieces, Piece, at).role == piece->role)
      return g_array_index(varying->pieces, Piece, at).text;
}

// Within what the role has been seen to hold, or just beyond it, but never newly zero or negative.
static Bytes vary_number(const Varying *varying, const Piece *piece, int64_t own) {
  int64_t low = own;
  int64_t high = own;
  int64_t other = own;
  for (int tries = 0; tries < 8; tries++) {
    if (read_number(pick_alike(varying, piece), &other)) {
      low = MIN(low, other);
      high = MAX(high, other);
    }
  }
  high += varying->reaches_further ? MIN(llabs(high) + 10, 50) : 0;
  const Piece *beside = piece + (below(varying, 2) ? 1 : -1);
  const Piece *all = (const Piece *)varying->pieces->data;
  uint32_t way = below(varying, 8);
  int64_t value = way < 2   ? other
                  : way < 5 ? own + (int64_t)below(varying, 5) - 2
                            : MIN(low, 1) + (int64_t)(g_rand_double(varying->random) *
                                                      (double)(high - MIN(low, 1) + 2));
  if (way == 7 && beside >= all && beside < all + varying->pieces->len &&
      read_number(beside->text, &other) && other <= 2 * high)
    value = other;
  return bytes_of(
      arena_printf(varying->out, "%" PRId64, low >= 0 ? MAX(value, MIN(low, 1)) : value));
}

static Bytes vary(const Varying *varying, const Piece *piece, bool is_character) {
  int64_t number = 0;
  if (!is_character && read_number(piece->text, &number) &&
      (piece->text.data[0] != '0' || piece->text.size == 1))
    return vary_number(varying, piece, number);
  Bytes other = pick_alike(varying, piece);
  if (!below(varying, 4) || (!is_character && memchr(other.data, '.', other.size) &&
                             g_ascii_isdigit(other.data[other.size - 1])))
    return other;
  g_autoptr(GString) text = g_string_new_len(piece->text.data, (gssize)piece->text.size);
  uint32_t at = below(varying, text->len);
  uint32_t way = below(varying, 6);
  if (way > 0 && (way > 1 || text->len > 1))
    g_string_erase(text, at, 1);
  if (way != 1)
    g_string_insert_c(text, at, other.data[below(varying, other.size)]);
  return bytes_copy(varying->out, (Bytes){text->str, text->len});
}

// Whether it is a number that the role might hold: of a sign and about a size seen there.
static bool suits(const Varying *varying, const Piece *piece, Bytes text) {
  g_autofree char *digits = g_strndup(text.data, text.size);
  char *end = NULL;
  double value = g_ascii_strtod(digits, &end);
  bool is_large_enough = value >= 1;
  bool is_small_enough = false;
  for (int tries = 0; !*end && tries < 8; tries++) {
    Bytes other = tries ? pick_alike(varying, piece) : piece->text;
    double seen = g_ascii_strtod(other.data, NULL);
    is_large_enough |= seen < 0 || seen <= value;
    is_small_enough |= value <= 2 * fabs(seen) + 2;
  }
  return is_large_enough && is_small_enough &&
         !memchr(text.data, '.', text.size) == !memchr(piece->text.data, '.', piece->text.size);
}

// Numbers on one line change places, or one is repeated: tests seldom hold every order and tie.
static void mix_line(const Varying *varying, const Piece *pieces, uint32_t count, Bytes *texts) {
  uint32_t from = below(varying, count);
  uint32_t to = below(varying, 8) + from - MIN(from, 4);
  if (to >= count || pieces[MAX(from, to)].role >= ARGUMENT_ROLES)
    return;
  const Bytes earlier = pieces[MIN(from, to)].text;
  size_t distance = (size_t)(pieces[MAX(from, to)].text.data - earlier.data);
  if (memchr(earlier.data, '\n', distance) || !suits(varying, &pieces[to], texts[from]))
    return;
  Bytes displaced = texts[to];
  texts[to] = texts[from];
  if (below(varying, 3) && suits(varying, &pieces[from], displaced))
    texts[from] = displaced;
}

static void vary_texts(const Varying *varying, const Piece *pieces, uint32_t count, Bytes *texts) {
  uint32_t surely = below(varying, count);
  uint32_t rarity = 2 + below(varying, count + 1);
  for (uint32_t index = 0; index < count; index++) {
    const Piece *piece = &pieces[index];
    bool adjoins = index && piece->role < ARGUMENT_ROLES &&
                   piece[-1].text.data + piece[-1].text.size == piece->text.data;
    texts[index] = index != surely && below(varying, rarity)
                       ? piece->text
                       : vary(varying, piece, adjoins && piece->text.size == 1);
  }
  for (uint32_t mixes = below(varying, 2) * below(varying, 8); mixes; mixes--)
    mix_line(varying, pieces, count, texts);
}

static Test vary_seed(const Varying *varying, const Seed *seed) {
  Test test = {.name = "", .input = seed->test->input};
  guint argument_count = seed->test->arguments ? g_strv_length((char **)seed->test->arguments) : 0;
  const char **arguments = ARENA_ARRAY(varying->out, const char *, argument_count + 1);
  for (guint index = 0; index < argument_count; index++)
    arguments[index] = seed->test->arguments[index];
  g_autoptr(GString) input = g_string_new_len(test.input.data, (gssize)test.input.size);
  const Piece *pieces = &g_array_index(varying->pieces, Piece, seed->first);
  g_autofree Bytes *texts = g_new(Bytes, seed->count);
  vary_texts(varying, pieces, seed->count, texts);
  for (uint32_t index = seed->count; index-- > 0;) {
    const Piece *piece = &pieces[index];
    Bytes text = texts[index];
    if (text.data == piece->text.data)
      continue;
    if (piece->role >= ARGUMENT_ROLES) {
      arguments[piece->role - ARGUMENT_ROLES] = bytes_copy(varying->out, text).data;
    } else {
      g_string_erase(input, piece->text.data - test.input.data, (gssize)piece->text.size);
      g_string_insert_len(input, piece->text.data - test.input.data, text.data, (gssize)text.size);
    }
  }
  test.input = bytes_copy(varying->out, (Bytes){input->str, input->len});
  test.arguments = arguments;
  return test;
}

static uint64_t read_through(Worker *worker, const Code *code, const Test *test, uint64_t steps,
                             Reading *reading) {
  g_autofree bool *taken = g_new0(bool, 2 * (size_t)vm_code_program(code)->node_count);
  Observer observer = {
      .context = reading, .input = note_read, .branch = reading->notes_way ? note_branch : NULL};
  reading->taken = taken;
  Test open_ended = {.input = test->input, .arguments = test->arguments};
  reading->input = test->input;
  Outcome outcome =
      run_test(worker, code, &open_ended, (Running){.steps = steps, .observer = &observer});
  reading->taken = NULL;
  return outcome.steps;
}

static void find_seeds(Search *search, const Code *code, GArray *seeds, GArray *pieces) {
  const uint64_t most_steps = 200000;
  for (uint32_t index = 0; index < search->goal_count;
       index += 1 + search->goal_count / MOST_SEEDS) {
    const Test *test = &search->goals[index].test;
    Reading reading = {.pieces = pieces, .seed = index};
    Seed seed = {.test = test, .first = pieces->len};
    if (test->input.size > LONGEST_INPUT)
      continue;
    seed.steps = read_through(search->workers, code, test, most_steps, &reading);
    for (uint32_t place = 0; test->arguments && test->arguments[place]; place++) {
      Piece piece = {ARGUMENT_ROLES + place, index, bytes_of(test->arguments[place])};
      if (piece.text.size)
        g_array_append_val(pieces, piece);
    }
    seed.count = pieces->len - seed.first;
    seed.failures = reading.failures;
    if (seed.count && seed.steps < most_steps)
      g_array_append_val(seeds, seed);
  }
}

static char *key_of(const Test *test) {
  g_autofree char *words = test->arguments ? g_strjoinv("\n", (char **)test->arguments) : NULL;
  return g_strdup_printf("%s\n%.*s", words ? words : "", BYTES_ARGUMENTS(test->input));
}

typedef struct {
  Test test;
  guint rank; // how many before it took the same way
} Candidate;

static int rarest_first(const void *left, const void *right) {
  return (int)((const Candidate *)left)->rank - (int)((const Candidate *)right)->rank;
}

Suite nearby_inputs(Search *search, const Code *code, uint32_t wanted) {
  g_autoptr(GArray) seeds = g_array_new(false, false, sizeof(Seed));
  g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)search->request->seed);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (uint32_t index = 0; index < search->goal_count; index++)
    if (search->goals[index].test.input.size <= LONGEST_INPUT)
      g_hash_table_add(seen, key_of(&search->goals[index].test));
  find_seeds(search, code, seeds, pieces);
  g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Candidate));
  g_autoptr(GHashTable) ways = g_hash_table_new(NULL, NULL);
  uint64_t steps = 0;
  for (uint32_t attempt = 0, most = wanted + MOST_SPARE;
       seeds->len && candidates->len < most && attempt < 3 * wanted + most; attempt++) {
    const Seed *seed = &g_array_index(seeds, Seed, attempt % seeds->len);
    bool is_short = attempt > 2 * wanted && candidates->len < wanted / 4;
    Test test = vary_seed(&(Varying){search->out, random, pieces, is_short}, seed);
    Reading reading = {.notes_way = steps <= SPARE_STEPS};
    if (!g_hash_table_add(seen, key_of(&test)))
      continue;
    steps += read_through(search->workers, code, &test, NEARBY_STEPS, &reading) + 200;
    most = steps > SPARE_STEPS ? wanted : most;
    if (reading.failures > seed->failures)
      continue;
    if (code == search->request->reference && steps <= SPARE_STEPS)
      steps +=
          read_through(search->workers, search->request->code, &test, NEARBY_STEPS / 100, &reading);
    void *way = GUINT_TO_POINTER(reading.way);
    Candidate candidate = {test, GPOINTER_TO_UINT(g_hash_table_lookup(ways, way))};
    g_hash_table_insert(ways, way, GUINT_TO_POINTER(candidate.rank + 1));
    g_array_append_val(candidates, candidate);
  }
  g_array_sort(candidates, rarest_first);
  Suite suite = {.count = MIN(candidates->len, wanted)};
  Test *tests = ARENA_ARRAY(search->out, Test, suite.count);
  for (uint32_t index = 0; index < suite.count; index++)
    tests[index] = g_array_index(candidates, Candidate, index).test;
  suite.tests = tests;
  return suite;
}
