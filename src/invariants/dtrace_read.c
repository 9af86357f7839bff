// Records of Daikon's format 2.0, read as a stream. Only the entries of calls in progress are held.
#include "invariants/dtrace.h"
#include "invariants/facts.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 1 << 17, MOST_LINE_SIZE = 16 << 20 };

bool invariants_is_trace(const char *path) {
  static const char *const endings[] = {".dtrace", ".dtrace.gz", ".decls", ".decls.gz"};
  for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(path, endings[i]))
      return true;
  return false;
}

// ---- Lines --------------------------------------------------------------------------------------

bool reader_fail(Reader *reader, const char *format, ...) {
  if (reader->has_failed)
    return false;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  reader->has_failed = true;
  return diag_fail(reader->diag, DIAG_FILE, (Span){0}, "%s:%" PRIu64 ": %s", reader->path,
                   MAX(reader->line_number, 1), cause);
}

static bool read_chunk(Reader *reader) {
  GString *buffer = g_string_erase(reader->buffer, 0, (gssize)reader->start);
  size_t kept = buffer->len;
  reader->start = 0;
  g_string_set_size(buffer, kept + CHUNK_SIZE);
  int size = gzread(reader->file, buffer->str + kept, CHUNK_SIZE);
  g_string_set_size(buffer, kept + (size_t)MAX(size, 0));
  int error = Z_OK;
  gzerror(reader->file, &error);
  if (size <= 0 && error != Z_OK)
    return reader_fail(reader, "%s",
                       error == Z_ERRNO       ? g_strerror(errno)
                       : error == Z_BUF_ERROR ? "the compressed data ends too soon"
                                              : "the compressed data is damaged");
  if (!reader->line_number &&
      !file_check_encoding(reader->path, (Bytes){buffer->str, buffer->len}, reader->diag)) {
    reader->has_failed = true;
    return false;
  }
  if (kept > MOST_LINE_SIZE)
    return reader_fail(reader, "the next line is longer than the limit of 16 MB");
  return size > 0;
}

char *reader_line(Reader *reader) {
  GString *buffer = reader->buffer;
  char *end = NULL;
  for (size_t searched = 0; !end;) {
    size_t from = reader->start + searched;
    end = memchr(buffer->str + from, '\n', buffer->len - from);
    searched = buffer->len - reader->start;
    if (end || read_chunk(reader))
      continue;
    if (reader->has_failed || !buffer->len)
      return NULL;
    g_string_append_c(buffer, '\n');
  }
  char *line = buffer->str + reader->start;
  reader->start = (size_t)(end + 1 - buffer->str);
  while (end > line && g_ascii_isspace(end[-1]))
    end--;
  *end = '\0';
  bool has_mark = !reader->line_number++ && g_str_has_prefix(line, BYTE_ORDER_MARK);
  return has_mark ? line + strlen(BYTE_ORDER_MARK) : line;
}

// ---- Values -------------------------------------------------------------------------------------

static bool take_word(char **at, const char *word) {
  size_t size = strlen(word);
  bool is_there = !g_ascii_strncasecmp(*at, word, size) && strchr(" \t]", (*at)[size]);
  *at += is_there ? size : 0;
  return is_there;
}

// Decodes in place, since a string is never longer than its spelling.
static bool parse_string(char **at, Datum *datum) {
  if (**at != '"')
    return false;
  char *from = *at + 1;
  char *to = *at;
  for (; *from && *from != '"'; from++) {
    static const char letters[] = "n\nr\rt\t\\\\\"\"";
    const char *escape = from[0] == '\\' && from[1] ? strchr(letters, from[1]) : NULL;
    from += escape != NULL;
    *to++ = escape ? letters[(escape - letters) | 1] : *from;
  }
  if (!*from)
    return false;
  *datum = datum_of_string((Bytes){*at, (size_t)(to - *at)});
  *at = from + 1;
  return true;
}

static bool parse_scalar(Sort sort, char **at, Datum *datum) {
  char *start = *at;
  *datum = datum_of(0);
  if (!g_ascii_isdigit(*start) && *start != '-' && *start != '"') {
    if (take_word(at, "nonsensical") || take_word(at, "uninit") || take_word(at, "missing"))
      datum->is_present = false;
    else if (take_word(at, "true"))
      datum->number = 1;
    else if (!take_word(at, "false"))
      take_word(at, "null");
    if (*at != start)
      return true;
  }
  if (sort == SORT_STRING)
    return parse_string(at, datum);
  int base = start[0] == '0' && g_ascii_tolower(start[1]) == 'x' ? 16 : 10;
  errno = 0;
  if (sort == SORT_REAL)
    datum->number = g_ascii_strtod(start, at);
  else if (*start == '-')
    datum->number = strtoll(start, at, base);
  else
    datum->number = strtoull(start, at, base);
  if (sort == SORT_BOOLEAN)
    datum->number = datum->number != 0;
  return *at != start && strchr(" \t]", **at) && (sort == SORT_REAL || !errno);
}

