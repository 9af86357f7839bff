// Every well-typed law of one size: first the terms with blank arguments, then every way to fill
// the blanks and the results with variables, then every way to split the atoms into two sides.
#include "laws/law.h"

#include <string.h>

enum { MOST_SKELETONS = 1 << 21 };

// A term whose variables are all the symbol VARIABLE.
typedef struct Skeleton {
  Term term;
  uint8_t sorts[MOST_TERM]; // of each symbol's value
} Skeleton;

struct Shapes {
  const Data *data;
  const Deadline *deadline;
  uint32_t size;
  GArray *skeletons;            // shortest first
  uint32_t ends[MOST_TERM + 1]; // of those of each length
  GMutex mutex;                 // guards the rest
  uint32_t depth;
  uint32_t chosen[MOST_ATOMS + 1]; // never descending
};

static const Skeleton *skeleton_at(const Shapes *shapes, uint32_t index) {
  return &g_array_index(shapes->skeletons, Skeleton, index);
}

bool shapes_are_whole(const Shapes *shapes) {
  return shapes->skeletons->len < MOST_SKELETONS;
}

static void add_arguments(Shapes *shapes, const Skeleton *start, uint32_t argument,
                          uint32_t length) {
  const Table *table = &shapes->data->tables[start->term.symbols[0]];
  uint32_t used = start->term.length;
  if (argument == table->arity && used == length && shapes_are_whole(shapes))
    g_array_append_vals(shapes->skeletons, start, 1);
  if (argument == table->arity || used + table->arity - argument > length)
    return;
  Skeleton longer = *start;
  longer.term.symbols[longer.term.length++] = VARIABLE;
  longer.sorts[used] = table->sorts[argument];
  add_arguments(shapes, &longer, argument + 1, length);
  uint32_t room = length - used - (table->arity - argument - 1);
  uint32_t first = argument + 1 == table->arity ? shapes->ends[room - 1] : 0;
  for (uint32_t i = first; i < shapes->ends[room] && shapes_are_whole(shapes); i++) {
    const Skeleton *inner = skeleton_at(shapes, i);
    if (inner->sorts[0] != table->sorts[argument])
      continue;
    memcpy(longer.term.symbols + used, inner->term.symbols, inner->term.length);
    memcpy(longer.sorts + used, inner->sorts, inner->term.length);
    longer.term.length = used + inner->term.length;
    add_arguments(shapes, &longer, argument + 1, length);
  }
}

Shapes *shapes_new(const Data *data, uint32_t size, const Deadline *deadline) {
  Shapes *shapes = g_new(Shapes, 1);
  *shapes = (Shapes){.data = data,
                     .deadline = deadline,
                     .size = size,
                     .skeletons = g_array_new(false, false, sizeof(Skeleton))};
  g_mutex_init(&shapes->mutex);
  for (uint32_t length = 1; length <= size; length++) {
    for (uint32_t i = 0; i < data->table_count && !deadline_passed(deadline); i++) {
      Skeleton start = {{1, {i}}, {table_result_sort(&data->tables[i])}};
      if (data->tables[i].rows.count)
        add_arguments(shapes, &start, 0, length);
    }
    shapes->ends[length] = shapes->skeletons->len;
  }
  return shapes;
}

void shapes_free(Shapes *shapes) {
  g_mutex_clear(&shapes->mutex);
  g_array_unref(shapes->skeletons);
  g_free(shapes);
}

// A depth-first walk over the lists of skeletons, which stops at each whose lengths sum to the
// size.
static bool advance(Shapes *shapes, Shape *shape) {
  uint32_t *chosen = shapes->chosen;
  for (;;) {
    uint32_t depth = shapes->depth;
    uint32_t room = shapes->size;
    for (uint32_t i = 0; i < depth; i++)
      room -= (shape->skeletons[i] = skeleton_at(shapes, chosen[i]))->term.length;
    if (chosen[depth] >= shapes->ends[room / 2] || depth + 1 == MOST_ATOMS)
      chosen[depth] = MAX(chosen[depth], shapes->ends[room - 1]);
    if (chosen[depth] >= shapes->ends[room]) {
      if (!depth)
        return false;
      chosen[--shapes->depth]++;
    } else if (chosen[depth] < shapes->ends[room - 1]) {
      chosen[++shapes->depth] = chosen[depth];
    } else {
      shape->skeletons[depth] = skeleton_at(shapes, chosen[depth]++);
      shape->count = depth + 1;
      return true;
    }
  }
}

