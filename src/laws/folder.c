// A folder with one CSV or TSV file for each function: reading it, and writing one.
#include "laws/data.h"

#include <csv.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
  Subject *subject;
  Sources *sources;
  Diag *diag;
  const char *path;
  const char *name;
  Bytes text;
  char delimiter;
  bool failed;
  Record *record;  // NULL until the header is read
  GArray *origins; // where each of its rows begins
  // The row being read.
  bool has_ended;
  uint32_t begin;
  uint32_t count;
  uint32_t filled; // cells up to the last that is quoted or not empty
  GString *cells[MOST_WIDTH];
} Reader;

static Span line_at(const Reader *reader, uint32_t file, uint32_t offset) {
  Position position = sources_position(reader->sources, (Span){file, offset, offset});
  return sources_line(reader->sources, file, position.line);
}

G_GNUC_PRINTF(2, 3) static void fail(Reader *reader, const char *format, ...) {
  uint32_t file = sources_add(reader->sources, reader->path, reader->text, false);
  va_list arguments;
  va_start(arguments, format);
  diag_fail_list(reader->diag, DIAG_FILE, line_at(reader, file, reader->begin), format, arguments);
  va_end(arguments);
  reader->failed = true;
}

static bool is_type_name(const char *text) {
  static const char *const values[] = {"true", "false", "set()", NULL};
  g_autofree char *lower = g_ascii_strdown(text, -1);
  return (g_ascii_isalpha(*text) || *text == '_' || *text & 0x80) &&
         !g_strv_contains(values, lower);
}

static void read_header(Reader *reader) {
  Subject *subject = reader->subject;
  if (reader->filled > MOST_WIDTH) {
    fail(reader, "the header has %u columns; a function may have at most %d arguments",
         reader->filled, MOST_ARITY);
    return;
  }
  uint8_t sorts[MOST_WIDTH];
  for (uint32_t i = 0; i < reader->filled; i++) {
    const char *name = g_strstrip(reader->cells[i]->str);
    if (!is_type_name(name)) {
      fail(reader, "the header is missing: `%s` in column %u is not the name of a type", name,
           i + 1);
      diag_help(reader->diag, "start with the type of each argument and then of the result, as "
                              "in `int,int,bool`");
      return;
    }
    sorts[i] = subject_sort(subject, name, subject->options->tolerance);
  }
  reader->record = subject_add_function(subject, reader->name, sorts, reader->filled - 1);
}

// Spreadsheets that separate with semicolons write a half as 0,5.
static const char *cell_text(const Reader *reader, uint32_t column) {
  char *text = reader->cells[column]->str;
  char *comma = reader->delimiter == ';' ? strchr(text, ',') : NULL;
  if (comma) {
    *comma = '.';
    if (isnan(number_read(text)))
      *comma = ',';
  }
  return text;
}

static void check_repeat(Reader *reader, uint32_t row, ValueId result) {
  const Record *record = reader->record;
  uint32_t arity = record->rows.arity;
  ValueId earlier = row_at(&record->rows, row)[arity];
  if (earlier == result)
    return;
  const char *now = reader->cells[arity]->str;
  const char *then =
      earlier == NO_VALUE ? NULL : subject_text(reader->subject, record->sorts[arity], earlier);
  double tolerance = reader->subject->options->tolerance;
  if (then && tolerance > 0 && numbers_agree(number_read(now), number_read(then), tolerance))
    return;
  fail(reader, "`%s` has two results for one input: `%s` here, and `%s` before", record->name, now,
       then ? then : "a failure");
  Span first =
      line_at(reader, reader->diag->span.file, g_array_index(reader->origins, uint32_t, row));
  diag_note(reader->diag, first, "the earlier row");
  diag_help(reader->diag, "a result must depend on the arguments alone; give any hidden state a "
                          "column, or let numbers differ with --tolerance");
}

