// What one submission holds: a walk that trusts nothing in it, and then its program's units.
#include "batch/submission.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DEPTH = 16, MOST_ENTRIES = 2000, MOST_MEGABYTES = 64 };

// ---- Paths --------------------------------------------------------------------------------------

const char *path_find_inside(const char *folder, const char *const *paths) {
  g_autofree char *outer = realpath(folder, NULL);
  for (; outer && *paths; paths++) {
    g_autofree char *inner = realpath(*paths, NULL);
    size_t size = g_str_equal(outer, "/") ? 0 : strlen(outer);
    if (inner && !strncmp(inner, outer, size) && (!inner[size] || inner[size] == '/'))
      return *paths;
  }
  return NULL;
}

static int natural_order(const void *left, const void *right) {
  return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

GPtrArray *path_list(const char *folder, uint32_t most) {
  DIR *directory = opendir(folder);
  if (!directory)
    return NULL;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const struct dirent *entry; names->len <= most && (entry = readdir(directory));)
    if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
      g_ptr_array_add(names, g_strdup(entry->d_name));
  closedir(directory);
  g_ptr_array_sort(names, natural_order);
  return names;
}

bool submission_is_litter(const char *name) {
  static const char *const names[] = {"__MACOSX", "CMakeFiles", "Thumbs.db", "desktop.ini", NULL};
  return name[0] == '.' || g_str_has_suffix(name, "~") || g_strv_contains(names, name);
}

static bool has_extension(const char *name, const char *extensions) {
  const char *dot = strrchr(name, '.');
  g_auto(GStrv) wanted = g_strsplit(extensions, " ", 0);
  g_autofree char *own = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
  return own && g_strv_contains((const char *const *)wanted, own);
}

// ---- The walk -----------------------------------------------------------------------------------

typedef struct {
  Arena *out;
  const Assignment *assignment;
  const char *folder;
  GChecksum *sum;
  GPtrArray *files;
  bool has_unit;
  const char *stray; // the file that best explains why there is no C file
  uint32_t entry_count;
  uint64_t size;
  Diag problem;
} Survey;

#define REFUSE(survey, ...) diag_fail(&(survey)->problem, DIAG_FILE, (Span){0}, __VA_ARGS__)

static const char archives[] = "zip tar gz tgz bz2 xz rar 7z";
static const char cplusplus[] = "cpp cc cxx c++";

static void note_file(Survey *survey, const char *path) {
  if (has_extension(path, "c h"))
    g_ptr_array_add(survey->files, (char *)path);
  survey->has_unit |= has_extension(path, "c");
  if (!survey->stray || has_extension(path, archives) || has_extension(path, cplusplus))
    survey->stray = path;
}

// A file too large to be included counts by its size alone.
static bool add_content(Survey *survey, const char *path, const char *full, uint64_t size) {
  BatchKey key = {""};
  if (size <= survey->assignment->front.most_source_size) {
    survey->size += size;
    if (survey->size > MAX((uint64_t)MOST_MEGABYTES << 20, size))
      return REFUSE(survey, "it holds more than %d MB of files", MOST_MEGABYTES);
    if (!key_of_file(full, &key) && has_extension(path, "c h"))
      return REFUSE(survey, "cannot read %s: %s", path, g_strerror(errno));
  }
  key_add_text(survey->sum, "%" PRIu64 " %s", size, key.text);
  return true;
}

// What it leads to counts under its own name.
static bool add_link(Survey *survey, const char *path, const char *full) {
  g_autofree char *target = g_file_read_link(full, NULL);
  key_add_text(survey->sum, "link %s", target ? target : "");
  bool is_inside = path_find_inside(survey->folder, (const char *[]){full, NULL});
  return is_inside || !has_extension(path, "c") ||
         REFUSE(survey, "%s is a link that leads to no file of the submission", path);
}

static bool walk(Survey *survey, const char *inner, int depth);