bool shapes_next(Shapes *shapes, Shape *shape) {
  if (deadline_passed(shapes->deadline))
    return false;
  g_mutex_lock(&shapes->mutex);
  bool has_next = advance(shapes, shape);
  g_mutex_unlock(&shapes->mutex);
  return has_next;
}

// ---- Variables and sides ------------------------------------------------------------------------

typedef struct {
  const Shape *shape;
  Law law;
  bool has_twins; // two atoms have one skeleton, so a law can come up twice
  bool (*try)(void *context, const Law *law);
  void *context;
} Filling;

// The atoms must hang together by variables, differ, and each say something: a result that nothing
// else mentions is any value at all.
static bool is_sensible(const Law *law) {
  Variables of_atom[MOST_ATOMS] = {0};
  Variables mentioned = law_arguments(law);
  Variables results = 0;
  for (uint32_t i = 0; i < law->atom_count; i++) {
    Variables result = 1U << law->atoms[i].result;
    of_atom[i] = term_variables(&law->atoms[i].term) | result;
    mentioned |= results & result;
    results |= result;
    for (uint32_t j = 0; j < i; j++)
      if (!memcmp(&law->atoms[i], &law->atoms[j], offsetof(Atom, is_right)))
        return false;
  }
  Variables reached = of_atom[0];
  for (uint32_t round = 1; round < law->atom_count; round++)
    for (uint32_t i = 1; i < law->atom_count; i++)
      reached |= reached & of_atom[i] ? of_atom[i] : 0;
  return law->atom_count == 1 ||
         (!(results & ~mentioned) && reached == (1U << law->variable_count) - 1);
}

// Whether swapping twins, and then perhaps the sides, gives a law that is enumerated instead.
static bool has_earlier_form(const Filling *filling, uint8_t *order, uint32_t placed,
                             uint32_t used) {
  const Law *law = &filling->law;
  if (placed == law->atom_count) {
    Law other = law_renumber(law, order);
    if (!other.atoms[placed - 1].is_right)
      other = law_converse(&other);
    return law_compare(&other, law) < 0;
  }
  for (uint32_t i = 0; i < law->atom_count; i++) {
    order[placed] = i;
    if (!(used >> i & 1) && filling->shape->skeletons[i] == filling->shape->skeletons[placed] &&
        has_earlier_form(filling, order, placed + 1, used | 1U << i))
      return true;
  }
  return false;
}

// The last atom is always on the right, since an equivalence reads both ways.
static bool split(Filling *filling) {
  Law *law = &filling->law;
  if (!is_sensible(law))
    return true;
  for (uint32_t left = 0; left < 1U << (law->atom_count - 1); left++) {
    for (uint32_t i = 0; i < law->atom_count; i++)
      law->atoms[i].is_right = !(left >> i & 1);
    uint8_t order[MOST_ATOMS];
    if (!(filling->has_twins && has_earlier_form(filling, order, 0, 0)) &&
        !filling->try(filling->context, law))
      return false;
  }
  return true;
}

// Position `at` is a symbol of the atom's term, or just past them its result.
static bool fill(Filling *filling, uint32_t index, uint32_t at) {
  Law *law = &filling->law;
  if (index == law->atom_count)
    return split(filling);
  const Skeleton *skeleton = filling->shape->skeletons[index];
  while (at < skeleton->term.length && skeleton->term.symbols[at] != VARIABLE)
    at++;
  bool is_result = at == skeleton->term.length;
  uint8_t sort = skeleton->sorts[is_result ? 0 : at];
  uint32_t count = law->variable_count;
  bool goes_on = true;
  for (uint32_t variable = 0; variable <= count && goes_on; variable++) {
    if (variable == count)
      law->sorts[law->variable_count++] = sort;
    if (law->sorts[variable] != sort)
      continue;
    if (is_result)
      law->atoms[index].result = variable;
    else
      law->atoms[index].term.symbols[at] = VARIABLE + variable;
    goes_on = is_result ? fill(filling, index + 1, 0) : fill(filling, index, at + 1);
  }
  law->variable_count = count;
  return goes_on;
}

void shape_enumerate(const Shape *shape, bool (*try)(void *context, const Law *law),
                     void *context) {
  Filling filling = {
      shape, {.atom_count = shape->count, .is_equivalence = true}, false, try, context};
  for (uint32_t i = 0; i < shape->count; i++) {
    const Term *term = &shape->skeletons[i]->term;
    filling.law.atoms[i].term.length = term->length;
    memcpy(filling.law.atoms[i].term.symbols, term->symbols, term->length);
    filling.has_twins |= i && shape->skeletons[i] == shape->skeletons[i - 1];
  }
  fill(&filling, 0, 0);
}
