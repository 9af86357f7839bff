// Tables and saved laws. An input is two tables and a file of laws, with form feeds between them;
// without that file, laws are searched for.
#include "fuzz.h"

#include <sys/stat.h>

static const Laws *answer(Arena *out, Subject *subject, Bytes saved_text, Diag *diag) {
  if (!saved_text.size)
    return laws_discover(out, subject);
  fuzz_write("laws.json", saved_text);
  const LawStatement *saved = NULL;
  uint32_t count = 0;
  return laws_read_saved(out, "laws.json", saved_text.size, &saved, &count, diag)
             ? laws_check(out, subject, saved, count, diag)
             : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Sources) sources = sources_new();
  const Bytes *parts = fuzz_parts(arena, data, size, 3);
  mkdir("tables", 0700);
  fuzz_write("tables/f.csv", parts[0]);
  fuzz_write("tables/g.csv", parts[1]);
  LawsOptions options = {.size = 3,
                         .top = LAWS_DEFAULT_TOP,
                         .explain = true,
                         .tolerance = size % 2 ? 1e-6 : 0,
                         .undefined = (const char *[]){"Error", NULL},
                         .most_file_size = size,
                         .jobs = 1};
  Diag diag;
  g_autoptr(Subject) subject = laws_read_folder("tables", &options, sources, &diag);
  const Laws *laws = subject ? answer(arena, subject, parts[2], &diag) : NULL;
  if (!laws) {
    fuzz_check_diag(sources, &diag);
    return 0;
  }
  Report report = {.text = g_string_new(NULL)};
  report_laws(&report, laws);
  fuzz_check_report(&report);
  json_decref(report_json_laws(laws));
  return 0;
}
