// A source can name any file, in more ways than we could screen: by a macro, `__has_include`,
// `#embed` or a pragma. So libclang is given a virtual file system that lists the permitted files
// one by one and never falls through to the real one (llvm::vfs::RedirectingFileSystem). It
// resolves `..` by spelling, so to libclang nothing else exists.
#include "front/confine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ENTRIES = 10000 };

struct Confinement {
  GPtrArray *roots;  // real paths
  GHashTable *files; // canonical name to real path
  size_t most_size;
  uint32_t entry_count;
  int overlay;
  char overlay_path[32];
};

static bool is_beneath_a_root(const Confinement *confinement, const char *real) {
  for (guint index = 0; index < confinement->roots->len; index++) {
    const char *root = confinement->roots->pdata[index];
    if (g_str_has_prefix(real, root) && (!real[strlen(root)] || real[strlen(root)] == '/'))
      return true;
  }
  return false;
}

// Links to folders are not followed, so there are no cycles. Hidden folders, such as `.git`, are
// no part of what was handed in.
static void list_files(Confinement *confinement, const char *path) {
  struct stat status;
  if (++confinement->entry_count > MOST_ENTRIES || lstat(path, &status))
    return;
  if (S_ISDIR(status.st_mode)) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name;
         folder && confinement->entry_count <= MOST_ENTRIES && (name = g_dir_read_name(folder));) {
      g_autofree char *inner = g_build_filename(path, name, NULL);
      if (name[0] != '.' || !g_file_test(inner, G_FILE_TEST_IS_DIR))
        list_files(confinement, inner);
    }
    return;
  }
  g_autofree char *real = realpath(path, NULL);
  if (real && is_beneath_a_root(confinement, real) && g_file_test(real, G_FILE_TEST_IS_REGULAR))
    g_hash_table_insert(confinement->files, g_canonicalize_filename(path, NULL),
                        g_steal_pointer(&real));
}

// The teacher names the include folders, so they may be links. The submission may not be one.
static GPtrArray *name_roots(const FrontOptions *options) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  if (!options->confined_to)
    return names;
  if (!g_file_test(options->confined_to, G_FILE_TEST_IS_SYMLINK))
    g_ptr_array_add(names, g_strdup(options->confined_to));
  for (const char *const *folder = options->include_folders; folder && *folder; folder++)
    g_ptr_array_add(names, g_build_filename(*folder, ".", NULL));
  return names;
}

Confinement *confinement_new(const FrontOptions *options, Diag *diag) {
  g_autoptr(Confinement) confinement = g_new0(Confinement, 1);
  confinement->roots = g_ptr_array_new_with_free_func(g_free);
  confinement->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  confinement->most_size = options->most_source_size;
  confinement->overlay = -1;
  g_autoptr(GPtrArray) names = name_roots(options);
  for (guint index = 0; index < names->len; index++) {
    char *real = realpath(names->pdata[index], NULL);
    if (real)
      g_ptr_array_add(confinement->roots, real);
  }
  for (guint index = 0; index < names->len; index++)
    list_files(confinement, names->pdata[index]);
  if (confinement->entry_count <= MOST_ENTRIES)
    return g_steal_pointer(&confinement);
  diag_fail(diag, DIAG_SOURCE_LIMIT, (Span){0}, "%s and the -I folders hold more than %d files",
            options->confined_to, MOST_ENTRIES);
  return NULL;
}

void confinement_free(Confinement *confinement) {
  if (!confinement)
    return;
  if (confinement->overlay >= 0)
    close(confinement->overlay);
  g_ptr_array_unref(confinement->roots);
  g_hash_table_unref(confinement->files);
  g_free(confinement);
}

const char *confinement_find(const Confinement *confinement, const char *path) {
  g_autofree char *name = g_canonicalize_filename(path, NULL);
  return g_hash_table_lookup(confinement->files, name);
}

// Not JSON's spelling, since a name need not be UTF-8, and LLVM passes other bytes through.
static void append_quoted(GString *yaml, const char *text) {
  g_string_append_c(yaml, '"');
  for (; *text; text++)
    if (g_ascii_iscntrl(*text) || *text == '"' || *text == '\\')
      g_string_append_printf(yaml, "\\x%02x", *text);
    else
      g_string_append_c(yaml, *text);
  g_string_append_c(yaml, '"');
}

static void append_file(GString *yaml, const char *name, const char *real, size_t most_size) {
  struct stat status;
  if (stat(real, &status) || !S_ISREG(status.st_mode) || (size_t)status.st_size > most_size)
    return;
  g_string_append(yaml, "{type: file, name: ");
  append_quoted(yaml, name);
  g_string_append(yaml, ", external-contents: ");
  append_quoted(yaml, real);
  g_string_append(yaml, "},\n");
}

static GString *spell_overlay(const Confinement *confinement, const Sources *sources) {
  GString *yaml = g_string_new("{version: 0, redirecting-with: redirect-only, "
                               "use-external-names: false, roots: [\n");
  GHashTableIter files;
  g_hash_table_iter_init(&files, confinement->files);
  for (void *name, *real; g_hash_table_iter_next(&files, &name, &real);)
    append_file(yaml, name, real, confinement->most_size);
  // libclang has their text already, but finds it under another spelling only by way of the file.
  for (uint32_t number = 1; number <= sources_count(sources); number++) {
    const char *path = sources_file(sources, number)->path;
    g_autofree char *name = g_canonicalize_filename(path, NULL);
    g_autofree char *real = confinement_find(confinement, path) ? NULL : realpath(path, NULL);
    if (real)
      append_file(yaml, name, real, SIZE_MAX);
  }
  return g_string_append(yaml, "]}\n");
}

bool confinement_prepare(Confinement *confinement, const Sources *sources, Diag *diag) {
  g_autoptr(GString) yaml = spell_overlay(confinement, sources);
  if (confinement->overlay >= 0)
    close(confinement->overlay);
  confinement->overlay = memfd_create("overlay", MFD_CLOEXEC);
  char *path = confinement->overlay_path;
  g_snprintf(path, sizeof confinement->overlay_path, "/proc/self/fd/%d", confinement->overlay);
  // If libclang could not read the overlay, it would go on without.
  if (confinement->overlay >= 0 &&
      write(confinement->overlay, yaml->str, yaml->len) == (ssize_t)yaml->len &&
      !access(path, R_OK))
    return true;
  return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot confine the parser by way of %s: %s", path,
                   g_strerror(errno));
}

const char *confinement_overlay(const Confinement *confinement) {
  return confinement->overlay_path;
}
