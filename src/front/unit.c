// One translation unit through libclang.
#include "front/headers.h"
#include "front/parse.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// Each round of disguises can uncover more errors of the same kinds.
enum { MOST_ROUNDS = 8, MOST_ERRORS = 20 };

static const char *const fixed_arguments[] = {
    "-xc",
    "-std=gnu17",
    // Laid out as on Linux, but libclang does not search the host for a toolchain at each parse.
    "--target=x86_64-unknown-none-elf",
    "-D__linux__",
    "-D__unix__",
    "-nostdinc",
    "-isystem",
    GUEST_FOLDER,
    "-Wno-everything", // also what gcc 12 only warns of, such as implicit declarations
    "-fmacro-prefix-map=./=",
    "-fno-spell-checking",
    "-ferror-limit=200", // some of them we forgive
    "-Xclang",
    "-disable-pragma-debug-crash",
    "-D__builtin_unreachable=__builtin_abort",
    "-D__builtin_trap=__builtin_abort",
};

static GPtrArray *make_arguments(Parse *parse) {
  GPtrArray *arguments = g_ptr_array_new();
  for (size_t index = 0; index < G_N_ELEMENTS(fixed_arguments); index++)
    g_ptr_array_add(arguments, (char *)fixed_arguments[index]);
  if (parse->confinement) {
    g_ptr_array_add(arguments, "-ivfsoverlay");
    g_ptr_array_add(arguments, (char *)confinement_overlay(parse->confinement));
  }
  const FrontOptions *options = &parse->options;
  g_ptr_array_add(arguments,
                  arena_printf(parse->scratch, "-fbracket-depth=%u", options->most_nesting));
  for (const char *const *folder = options->include_folders; folder && *folder; folder++)
    g_ptr_array_add(arguments, arena_printf(parse->scratch, "-I%s%s",
                                            g_path_is_absolute(*folder) ? "" : "./", *folder));
  for (const char *const *name = options->definitions; name && *name; name++) {
    g_ptr_array_add(arguments, "-D");
    g_ptr_array_add(arguments, (char *)*name);
  }
  return arguments;
}

static GArray *make_unsaved_files(Parse *parse) {
  GArray *files = g_array_new(false, false, sizeof(struct CXUnsavedFile));
  for (const GuestHeader *header = guest_headers; header->path; header++) {
    struct CXUnsavedFile unsaved = {header->path, header->text, strlen(header->text)};
    g_array_append_val(files, unsaved);
  }
  for (uint32_t number = 1; number <= sources_count(parse->sources); number++) {
    const File *file = parse_file(parse, number);
    const char *text = file->disguised ? file->disguised : file->lexed.text.data;
    struct CXUnsavedFile unsaved = {file->name, text, file->lexed.text.size};
    g_array_append_val(files, unsaved);
  }
  return files;
}

static uint32_t find_or_add_source(Parse *parse, CXFile file) {
  const char *name = clang_text(parse->scratch, clang->getFileName(file));
  if (g_str_has_prefix(name, GUEST_FOLDER "/"))
    return 0;
  g_autofree char *canonical = g_canonicalize_filename(name, NULL);
  for (uint32_t number = 1; number <= sources_count(parse->sources); number++) {
    g_autofree char *known = g_canonicalize_filename(parse_file(parse, number)->name, NULL);
    if (!strcmp(known, canonical))
      return number;
  }
  Bytes text = {0};
  text.data = clang->getFileContents(parse->unit->handle, file, &text.size);
  if (!text.data)
    return 0;
  return sources_add(parse->sources, g_str_has_prefix(name, "./") ? name + 2 : name, text, false);
}

uint32_t unit_file_number(Parse *parse, CXFile file) {
  if (!file)
    return 0;
  uint32_t *number = g_hash_table_lookup(parse->unit->files, file);
  if (!number) {
    number = ARENA_NEW(parse->scratch, uint32_t);
    *number = find_or_add_source(parse, file);
    g_hash_table_insert(parse->unit->files, file, number);
  }
  return *number;
}

static void meet_file(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData parse) {
  (void)stack;
  (void)depth;
  unit_file_number(parse, file);
}

