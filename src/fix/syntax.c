// Only a compiler's first error can be trusted, so we propose mends for that one, compile each, and
// go on from those that get further (the trial parses of Burke and Fisher, 1987). A slip that
// leaves the program compiling is for the search from tests.
#include "fix/syntax.h"
#include "fix/syntax_scene.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PARSES = 300, MOST_TRIES_PER_ERROR = 60, MOST_BRANCHES = 2 };
// A wrong mend often makes a loop endless, so each test gets only this long to tell them apart.
enum { CHOOSING_STEPS = 500000 };

// Once a mend works, those that cost up to this much more are still tried.
static const float MARGIN = 1.0F;

typedef struct {
  Arena *out;
  Arena *scratch;
  Front *front;
  const Sources *sources;
  const Deadline *deadline;
  GArray *library;
  GHashTable *seen; // digests of the texts that were tried
  uint32_t parse_count;
  GArray *fixes;
} Mending;

// The program with some mends made.
typedef struct {
  Fix fix;
  uint32_t error_count;
  Diag error;     // the first
  Span place;     // of that, in the original sources
  int imbalance;  // of the braces in its file
  GArray *fixits; // owned
  float rank;
} Attempt;

static void attempt_clear(void *attempt) {
  g_clear_pointer(&((Attempt *)attempt)->fixits, g_array_unref);
}

// The inverse of patch_map.
static Span original_place(Patch patch, Span span) {
  int64_t offset = span.begin;
  for (uint32_t index = 0; index < patch.count; index++) {
    const Replacement *made = &patch.replacements[index];
    if (made->span.file == span.file && offset > made->span.begin)
      offset = offset < made->span.begin + (int64_t)made->text.size
                   ? made->span.begin
                   : offset - (int64_t)made->text.size + (made->span.end - made->span.begin);
  }
  return (Span){span.file, (uint32_t)offset, (uint32_t)offset};
}

// A program with no `main` is an error here only if some function was meant to be it.
static bool links(Arena *scratch, const Program *program, Diag *diag) {
  if (!vm_compile(scratch, program, diag))
    return false;
  if (tree_find_function(program, "main"))
    return true;
  for (uint32_t index = 0; index < program->function_count; index++) {
    const Function *function = program->functions[index];
    g_autofree char *name = g_ascii_strdown(function->name, -1);
    if (function->body && bytes_distance(bytes_of(name), bytes_of("main")) <= 1)
      return diag_fail(diag, DIAG_LINK, function->span, "`%s` is not `main`", function->name);
  }
  return true;
}

static bool is_new(Mending *mending, const Sources *sources) {
  g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    Bytes text = sources_file(sources, file)->text;
    g_checksum_update(digest, (const guchar *)text.data, (gssize)text.size);
  }
  return g_hash_table_add(mending->seen,
                          arena_string(mending->scratch, g_checksum_get_string(digest)));
}

// Fills in the rest of an attempt from its `fix`. False if that text was tried before.
static bool compile(Mending *mending, Attempt *attempt) {
  g_autoptr(Sources) sources = patch_apply(mending->sources, attempt->fix.patch);
  if (!is_new(mending, sources))
    return false;
  mending->parse_count++;
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  Program *program = front_parse(mending->front, sources, errors);
  attempt->fixits = g_array_copy((GArray *)front_fixits(mending->front));
  if (program) {
    attempt->error_count = !links(scratch, program, &attempt->error);
    tree_free(program);
  } else {
    attempt->error_count = errors->len;
    attempt->error = g_array_index(errors, Diag, 0);
  }
  Span span = attempt->error.span;
  if (attempt->error_count && span.file && span.file <= sources_count(mending->sources)) {
    attempt->place = original_place(attempt->fix.patch, span);
    Lexed lexed = lexer_split(scratch, sources_file(sources, span.file)->text, span.file);
    attempt->imbalance = abs(scene_excess(&lexed, "{}", 0, lexed.count));
  }
  return true;
}

static Fix with_mend(Mending *mending, Fix fix, const Mend *mend) {
  fix.edits[fix.edit_count++] =
      (FixEdit){.kind = EDIT_SYNTAX,
                .cost = mend->cost,
                .place = original_place(fix.patch, mend->patch.replacements[0].span),
                .why = arena_string(mending->out, mend->why)};
  fix.patch = patch_compose(mending->out, mending->sources, fix.patch, mend->patch);
  fix.cost += mend->cost;
  return fix;
}

typedef enum { PROGRESS_NONE, PROGRESS_SOME, PROGRESS_CLEAR } Progress;

static Progress progress_of(const Mending *mending, const Attempt *before, const Attempt *after) {
  if (!after->place.file)
    return PROGRESS_NONE;
  bool is_fewer = after->error_count < before->error_count;
  if (after->place.file != before->place.file || after->error.kind == DIAG_LINK)
    return after->place.begin == before->place.begin ? PROGRESS_NONE : PROGRESS_CLEAR;
  if (after->imbalance != before->imbalance)
    return after->imbalance < before->imbalance ? PROGRESS_SOME : PROGRESS_NONE;
  uint32_t line = sources_position(mending->sources, before->place).line;
  if (sources_position(mending->sources, after->place).line > line)
    return is_fewer ? PROGRESS_CLEAR : PROGRESS_SOME;
  bool is_later = after->place.begin > before->place.begin;
  return is_fewer || (is_later && after->error_count == before->error_count) ? PROGRESS_SOME
                                                                             : PROGRESS_NONE;
}

