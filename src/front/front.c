// The public face. Parsing runs on a thread of its own, because libclang recurses as deeply as the
// source nests and so needs a stack sized for the nesting limit.
#include "front/parse.h"

#include <pthread.h>
#include <signal.h>

enum { BASE_STACK = 64 << 20, STACK_PER_LEVEL = 256 << 10, HIGHEST_NESTING = 10000 };
enum { SIGNAL_STACK = 128 << 10 };

struct Front {
  FrontOptions options;
  CXIndex index;
  GArray *fixits;
  Confinement *confinement; // from the first parse on, if confined
};

static FrontOptions with_defaults(const FrontOptions *given) {
  FrontOptions options = given ? *given : (FrontOptions){0};
  if (!options.most_source_size)
    options.most_source_size = FRONT_DEFAULT_SOURCE_SIZE;
  if (!options.most_nesting)
    options.most_nesting = FRONT_DEFAULT_NESTING;
  options.most_source_size = MIN(options.most_source_size, INT32_MAX);
  options.most_nesting = MIN(options.most_nesting, HIGHEST_NESTING);
  return options;
}

Front *front_new(const FrontOptions *options) {
  Front *front = g_new0(Front, 1);
  front->options = with_defaults(options);
  front->fixits = g_array_new(false, false, sizeof(FrontFixit));
  return front;
}

void front_free(Front *front) {
  if (!front)
    return;
  if (front->index)
    clang->disposeIndex(front->index);
  confinement_free(front->confinement);
  g_array_unref(front->fixits);
  g_free(front);
}

const GArray *front_fixits(const Front *front) {
  return front->fixits;
}

static bool are_inside(const FrontOptions *options, const char *const *paths, Diag *diag) {
  g_autoptr(Confinement) confinement = confinement_new(options, diag);
  for (; confinement && *paths; paths++)
    if (!confinement_find(confinement, *paths))
      return diag_fail(diag, DIAG_FILE, (Span){0},
                       "%s is not a regular file, or is a link that leads outside the submission",
                       *paths);
  return confinement != NULL;
}

Sources *front_read(const FrontOptions *options, const char *const *paths, Diag *diag) {
  if (options && options->is_confined && !are_inside(options, paths, diag))
    return NULL;
  g_autoptr(Sources) sources = sources_new();
  for (; *paths; paths++) {
    g_autoptr(Arena) arena = arena_new();
    Bytes text;
    if (!file_read(arena, *paths, with_defaults(options).most_source_size, &text, diag) ||
        !screen_text(*paths, text, diag))
      return NULL;
    // Like `gcc *.c *.h`, which people type.
    sources_add(sources, *paths, text, !g_str_has_suffix(*paths, ".h"));
  }
  return g_steal_pointer(&sources);
}

typedef struct {
  Front *front;
  Sources *sources;
  GArray *errors;
} Job;

// Macros can hide depth from the screening. libclang then recovers from overflowing the stack, but
// only if its handler has another stack to run on.
static void *run_job(void *data) {
  Job *job = data;
  char spare[SIGNAL_STACK];
  stack_t previous;
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, &previous);
  Program *program = parse_program(&job->front->options, job->front->index, job->front->confinement,
                                   job->sources, job->errors, job->front->fixits);
  sigaltstack(&previous, NULL);
  return program;
}

static CXIndex create_index(void) {
  CXIndex index = clang->createIndex(false, false);
  struct sigaction action;
  sigaction(SIGSEGV, NULL, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &action, NULL);
  return index;
}

static bool confine(Front *front, const Sources *sources, Diag *diag) {
  if (!front->options.is_confined)
    return true;
  if (!front->confinement)
    front->confinement = confinement_new(&front->options, diag);
  return front->confinement && confinement_prepare(front->confinement, sources, diag);
}

Program *front_parse(Front *front, Sources *sources, GArray *errors) {
  g_autoptr(GArray) kept = errors ? g_array_ref(errors) : g_array_new(false, false, sizeof(Diag));
  Diag diag = {0};
  if (!confine(front, sources, &diag) || !clang_load(&diag)) {
    g_array_append_val(kept, diag);
    return NULL;
  }
  if (!front->index)
    front->index = create_index();
  g_array_set_size(front->fixits, 0);
  Job job = {front, sources, kept};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes,
                            BASE_STACK + (size_t)STACK_PER_LEVEL * front->options.most_nesting);
  pthread_t thread;
  int error = pthread_create(&thread, &attributes, run_job, &job);
  pthread_attr_destroy(&attributes);
  void *program = NULL;
  if (error) {
    diag_fail(&diag, DIAG_MEMORY_LIMIT, (Span){0}, "cannot start parsing: %s", g_strerror(error));
    g_array_append_val(kept, diag);
  } else {
    pthread_join(thread, &program);
  }
  return program;
}