static bool visit(Survey *survey, const char *inner, const char *name, int depth) {
  const char *path = arena_printf(survey->out, "%s%s%s", inner, *inner ? "/" : "", name);
  g_autofree char *full = g_build_filename(survey->folder, path, NULL);
  struct stat status;
  if (lstat(full, &status))
    return REFUSE(survey, "cannot read %s: %s", path, g_strerror(errno));
  bool is_litter = depth && submission_is_litter(name);
  if (S_ISDIR(status.st_mode))
    return is_litter || walk(survey, path, depth + 1);
  key_add(survey->sum, bytes_of(path));
  if (S_ISREG(status.st_mode) && !is_litter)
    note_file(survey, path);
  if (S_ISREG(status.st_mode))
    return add_content(survey, path, full, (uint64_t)status.st_size);
  if (is_litter)
    return true;
  if (S_ISLNK(status.st_mode) && !depth)
    return REFUSE(survey, "%s is a link, and darn follows none to a submission", path);
  if (S_ISLNK(status.st_mode))
    return add_link(survey, path, full);
  return (depth && !has_extension(path, "c")) || REFUSE(survey, "%s is not a regular file", path);
}

static bool walk(Survey *survey, const char *inner, int depth) {
  if (depth > MOST_DEPTH)
    return REFUSE(survey, "its folders are nested more than %d deep", MOST_DEPTH);
  g_autofree char *full = g_build_filename(survey->folder, inner, NULL);
  g_autoptr(GPtrArray) names = path_list(full, MOST_ENTRIES);
  if (!names)
    return REFUSE(survey, "cannot read the folder%s%s: %s", *inner ? " " : "", inner,
                  g_strerror(errno));
  survey->entry_count += names->len;
  if (survey->entry_count > MOST_ENTRIES)
    return REFUSE(survey, "it holds more than %d files", MOST_ENTRIES);
  for (guint index = 0; index < names->len; index++)
    if (!visit(survey, inner, names->pdata[index], depth))
      return false;
  return true;
}

static bool require_unit(Survey *survey) {
  const char *stray = survey->stray;
  if (survey->has_unit)
    return true;
  if (!stray)
    return REFUSE(survey, "it holds no C file");
  if (has_extension(stray, archives))
    return REFUSE(survey, "%s is an archive, and darn does not unpack it", stray);
  if (has_extension(stray, cplusplus))
    return REFUSE(survey, "%s is C++, and darn reads only C", stray);
  return REFUSE(survey, "it holds no C file: the name of %s does not end in .c", stray);
}

Submission submission_survey(Arena *out, const Assignment *assignment, const char *path) {
  struct stat status;
  bool is_folder = !lstat(path, &status) && S_ISDIR(status.st_mode);
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  Survey survey = {.out = out,
                   .assignment = assignment,
                   .folder = arena_string(out, is_folder ? path : parent),
                   .sum = key_start(),
                   .files = files};
  key_add_text(survey.sum, "%s %d", assignment->key.text, is_folder);
  bool is_sound =
      (is_folder ? walk(&survey, "", 1) : visit(&survey, "", name, 0)) && require_unit(&survey);
  key_add(survey.sum, bytes_of(survey.problem.message));
  g_ptr_array_add(files, NULL);
  return (Submission){.folder = survey.folder,
                      .root = is_folder ? "." : arena_string(out, name),
                      .files = arena_copy(out, files->pdata, files->len * sizeof(char *)),
                      .problem = is_sound ? NULL : arena_copy(out, &survey.problem, sizeof(Diag)),
                      .key = key_finish(survey.sum)};
}

// ---- The program --------------------------------------------------------------------------------

// 1 where an `#if` of any kind starts, -1 where one ends, else 0.
static int conditional_at(const Lexed *lexed, uint32_t index) {
  return (lexed_is_directive(lexed, index, "if") || lexed_is_directive(lexed, index, "ifdef") ||
          lexed_is_directive(lexed, index, "ifndef")) -
         lexed_is_directive(lexed, index, "endif");
}

