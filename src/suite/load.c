// Walking a folder, pairing its files and reading them as tests.
#include "suite/layout.h"
#include "suite/suite.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_DEPTH = 4, MOST_ENTRIES = 100000 };

// The files of what may be one test.
typedef struct {
  const char *name;
  const char *bare;
  const char *paths[ROLE_NONE];
  bool yields[ROLE_NONE];
} Group;

typedef struct {
  Arena *out;
  Arena *scratch;
  const char *folder;
  size_t most_size;
  Diag *diag;
  uint32_t entry_count;
  GHashTable *groups_by_name;
  GPtrArray *groups;
  GPtrArray *unpaired;
} Loader;

static const char *full_path(Loader *loader, const char *path) {
  g_autofree char *full = g_build_filename(loader->folder, path, NULL);
  return arena_string(loader->out, full);
}

// ---- Pairing ------------------------------------------------------------------------------------

static void assign(Loader *loader, Group *group, Role role, const char *full, bool yields) {
  const char *rival = group->paths[role];
  bool wins = !rival || (group->yields[role] && !yields);
  if (rival)
    g_ptr_array_add(loader->unpaired, (char *)(wins ? rival : full));
  if (wins) {
    group->paths[role] = full;
    group->yields[role] = yields;
  }
}

static void add_file(Loader *loader, const char *path, const char *full) {
  Placing placing = layout_place(loader->scratch, path);
  Role role = placing.role;
  if (role == ROLE_NONE) {
    g_ptr_array_add(loader->unpaired, (char *)full);
    return;
  }
  Group *group = g_hash_table_lookup(loader->groups_by_name, placing.name);
  if (!group) {
    group = ARENA_NEW(loader->scratch, Group);
    *group = (Group){.name = placing.name, .bare = placing.bare};
    g_hash_table_insert(loader->groups_by_name, (char *)placing.name, group);
    g_ptr_array_add(loader->groups, group);
  }
  assign(loader, group, role, full, placing.yields);
}

static bool walk(Loader *loader, const char *inner, int depth);

static bool visit(Loader *loader, const char *inner, const char *name, int depth) {
  if (layout_ignores(name))
    return true;
  if (++loader->entry_count > MOST_ENTRIES)
    return diag_fail(loader->diag, DIAG_FILE, (Span){0},
                     "%s holds more than %d files; name the folder that holds only the tests",
                     loader->folder, MOST_ENTRIES);
  const char *path = arena_printf(loader->scratch, "%s%s%s", inner, depth ? "/" : "", name);
  const char *full = full_path(loader, path);
  struct stat status;
  // A broken link counts as a file, so that reading it says what is wrong.
  if (stat(full, &status) || S_ISREG(status.st_mode))
    add_file(loader, path, full);
  else if (S_ISDIR(status.st_mode) && depth < MOST_DEPTH)
    return walk(loader, path, depth + 1);
  else
    g_ptr_array_add(loader->unpaired, (char *)full);
  return true;
}

static bool walk(Loader *loader, const char *inner, int depth) {
  const char *folder = depth ? full_path(loader, inner) : loader->folder;
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, NULL, versionsort);
  if (count < 0)
    return diag_fail(loader->diag, DIAG_FILE, (Span){0}, "cannot read the folder %s: %s", folder,
                     g_strerror(errno));
  bool is_read = true;
  for (int i = 0; i < count; i++) {
    is_read = is_read && visit(loader, inner, entries[i]->d_name, depth);
    free(entries[i]);
  }
  free(entries);
  return is_read;
}

// Moves the files of `from`, unless both have one for the same role and neither gives way.
static bool merge(Loader *loader, Group *into, Group *from) {
  for (Role role = 0; role < ROLE_NONE; role++)
    if (into->paths[role] && from->paths[role] && into->yields[role] == from->yields[role])
      return false;
  for (Role role = 0; role < ROLE_NONE; role++)
    if (from->paths[role])
      assign(loader, into, role, g_steal_pointer(&from->paths[role]), from->yields[role]);
  return true;
}

// Pairs `input1` with `output1`. Files with the very same name are paired already, which keeps
// `zoom-in.in` with `zoom-in.out`.
static void pair_by_bare_name(Loader *loader) {
  g_autoptr(GHashTable) first_by_bare = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < loader->groups->len; i++) {
    Group *group = loader->groups->pdata[i];
    if (group->paths[ROLE_INPUT] && group->paths[ROLE_EXPECTED])
      continue;
    Group *first = g_hash_table_lookup(first_by_bare, group->bare);
    if (!first) {
      g_hash_table_insert(first_by_bare, (char *)group->bare, group);
    } else if (merge(loader, first, group) && *first->bare) {
      const Group *namesake = g_hash_table_lookup(loader->groups_by_name, first->bare);
      if (!namesake || !namesake->paths[ROLE_INPUT])
        first->name = first->bare;
    }
  }
}

// ---- Reading ------------------------------------------------------------------------------------

static bool has_crlf(Bytes text) {
  return memmem(text.data, text.size, "\r\n", 2) != NULL;
}

// In place, since the text is our own copy.
static Bytes without_crlf(Bytes text) {
  char *data = (char *)text.data;
  size_t size = 0;
  for (size_t at = 0; at < text.size; at++)
    if (data[at] != '\r' || data[at + 1] != '\n')
      data[size++] = data[at];
  data[size] = '\0';
  return (Bytes){data, size};
}