// libclang writes to standard error when it gives up, and a pragma can make it print any bytes.
// Returns a copy of the descriptor that was there, or -1.
static int silence_errors(const Parse *parse) {
  int saved = parse->has_own_descriptors ? dup(STDERR_FILENO) : -1;
  int nowhere = saved < 0 ? -1 : open("/dev/null", O_WRONLY);
  if (nowhere >= 0) {
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  return saved;
}

static bool run_libclang(Parse *parse, uint32_t file) {
  Unit *unit = parse->unit;
  g_clear_pointer(&unit->handle, clang->disposeTranslationUnit);
  g_hash_table_remove_all(unit->files);
  const GPtrArray *arguments = unit->arguments;
  g_autoptr(GArray) unsaved = make_unsaved_files(parse);
  int errors = silence_errors(parse);
  enum CXErrorCode error = clang->parseTranslationUnit2(
      parse->index, parse_file(parse, file)->name, (const char *const *)arguments->pdata,
      (int)arguments->len, (struct CXUnsavedFile *)unsaved->data, unsaved->len,
      CXTranslationUnit_DetailedPreprocessingRecord, &unit->handle);
  if (errors >= 0) {
    dup2(errors, STDERR_FILENO);
    close(errors);
  }
  if (error == CXError_Crashed)
    return parse_fail(parse, DIAG_NESTING_LIMIT, (Span){0},
                      "libclang gave up on %s, most likely because it is nested too deeply, or an "
                      "initializer has a vast index",
                      sources_file(parse->sources, file)->path);
  if (error)
    return parse_fail(parse, DIAG_COMPILE, (Span){0}, "libclang could not parse %s",
                      sources_file(parse->sources, file)->path);
  clang->getInclusions(unit->handle, meet_file, parse);
  return true;
}

static void report_errors(Parse *parse, uint32_t file, const GArray *errors) {
  Diag diag = {0};
  if (screen_is_cplusplus(&parse_file(parse, file)->lexed, &diag))
    parse_report(parse, &diag);
  else
    for (guint index = 0; index < MIN(errors->len, MOST_ERRORS); index++)
      // After the first, an error in darn's own headers only follows from one of the user's.
      if (!index || g_array_index(errors, Diag, index).span.file)
        parse_report(parse, &g_array_index(errors, Diag, index));
}

void unit_parse(Parse *parse, uint32_t file) {
  Unit *unit = ARENA_NEW(parse->scratch, Unit);
  unit->arguments = make_arguments(parse);
  unit->doubts = g_array_new(false, false, sizeof(Diag));
  unit->files = g_hash_table_new(NULL, NULL);
  unit->types = g_hash_table_new(NULL, NULL);
  unit->internal = g_hash_table_new(g_str_hash, g_str_equal);
  g_ptr_array_add(parse->units, unit);
  parse->unit = unit;
  for (int round = 1; run_libclang(parse, file); round++) {
    g_autoptr(GArray) errors = errors_collect(parse);
    if (!errors->len) {
      unit->cursors =
          cursor_children(parse->scratch, clang->getTranslationUnitCursor(unit->handle));
      spans_record_macros(parse);
      return;
    }
    if (round == MOST_ROUNDS || !disguise_errors(parse, errors)) {
      report_errors(parse, file, errors);
      return;
    }
  }
}

void unit_free(Unit *unit) {
  g_clear_pointer(&unit->handle, clang->disposeTranslationUnit);
  g_ptr_array_unref(unit->arguments);
  g_array_unref(unit->doubts);
  g_hash_table_unref(unit->files);
  g_hash_table_unref(unit->types);
  g_hash_table_unref(unit->internal);
}

const char *unit_token(Parse *parse, CXSourceLocation location) {
  CXTranslationUnit handle = parse->unit->handle;
  CXToken *tokens = NULL;
  unsigned count = 0;
  clang->tokenize(handle, clang->getRange(location, location), &tokens, &count);
  const char *text =
      count ? clang_text(parse->scratch, clang->getTokenSpelling(handle, tokens[0])) : "";
  clang->disposeTokens(handle, tokens, count);
  return text;
}