static void read_row(Reader *reader) {
  Record *record = reader->record;
  uint32_t arity = record->rows.arity;
  if (reader->count <= arity || reader->filled > arity + 1) {
    uint32_t count = MIN(reader->count, MAX(reader->filled, arity));
    fail(reader, "this row has %u cell%s, but the header has %u", count, count == 1 ? "" : "s",
         arity + 1);
    if (count > arity)
      diag_help(reader->diag, "the first row must be the header, and a value that holds the "
                              "separator needs double quotes");
    return;
  }
  const char *const *undefined = reader->subject->options->undefined;
  ValueId cells[MOST_WIDTH];
  for (uint32_t i = 0; i <= arity; i++) {
    const char *text = cell_text(reader, i);
    bool has_failed = i == arity && undefined && g_strv_contains(undefined, text);
    cells[i] = has_failed ? NO_VALUE : subject_value(reader->subject, record->sorts[i], text);
  }
  uint32_t row = row_add(&record->rows, cells);
  if (row == reader->origins->len)
    g_array_append_val(reader->origins, reader->begin);
  else
    check_repeat(reader, row, cells[arity]);
}

static void on_cell(void *text, size_t size, void *context) {
  Reader *reader = context;
  if (reader->count < MOST_WIDTH)
    g_string_append_len(g_string_truncate(reader->cells[reader->count], 0), text ? text : "",
                        (gssize)size);
  reader->count++;
  if (text)
    reader->filled = reader->count;
}

static void on_row(int ending G_GNUC_UNUSED, void *context) {
  Reader *reader = context;
  const char *first = reader->cells[0]->str;
  bool is_blank = !reader->filled || (reader->count == 1 && !first[strspn(first, " \t")]);
  if (!is_blank && !reader->failed)
    (reader->record ? read_row : read_header)(reader);
  reader->count = reader->filled = 0;
  reader->has_ended = true;
}

static int is_never_space(unsigned char byte G_GNUC_UNUSED) {
  return false;
}

// The header shows the dialect. Spaces belong to values, unless it has one after a separator.
static size_t choose_dialect(Reader *reader, struct csv_parser *parser) {
  const char *start = reader->text.data;
  const char *header = start + strspn(start, "\r\n");
  size_t length = strcspn(header, "\r\n");
  reader->delimiter = memchr(header, '\t', length) ? '\t' : memchr(header, ';', length) ? ';' : ',';
  if (g_str_has_prefix(header, "sep=") && length == strlen("sep=,")) {
    start = header + length;
    reader->delimiter = start[-1];
  }
  csv_set_delim(parser, reader->delimiter);
  if (!g_strstr_len(header, (gssize)length, (char[]){reader->delimiter, ' ', 0}))
    csv_set_space_func(parser, is_never_space);
  return start - reader->text.data;
}