static bool parse_array(Sort sort, char **at, Datum *datum) {
  g_autoptr(GArray) cells = g_array_sized_new(false, false, sizeof(Number), 64);
  uint64_t size = 0;
  for (*at += 1 + strspn(*at + 1, " \t"); **at != ']'; *at += strspn(*at, " \t"), size++) {
    Datum element;
    if (!parse_scalar(sort, at, &element))
      return false;
    // As on the machine, the elements that count are those before the first that is not set.
    if (element.is_present && cells->len == size)
      g_array_append_val(cells, element.number);
    data_clear(&element, 1);
  }
  ++*at;
  Sequence *sequence = sequence_new(cells->len);
  memcpy(sequence->cells, cells->data, cells->len * sizeof(Number));
  *datum = datum_of_array(sequence);
  datum->number = size;
  return true;
}

bool reader_parse_value(Reader *reader, const Term *variable, char *text, Datum *datum) {
  static const char *const sorts[] = {"an integer", "a number", "a boolean", "a hashcode",
                                      "a string in quotes"};
  char shown[40];
  g_strlcpy(shown, text, sizeof shown);
  char *at = text + strspn(text, " \t");
  bool is_read = false;
  if (!variable->is_array) {
    is_read = parse_scalar(variable->sort, &at, datum);
  } else if (*at == '[') {
    is_read = parse_array(variable->sort, &at, datum);
  } else {
    is_read = parse_scalar(SORT_POINTER, &at, datum) && datum->number == 0;
    datum->is_present = false;
  }
  return (is_read && !*at) ||
         reader_fail(reader, "`%s` should be %s%s, not `%s`", variable->name,
                     variable->is_array ? "an array in brackets, each element " : "",
                     sorts[variable->sort], shown);
}

// ---- Records ------------------------------------------------------------------------------------

static char *need_line(Reader *reader, const Point *point) {
  char *line = reader_line(reader);
  if (!line)
    reader_fail(reader, "the trace ends in the middle of a record of %s", point->name);
  return line;
}

// `line` should name the variable.
static bool read_slot(Reader *reader, const Point *point, guint index, Slot *slot,
                      const char *line) {
  const Term *variable = VARIABLE_AT(point, index);
  if (!g_str_equal(line, slot->name) &&
      !g_str_equal(declaration_unescape(reader->scratch, line), slot->name))
    return reader_fail(reader, "the next variable of %s should be `%s`, not `%.60s`", point->name,
                       slot->name, line);
  char *text = need_line(reader, point);
  if (!text)
    return false;
  if (!*text || !g_str_equal(text, slot->text->str)) {
    g_string_assign(slot->text, text);
    data_clear(&slot->datum, 1);
    if (!reader_parse_value(reader, variable, text, &slot->datum))
      return false;
  }
  line = need_line(reader, point);
  if (line && (line[0] < '0' || line[0] > '2' || line[1]))
    return reader_fail(reader, "the value of `%s` should be followed by 0, 1 or 2, not `%.60s`",
                       slot->name, line);
  if (line && line[0] == '2') {
    data_clear(&slot->datum, 1);
    g_string_truncate(slot->text, 0);
  }
  return line != NULL;
}

static GArray *copy_values(const Declared *declared) {
  GArray *values = g_array_sized_new(false, true, sizeof(Datum), declared->slots->len + 1);
  EACH(Slot, slot, declared->slots) {
    Datum datum = datum_copy(&slot->datum);
    g_array_append_val(values, datum);
  }
  // The union of a function's exits has no slots of its own.
  return g_array_set_size(values, declared->point->variables->len);
}

static void take_record(Reader *reader, Declared *declared, const char *nonce) {
  GArray *values = copy_values(declared);
  Declared *entry = declared->entry;
  const GArray *before = NULL;
  if (entry && nonce)
    before = g_hash_table_lookup(entry->calls, nonce);
  else if (entry && entry->stack->len)
    before = entry->stack->pdata[entry->stack->len - 1];
  reader->model->samples++;
  model_take(reader->model, declared->point, (Datum *)values->data,
             before ? (Datum *)before->data : NULL);
  if (before && nonce)
    g_hash_table_remove(entry->calls, nonce);
  else if (before)
    g_ptr_array_remove_index(entry->stack, entry->stack->len - 1);
  if (declared->point->kind != POINT_ENTER)
    values_free(values);
  else if (nonce)
    g_hash_table_insert(declared->calls, g_strdup(nonce), values);
  else
    g_ptr_array_add(declared->stack, values);
}