// Reads a file that darn itself interprets, undoing what editors on Windows add.
static bool read_text(Loader *loader, const char *path, Bytes *text) {
  if (!file_read_text(loader->out, path, loader->most_size, text, loader->diag))
    return false;
  *text = without_crlf(*text);
  return true;
}

// An input may be any bytes, and a CR in it may be the point of the test. But where the expected
// output has CRLF too, both come from Windows, where a program would not have seen the CRs.
static bool read_pair(Loader *loader, const char *input, const char *expected, Test *test) {
  if ((input && !file_read(loader->out, input, loader->most_size, &test->input, loader->diag)) ||
      (expected &&
       !file_read_text(loader->out, expected, loader->most_size, &test->expected, loader->diag)))
    return false;
  if (g_str_has_prefix(test->input.data, BYTE_ORDER_MARK))
    test->input = bytes_slice(test->input, strlen(BYTE_ORDER_MARK), test->input.size);
  if (has_crlf(test->expected)) {
    test->expected = without_crlf(test->expected);
    test->input = input ? without_crlf(test->input) : test->input;
  }
  return true;
}

static bool read_arguments(Loader *loader, const char *path, Test *test) {
  Bytes text;
  if (!read_text(loader, path, &text))
    return false;
  int count = 0;
  g_auto(GStrv) words = NULL;
  g_autoptr(GError) error = NULL;
  bool is_parsed = g_shell_parse_argv(text.data, &count, &words, &error) ||
                   error->code == G_SHELL_ERROR_EMPTY_STRING;
  if (!is_parsed || strlen(text.data) != text.size)
    return diag_fail(loader->diag, DIAG_FILE, (Span){0},
                     "%s does not hold words as a shell reads them: %s", path,
                     is_parsed ? "it has a NUL byte" : "a quote or a backslash is left open");
  const char **arguments = ARENA_ARRAY(loader->out, const char *, count + 1);
  for (int i = 0; i < count; i++)
    arguments[i] = arena_string(loader->out, words[i]);
  test->arguments = arguments;
  return true;
}

static bool read_status(Loader *loader, const char *path, Test *test) {
  Bytes text;
  if (!read_text(loader, path, &text))
    return false;
  const char *number = g_strstrip(arena_string(loader->scratch, text.data));
  guint64 status = 0;
  if (!g_ascii_string_to_unsigned(number, 10, 0, 255, &status, NULL))
    return diag_fail(loader->diag, DIAG_FILE, (Span){0},
                     "%s must hold an exit status from 0 to 255, not `%.20s`", path, number);
  test->status = (int)status;
  return true;
}

static bool read_test(Loader *loader, const Group *group, Test *test) {
  const char *const *paths = group->paths;
  *test = (Test){.name = arena_string(loader->out, group->name),
                 .input = bytes_of(""),
                 .has_expected = paths[ROLE_EXPECTED] != NULL,
                 .expected = bytes_of(""),
                 .has_status = paths[ROLE_STATUS] != NULL};
  return read_pair(loader, paths[ROLE_INPUT], paths[ROLE_EXPECTED], test) &&
         (!paths[ROLE_ARGUMENTS] || read_arguments(loader, paths[ROLE_ARGUMENTS], test)) &&
         (!test->has_status || read_status(loader, paths[ROLE_STATUS], test));
}

// ---- The suite ----------------------------------------------------------------------------------

static int compare_tests(const void *left, const void *right) {
  return strverscmp(((const Test *)left)->name, ((const Test *)right)->name);
}

static int compare_paths(const void *left, const void *right) {
  return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

static void refuse_empty(Loader *loader) {
  diag_fail(loader->diag, DIAG_FILE, (Span){0},
            "%s holds no tests: pairs of files such as 1.in and 1.out", loader->folder);
  if (loader->unpaired->len)
    diag_help(loader->diag, "%s is unpaired; each test needs an input file, even an empty one",
              (const char *)loader->unpaired->pdata[0]);
}

static const Suite *read_suite(Loader *loader) {
  Test *tests = ARENA_ARRAY(loader->out, Test, loader->groups->len);
  uint32_t count = 0;
  GPtrArray *unpaired = loader->unpaired;
  for (guint i = 0; i < loader->groups->len; i++) {
    const Group *group = loader->groups->pdata[i];
    bool is_test = group->paths[ROLE_INPUT] || group->paths[ROLE_ARGUMENTS];
    if (is_test && !read_test(loader, group, &tests[count++]))
      return NULL;
    for (Role role = 0; role < ROLE_NONE && !is_test; role++)
      if (group->paths[role])
        g_ptr_array_add(unpaired, (char *)group->paths[role]);
  }
  g_ptr_array_sort(unpaired, compare_paths);
  if (!count) {
    refuse_empty(loader);
    return NULL;
  }
  qsort(tests, count, sizeof *tests, compare_tests);
  Suite suite = {count, tests, unpaired->len,
                 arena_copy(loader->out, unpaired->pdata, unpaired->len * sizeof(char *))};
  return arena_copy(loader->out, &suite, sizeof suite);
}

const Suite *suite_load(Arena *out, const char *folder, size_t most_size, Diag *diag) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GHashTable) groups_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) groups = g_ptr_array_new();
  g_autoptr(GPtrArray) unpaired = g_ptr_array_new();
  Loader loader = {.out = out,
                   .scratch = scratch,
                   .folder = folder,
                   .most_size = most_size,
                   .diag = diag,
                   .groups_by_name = groups_by_name,
                   .groups = groups,
                   .unpaired = unpaired};
  if (!walk(&loader, "", 0))
    return NULL;
  pair_by_bare_name(&loader);
  return read_suite(&loader);
}
