// The search, in stages: the catalog, each size in turn, and the large equations. Threads share a
// stage's candidates, and what they find is sorted before any is accepted, so the answer does not
// depend on how many there are.
#include "laws/law.h"

#include <math.h>

enum { LARGE_TABLE = 10000, PATIENCE = 1024 };

typedef struct {
  const Data *data;
  const LawsOptions *options;
  Theory *theory; // NULL when all laws are wanted
  GArray *laws;
  GArray *near_laws;
  // The stage in progress has one of these.
  const GArray *known;
  Shapes *shapes;
  const GArray *equations;
  atomic_uint next;
} Search;

typedef struct {
  Search *search;
  Judge judge;
  uint32_t tried;
  GThread *thread;
} Worker;

static bool try_candidate(void *context, const Law *candidate) {
  Worker *worker = context;
  judge_candidate(&worker->judge, candidate);
  return ++worker->tried % 64 || !deadline_passed(worker->search->options->deadline);
}

static void *work(void *context) {
  Worker *worker = context;
  Search *search = worker->search;
  if (search->shapes) {
    for (Shape shape; shapes_next(search->shapes, &shape);)
      shape_enumerate(&shape, try_candidate, worker);
    return NULL;
  }
  uint32_t count = (search->known ? search->known : search->equations)->len;
  for (uint32_t i; (i = search->next++) < count && !deadline_passed(search->options->deadline);) {
    if (search->known)
      judge_known(&worker->judge, &g_array_index(search->known, Known, i));
    else
      judge_equation(&worker->judge, &g_array_index(search->equations, Law, i));
  }
  return NULL;
}

#define PREFER_LESS(left, right) \
  if ((left) != (right))         \
  return (left) < (right) ? -1 : 1

// The order in which laws get the chance to make others needless: the plain and general first.
static int compare_for_proof(const void *left, const void *right) {
  const Law *first = left;
  const Law *second = right;
  PREFER_LESS(law_weight(first), law_weight(second));
  PREFER_LESS(!law_is_equation(first), !law_is_equation(second));
  PREFER_LESS(first->atom_count, second->atom_count);
  PREFER_LESS(second->variable_count, first->variable_count);
  PREFER_LESS(second->support, first->support);
  return law_compare(first, second);
}

// Support grows as a power of the number of variables, so its logarithm is what compares.
static double score(const Law *law) {
  return log1p((double)law->support) / pow(law_weight(law), 2);
}

static int compare_by_evidence(const void *left, const void *right, void *named_first) {
  const Law *first = left;
  const Law *second = right;
  if (named_first)
    PREFER_LESS(!first->name, !second->name);
  PREFER_LESS(score(second), score(first));
  return law_compare(first, second);
}

void search_rank(GArray *laws, bool named_first) {
  g_array_sort_with_data(laws, compare_by_evidence, GINT_TO_POINTER(named_first));
}

static void accept(Search *search, GArray *found) {
  if (search->theory)
    g_array_sort(found, compare_for_proof);
  for (uint32_t i = 0; i < found->len; i++) {
    const Law *law = &g_array_index(found, Law, i);
    if (law->breaks) {
      g_array_append_vals(search->near_laws, law, 1);
    } else if (!search->theory) {
      g_array_append_vals(search->laws, law, 1);
    } else if ((search->known || !deadline_passed(search->options->deadline)) &&
               !theory_proves(search->theory, law)) {
      g_array_append_vals(search->laws, law, 1);
      theory_add(search->theory, law);
    }
  }
}

// In large tables, a law that a thousand random rows do not touch has too little support for the
// short list, and most candidates are like that.
static uint64_t patience(const Search *search) {
  for (uint32_t i = 0; search->theory && i < search->data->table_count; i++)
    if (search->data->tables[i].rows.count > LARGE_TABLE)
      return PATIENCE;
  return 0;
}