static int compare_numbers(double left, double right) {
  return (left > right) - (left < right);
}

static int compare_mends(const void *left, const void *right) {
  return compare_numbers(((const Mend *)left)->cost, ((const Mend *)right)->cost);
}

static int compare_attempts(const void *left, const void *right) {
  return compare_numbers(((const Attempt *)left)->rank, ((const Attempt *)right)->rank);
}

static int compare_fixes(const void *left, const void *right) {
  return compare_numbers(((const Fix *)left)->cost, ((const Fix *)right)->cost);
}

static GArray *propose(Mending *mending, const Attempt *attempt) {
  g_autoptr(Sources) sources = patch_apply(mending->sources, attempt->fix.patch);
  Scene scene = {.out = mending->scratch,
                 .sources = sources,
                 .error = &attempt->error,
                 .fixits = attempt->fixits,
                 .library = mending->library,
                 .mends = g_array_new(false, false, sizeof(Mend))};
  if (scene_open(&scene)) {
    syntax_propose_names(&scene);
    if (attempt->error.kind != DIAG_LINK) {
      syntax_propose_brackets(&scene);
      syntax_propose_marks(&scene);
    }
  }
  g_array_sort(scene.mends, compare_mends);
  return scene.mends;
}

static bool may_go_on(const Mending *mending) {
  return mending->fixes->len < SYNTAX_MOST_FIXES && mending->parse_count < MOST_PARSES &&
         !deadline_passed(mending->deadline);
}

static void explore(Mending *mending, const Attempt *from) {
  if (from->fix.edit_count == FIX_MOST_EDITS || !may_go_on(mending))
    return;
  g_autoptr(GArray) mends = propose(mending, from);
  g_autoptr(GArray) further = g_array_new(false, false, sizeof(Attempt));
  g_array_set_clear_func(further, attempt_clear);
  float ceiling = INFINITY;
  guint fix_count = mending->fixes->len;
  for (guint index = 0; index < MIN(mends->len, MOST_TRIES_PER_ERROR); index++) {
    const Mend *mend = &g_array_index(mends, Mend, index);
    if (mend->cost > ceiling || !may_go_on(mending))
      break;
    Attempt attempt = {.fix = with_mend(mending, from->fix, mend)};
    if (!compile(mending, &attempt))
      continue;
    Progress progress = attempt.error_count ? progress_of(mending, from, &attempt) : PROGRESS_CLEAR;
    if (progress == PROGRESS_CLEAR)
      ceiling = MIN(ceiling, mend->cost + MARGIN);
    // A bad mend can hide later errors, so their number counts for little.
    attempt.rank = mend->cost + 0.3F * (float)MIN(attempt.error_count, 4) +
                   (progress == PROGRESS_CLEAR ? 0 : 2.0F);
    if (!attempt.error_count)
      g_array_append_val(mending->fixes, attempt.fix);
    if (attempt.error_count && progress)
      g_array_append_val(further, attempt);
    else
      attempt_clear(&attempt);
  }
  if (mending->fixes->len > fix_count)
    return;
  g_array_sort(further, compare_attempts);
  // Where two mends are about as good, only the tests can choose, so both are followed.
  const Attempt *attempts = (const Attempt *)further->data;
  for (guint index = 0; index < MIN(further->len, MOST_BRANCHES); index++)
    if (!index || !mending->fixes->len || attempts[index].rank <= attempts[0].rank + MARGIN / 2)
      explore(mending, &attempts[index]);
}

uint32_t syntax_mend(Arena *out, Front *front, const Sources *sources, const Deadline *deadline,
                     Fix fixes[SYNTAX_MOST_FIXES]) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GArray) library = g_array_new(false, false, sizeof(LibraryName));
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) found = g_array_new(false, false, sizeof(Fix));
  Mending mending = {out, scratch, front, sources, deadline, library, seen, 0, found};
  front_library_names(scratch, library);
  Attempt start = {0};
  compile(&mending, &start);
  if (start.place.file)
    explore(&mending, &start);
  attempt_clear(&start);
  g_array_sort(found, compare_fixes);
  for (guint index = 0; index < found->len; index++)
    fixes[index] = g_array_index(found, Fix, index);
  return found->len;
}

static uint32_t count_passes(Front *front, Vm *vm, const FixRequest *request, Patch patch) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(Sources) sources = patch_apply(request->sources, patch);
  g_autoptr(GString) output = g_string_new(NULL);
  Program *program = front_parse(front, sources, NULL);
  Diag ignored;
  const Code *code = program ? vm_compile(scratch, program, &ignored) : NULL;
  Judging judging = request->judging;
  judging.stop_early = true;
  judging.setup.steps = CHOOSING_STEPS;
  uint32_t count = 0;
  for (uint32_t test = 0; code && test < request->suite->count; test++)
    count += suite_judge(vm, code, &request->suite->tests[test], &judging, output).kind ==
             VERDICT_PASSED;
  g_clear_pointer(&program, tree_free);
  return count;
}

uint32_t syntax_choose(Front *front, Vm *vm, const FixRequest *request, const Fix *fixes,
                       uint32_t count) {
  uint32_t best = 0;
  uint32_t most = 0;
  for (uint32_t index = 0;
       count > 1 && index < count && request->suite && most < request->suite->count; index++) {
    uint32_t passed = count_passes(front, vm, request, fixes[index].patch);
    best = passed > most ? index : best;
    most = MAX(most, passed);
  }
  return best;
}