static bool read_record(Reader *reader, const char *name) {
  arena_clear(reader->scratch);
  Declared *declared =
      g_hash_table_lookup(reader->declared, declaration_unescape(reader->scratch, name));
  if (!declared)
    return reader_fail(reader, "`%.100s` is not a declared program point%s", name,
                       reader->model->points->len ? "" : "; name its .decls file too");
  declaration_link(reader, declared);
  const Point *point = declared->point;
  const char *nonce = NULL;
  const char *line = reader_line(reader);
  if (line && g_str_equal(line, "this_invocation_nonce")) {
    line = need_line(reader, point);
    nonce = line ? arena_string(reader->scratch, line) : NULL;
    line = reader_line(reader);
  }
  for (guint i = 0; i < declared->slots->len; i++) {
    Slot *slot = &g_array_index(declared->slots, Slot, i);
    if (slot->is_constant)
      continue;
    line = line ? line : need_line(reader, point);
    if (!line || !read_slot(reader, point, i, slot, line))
      return false;
    line = reader_line(reader);
  }
  if (line && *line)
    return reader_fail(reader, "%s has no more variables, so a blank line should come here",
                       point->name);
  if (!reader->has_failed)
    take_record(reader, declared, nonce);
  return !reader->has_failed;
}

static bool read_item(Reader *reader, char *line) {
  if (!*line || *line == '#' || g_str_has_prefix(line, "//") ||
      g_str_has_prefix(line, "input-language"))
    return true;
  if (g_str_has_prefix(line, "ppt "))
    return declaration_read(reader, g_strchug(line + strlen("ppt ")));
  if (g_str_has_prefix(line, "var-comparability")) {
    reader->has_comparability = !g_str_has_suffix(line, "none");
    return true;
  }
  if (g_str_equal(line, "ListImplementors")) {
    while ((line = reader_line(reader)) && *line)
      continue;
    return true;
  }
  if (g_str_has_prefix(line, "decl-version") && g_str_has_suffix(line, "2.0"))
    return reader->has_version = true;
  if (g_str_has_prefix(line, "decl-version") || g_str_equal(line, "DECLARE") ||
      g_str_equal(line, "VarComparability"))
    return reader_fail(reader, "darn reads only version 2.0 of Daikon's format");
  return read_record(reader, line);
}

static bool read_file(Reader *reader, const char *path, const Deadline *deadline) {
  reader->file = gzopen(path, "rb");
  if (!reader->file)
    return diag_fail(reader->diag, DIAG_FILE, (Span){0}, "cannot read %s: %s", path,
                     g_strerror(errno));
  reader->path = path;
  reader->start = reader->line_number = 0;
  g_string_truncate(reader->buffer, 0);
  for (char *line; !deadline_passed(deadline) && (line = reader_line(reader));)
    if (!read_item(reader, g_strchug(line)))
      break;
  gzclose(reader->file);
  return !reader->has_failed;
}

static bool read_files(Reader *reader, const char *const *paths, const Deadline *deadline) {
  // Declarations go first, in whatever order the files were named.
  for (int round = 0; round < 2; round++) {
    for (const char *const *path = paths; *path; path++) {
      bool declares = g_str_has_suffix(*path, ".decls") || g_str_has_suffix(*path, ".decls.gz");
      if (declares == !round && !read_file(reader, *path, deadline))
        return false;
    }
  }
  const GPtrArray *points = reader->model->points;
  if (!points->len && !deadline_passed(deadline))
    return reader_fail(reader, "there is no declaration of a program point");
  for (guint i = 0; i < points->len; i++)
    declaration_link(reader,
                     g_hash_table_lookup(reader->declared, ((Point *)points->pdata[i])->name));
  return true;
}

const Invariants *invariants_of_traces(Arena *out, const char *const *paths,
                                       const InvariantOptions *options, const Deadline *deadline,
                                       Diag *diag) {
  g_autoptr(Model) model = model_new(options);
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GHashTable) declared =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, declaration_free);
  g_autoptr(GHashTable) booleans = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) buffer = g_string_new(NULL);
  Reader reader = {.model = model,
                   .diag = diag,
                   .scratch = scratch,
                   .declared = declared,
                   .booleans = booleans,
                   .has_comparability = true,
                   .buffer = buffer};
  if (!read_files(&reader, paths, deadline) || !model_check_splits(model, diag))
    return NULL;
  Invariants *result = ARENA_NEW(out, Invariants);
  result->is_cut_short = deadline_passed(deadline);
  model_conclude(model);
  model_publish(out, model, result);
  return result;
}