// Whether it has `main (...) {` under no `#if`; only the parser can tell whether any other counts.
// Adds the last part of each name that it includes in quotes.
static bool scan(Arena *arena, Bytes text, GHashTable *included) {
  Lexed lexed = lexer_split(arena, text, 0);
  bool has_main = false;
  bool is_in_head = false;
  int conditionals = 0;
  for (uint32_t index = 0; index < lexed.count; index++) {
    conditionals += conditional_at(&lexed, index);
    is_in_head = (is_in_head && !lexed_is(&lexed, index, ";")) ||
                 (lexed_is(&lexed, index, "main") && lexed_is(&lexed, index + 1, "("));
    has_main |= is_in_head && !conditionals && lexed_is(&lexed, index, "{");
    Bytes name = lexed_text(&lexed, index + 2);
    if (lexed_is_directive(&lexed, index, "include") && name.size > 2 && name.data[0] == '"')
      g_hash_table_add(included, g_path_get_basename(
                                     bytes_copy(arena, bytes_slice(name, 1, name.size - 1)).data));
  }
  return has_main;
}

// What a passed-over folder holds is not in the key, so two students could get one result.
bool submission_check_headers(const Sources *sources, Diag *diag) {
  g_autofree char *root = realpath(".", NULL);
  for (uint32_t number = 1; root && number <= sources_count(sources); number++) {
    const char *path = sources_file(sources, number)->path;
    g_autofree char *real = g_path_is_absolute(path) ? NULL : realpath(path, NULL); // or from -I
    if (!real || !path_find_inside(root, (const char *[]){real, NULL}))
      continue;
    g_auto(GStrv) names = g_strsplit(real + strlen(root), "/", 0);
    for (char **name = names; name[0] && name[1]; name++)
      if (submission_is_litter(*name))
        return diag_fail(diag, DIAG_FILE, (Span){0},
                         "it includes %s, but darn passes over the folder %s", path, *name);
  }
  return true;
}

// A Makefile would name them, as with `-Iinclude`. The teacher's come first.
static void add_header_folders(Arena *out, const Submission *submission, FrontOptions *options) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new();
  for (const char *const *given = options->include_folders; given && *given; given++)
    g_ptr_array_add(folders, (char *)*given);
  for (const char *const *file = submission->files; *file; file++) {
    g_autofree char *folder = g_path_get_dirname(*file);
    if (has_extension(*file, "h") &&
        !g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL))
      g_ptr_array_add(folders, arena_string(out, folder));
  }
  g_ptr_array_add(folders, NULL);
  options->include_folders = arena_copy(out, folders->pdata, folders->len * sizeof(char *));
}

Sources *submission_read(Arena *out, const Submission *submission, FrontOptions *options,
                         Diag *diag) {
  options->is_confined = true;
  options->confined_to = submission->root;
  add_header_folders(out, submission, options);
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (const char *const *file = submission->files; *file; file++)
    if (has_extension(*file, "c"))
      g_ptr_array_add(paths, (char *)*file);
  g_ptr_array_add(paths, NULL);
  g_autoptr(Sources) all = front_read(options, (const char *const *)paths->pdata, diag);
  if (!all || sources_count(all) == 1)
    return g_steal_pointer(&all);

  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GHashTable) included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const char *first_main = NULL;
  for (uint32_t number = 1; number <= sources_count(all); number++) {
    const SourceFile *file = sources_file(all, number);
    if (!scan(scratch, file->text, included))
      continue;
    if (first_main) {
      diag_fail(diag, DIAG_FILE, (Span){0},
                "both %s and %s define `main`; hand in only one of them", first_main, file->path);
      return NULL;
    }
    first_main = file->path;
  }
  // A C file that another includes is no unit of its own.
  Sources *sources = sources_new();
  for (uint32_t number = 1; number <= sources_count(all); number++) {
    const SourceFile *file = sources_file(all, number);
    g_autofree char *name = g_path_get_basename(file->path);
    sources_add(sources, file->path, file->text,
                file->path == first_main || !g_hash_table_contains(included, name));
  }
  return sources;
}