static void run_stage(Search *search) {
  uint32_t count = MAX(1, search->options->jobs);
  g_autofree Worker *workers = g_new0(Worker, count);
  search->next = 0;
  for (uint32_t i = count; i--;) {
    workers[i].search = search;
    workers[i].judge =
        (Judge){evaluator_new(search->data, search->options->deadline), search->theory,
                search->options->size, patience(search), g_array_new(false, false, sizeof(Law))};
    if (i)
      workers[i].thread = g_thread_try_new("laws", work, &workers[i], NULL);
  }
  work(&workers[0]);
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(Law));
  for (Worker *worker = workers; worker < workers + count; worker++) {
    if (worker->thread)
      g_thread_join(worker->thread);
    g_array_append_vals(found, worker->judge.found->data, worker->judge.found->len);
    g_array_unref(worker->judge.found);
    evaluator_free(&worker->judge.evaluator);
  }
  accept(search, found);
  search->known = search->equations = NULL;
  g_clear_pointer(&search->shapes, shapes_free);
}

static int compare_forms(const void *left, const void *right) {
  return law_compare(left, right);
}

// Keeps the first of each form. All but the named laws are canonical already.
static void drop_repeats(GArray *laws) {
  g_autoptr(GTree) seen = g_tree_new(compare_forms);
  g_autofree Law *forms = g_new(Law, laws->len);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < laws->len; i++) {
    const Law *law = &g_array_index(laws, Law, i);
    forms[kept] = law->name ? law_canonical(law) : *law;
    if (g_tree_lookup(seen, &forms[kept]))
      continue;
    g_tree_insert(seen, &forms[kept], laws);
    g_array_index(laws, Law, kept++) = *law;
  }
  g_array_set_size(laws, kept);
}

// A later law may make an earlier one needless.
static void drop_needless(Search *search, bool are_named) {
  for (uint32_t i = search->laws->len; i-- && !deadline_passed(search->options->deadline);) {
    const Law *law = &g_array_index(search->laws, Law, i);
    theory_enable(search->theory, i, false);
    if (!law->name == !are_named && theory_proves(search->theory, law))
      g_array_remove_index(search->laws, i);
    else
      theory_enable(search->theory, i, true);
  }
}

static void restate_theory(Search *search) {
  theory_clear(search->theory);
  for (uint32_t i = 0; i < search->laws->len; i++)
    theory_add(search->theory, &g_array_index(search->laws, Law, i));
}

static int compare_near_laws(const void *left, const void *right) {
  PREFER_LESS(!((const Law *)left)->name, !((const Law *)right)->name);
  return compare_for_proof(left, right);
}

// One wrong row spoils many laws; the plainest few are enough to find it.
static void add_near_laws(Search *search) {
  enum { MOST_NEAR_LAWS = 5 };
  g_autoptr(Theory) own = theory_new(search->data);
  Theory *theory = search->theory ? search->theory : own;
  g_array_sort(search->near_laws, compare_near_laws);
  for (uint32_t i = 0, count = 0; i < search->near_laws->len && count < MOST_NEAR_LAWS; i++) {
    const Law *law = &g_array_index(search->near_laws, Law, i);
    if (!theory_proves(theory, law)) {
      theory_add(theory, law);
      g_array_append_vals(search->laws, law, 1);
      count++;
    }
  }
}

uint32_t search_laws(const Data *data, const LawsOptions *options, GArray *laws) {
  g_autoptr(Theory) theory = options->all ? NULL : theory_new(data);
  g_autoptr(GArray) near_laws = g_array_new(false, false, sizeof(Law));
  g_autoptr(GArray) known = g_array_new(false, false, sizeof(Known));
  g_autoptr(GArray) equations = g_array_new(false, false, sizeof(Law));
  catalog_list(data, known);
  Search search = {data, options, theory, laws, near_laws, .known = known};
  run_stage(&search);
  if (theory) {
    drop_needless(&search, true);
    restate_theory(&search);
  }
  uint32_t whole = 0;
  for (uint32_t size = 1; size <= options->size && whole + 1 == size; size++) {
    search.shapes = shapes_new(data, size, options->deadline);
    bool is_whole = shapes_are_whole(search.shapes);
    run_stage(&search);
    whole += is_whole && !deadline_passed(options->deadline);
  }
  group_terms(data, options->size, options, equations);
  drop_repeats(equations);
  search.equations = equations;
  run_stage(&search);
  if (theory)
    drop_needless(&search, false);
  else
    drop_repeats(laws);
  search_rank(laws, !options->all);
  add_near_laws(&search);
  return whole;
}