// The parser is fed a line at a time, since it does not say where a row began.
static void parse(Reader *reader) {
  struct csv_parser parser;
  csv_init(&parser, CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
  size_t at = choose_dialect(reader, &parser);
  reader->has_ended = true;
  for (uint32_t count = 0; at < reader->text.size && !reader->failed; count++) {
    size_t length = MIN(strcspn(reader->text.data + at, "\r\n") + 1, reader->text.size - at);
    if (reader->has_ended)
      reader->begin = at;
    reader->has_ended = false;
    csv_parse(&parser, reader->text.data + at, length, on_cell, on_row, reader);
    at += length;
    if (count % 4096 == 4095 && deadline_passed(reader->subject->options->deadline))
      fail(reader, "the time ran out at this row; --timeout gives more");
  }
  csv_set_opts(&parser, CSV_EMPTY_IS_NULL | CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(&parser, on_cell, on_row, reader) && !reader->failed)
    fail(reader, "a quote in this row is never closed");
  csv_free(&parser);
}

static bool read_file(Reader reader) {
  g_autoptr(Arena) arena = arena_new();
  if (!file_read_text(arena, reader.path, reader.subject->options->most_file_size, &reader.text,
                      reader.diag))
    return false;
  if (memchr(reader.text.data, 0, reader.text.size))
    return diag_fail(reader.diag, DIAG_FILE, (Span){0},
                     "%s is a binary file; save it as CSV in UTF-8", reader.path);
  g_autoptr(GArray) origins = g_array_new(false, false, sizeof(uint32_t));
  reader.origins = origins;
  for (uint32_t i = 0; i < MOST_WIDTH; i++)
    reader.cells[i] = g_string_new(NULL);
  parse(&reader);
  for (uint32_t i = 0; i < MOST_WIDTH; i++)
    g_string_free(reader.cells[i], true);
  if (!reader.failed && !reader.record)
    return diag_fail(reader.diag, DIAG_FILE, (Span){0}, "%s is empty: the header is missing",
                     reader.path);
  return !reader.failed;
}

static int compare_names(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool list_files(const char *folder, GPtrArray *names, Diag *diag) {
  g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
  if (!directory)
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot open %s: %s", folder, g_strerror(errno));
  for (const char *name; (name = g_dir_read_name(directory));) {
    const char *dot = strrchr(name, '.');
    // Editors and archivers leave hidden files and locks beside the real ones.
    if (dot && !strchr(".~", *name) &&
        (!g_ascii_strcasecmp(dot, ".csv") || !g_ascii_strcasecmp(dot, ".tsv")))
      g_ptr_array_add(names, g_strdup(name));
  }
  g_ptr_array_sort(names, compare_names);
  return names->len || diag_fail(diag, DIAG_FILE, (Span){0},
                                 "%s holds no .csv or .tsv file; each function needs one", folder);
}

static bool can_add(const Subject *subject, const char *folder, const char *name, Diag *diag) {
  for (uint32_t i = 0; i < subject->function_count; i++)
    if (g_str_equal(subject->functions[i].name, name))
      return diag_fail(diag, DIAG_FILE, (Span){0}, "%s has two files for `%s`", folder, name);
  return subject_has_room(subject) ||
         diag_fail(diag, DIAG_SOURCE_LIMIT, (Span){0}, "%s has over %d functions or %d types",
                   folder, MOST_FUNCTIONS, MOST_SORTS);
}

static bool note_failure_words(Subject *subject, const Vocabulary *sort) {
  static const char *const words[] = {"Error", "error", "ERROR", "Exception", "undefined"};
  bool has_noted = false;
  for (uint32_t i = 0; i < G_N_ELEMENTS(words); i++) {
    if (!g_hash_table_contains(sort->ids, words[i]) || subject->options->undefined)
      continue;
    char *note = arena_printf(subject->arena,
                              "`%s` is taken as a value; if it means that the call failed, "
                              "pass --undefined %s",
                              words[i], words[i]);
    if (!g_ptr_array_find_with_equal_func(subject->notes, note, g_str_equal, NULL))
      g_ptr_array_add(subject->notes, note);
    has_noted = true;
  }
  return has_noted;
}

// Values are compared as text, so a cell that a spreadsheet wrote its own way quietly loses laws.
static void note_stray_word(Subject *subject, const Vocabulary *sort) {
  const char *word = NULL;
  for (guint i = 0; i < sort->texts->len; i++) {
    const char *text = sort->texts->pdata[i];
    if (!isnan(number_read(text)) || g_str_has_suffix(text, "inf") || g_str_equal(text, "nan"))
      continue;
    if (word)
      return;
    word = text;
  }
  if (word && sort->texts->len > 2)
    g_ptr_array_add(subject->notes,
                    arena_printf(subject->arena,
                                 "`%s` is the one `%s` that is no number, and is taken as a value",
                                 word, sort->name));
}

// GLib's own hashes keep only the low half, which is zero in a short number.
static guint hash_bits(const void *number) {
  uint64_t bits;
  memcpy(&bits, number, sizeof bits);
  return (guint)(bits ^ bits >> 32);
}

static void note_two_spellings(Subject *subject, const Vocabulary *sort) {
  g_autofree double *numbers = g_new(double, sort->texts->len);
  for (guint i = 0; i < sort->texts->len; i++)
    if (isnan(numbers[i] = number_read(sort->texts->pdata[i])))
      return;
  // By their bits, since -0 is rightly not 0.
  g_autoptr(GHashTable) spellings = g_hash_table_new(hash_bits, g_int64_equal);
  for (guint i = 0; i < sort->texts->len; i++) {
    char *text = sort->texts->pdata[i];
    const char *other = g_hash_table_lookup(spellings, &numbers[i]);
    if (other) {
      g_ptr_array_add(subject->notes,
                      arena_printf(subject->arena,
                                   "`%s` and `%s` are taken as two values; --tolerance 1e-9 "
                                   "compares them as numbers",
                                   other, text));
      return;
    }
    if (strlen(text) <= DBL_DIG) // longer ones may differ, and still be one double
      g_hash_table_insert(spellings, &numbers[i], text);
  }
}

static void note_odd_values(Subject *subject) {
  for (const Vocabulary *sort = subject->sorts; sort < subject->sorts + subject->sort_count;
       sort++) {
    if (!note_failure_words(subject, sort))
      note_stray_word(subject, sort);
    if (!sort->tolerance)
      note_two_spellings(subject, sort);
  }
}

Subject *laws_read_folder(const char *folder, const LawsOptions *options, Sources *sources,
                          Diag *diag) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  if (!list_files(folder, names, diag))
    return NULL;
  g_autoptr(Subject) subject = subject_new(options);
  for (uint32_t i = 0; i < names->len; i++) {
    char *name = names->pdata[i];
    g_autofree char *path = g_build_filename(folder, name, NULL);
    *strrchr(name, '.') = '\0';
    Reader reader = {
        .subject = subject, .sources = sources, .diag = diag, .path = path, .name = name};
    if (!can_add(subject, folder, name, diag) || !read_file(reader))
      return NULL;
  }
  note_odd_values(subject);
  return g_steal_pointer(&subject);
}

// ---- Writing ------------------------------------------------------------------------------------

static void write_cell(FILE *file, const char *text, bool is_last) {
  if (!*text || strpbrk(text, ",\"\r\n"))
    csv_fwrite(file, text, strlen(text));
  else
    fputs(text, file);
  fputc(is_last ? '\n' : ',', file);
}

static bool write_function(const Subject *subject, const Record *record, const char *path) {
  FILE *file = fopen(path, "wx");
  if (!file)
    return false;
  uint32_t arity = record->rows.arity;
  for (uint32_t i = 0; i <= arity; i++)
    write_cell(file, subject->sorts[record->sorts[i]].name, i == arity);
  for (uint32_t row = 0; row < record->rows.count; row++) {
    const ValueId *cells = row_at(&record->rows, row);
    for (uint32_t i = 0; i <= arity && cells[arity] != NO_VALUE; i++)
      write_cell(file, subject_text(subject, record->sorts[i], cells[i]), i == arity);
  }
  bool is_written = !ferror(file);
  return !fclose(file) && is_written;
}

bool laws_save_rows(const Subject *subject, const char *folder, Diag *diag) {
  if (g_mkdir_with_parents(folder, 0777))
    return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot make %s: %s", folder, g_strerror(errno));
  // The first pass only looks, so that a refusal leaves the folder as it was.
  for (int pass = 0; pass < 2; pass++) {
    for (uint32_t i = 0; i < subject->function_count; i++) {
      g_autofree char *path = g_strdup_printf("%s/%s.csv", folder, subject->functions[i].name);
      if (g_file_test(path, G_FILE_TEST_EXISTS))
        return diag_fail(diag, DIAG_FILE, (Span){0}, "%s exists, and --save replaces no file",
                         path);
      if (pass && !write_function(subject, &subject->functions[i], path))
        return diag_fail(diag, DIAG_FILE, (Span){0}, "cannot write %s: %s", path,
                         g_strerror(errno));
    }
  }
  return true;
}
