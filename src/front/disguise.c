// A few things that gcc 12 accepts are errors in clang, with no flag to allow them. We parse again
// with the offending tokens overwritten by others of the same length, so that every offset holds,
// and conversion reads those tokens back from the user's text.
#include "front/parse.h"

#include <string.h>

static bool overwrite(Parse *parse, Span span, uint32_t offset, char byte) {
  File *file = parse_file(parse, span.file);
  if (!file->disguised)
    file->disguised = arena_copy(parse->scratch, file->lexed.text.data, file->lexed.text.size);
  bool is_new = file->disguised[span.begin + offset] != byte;
  file->disguised[span.begin + offset] = byte;
  return is_new;
}

// Renames `name` from `begin` to `end` of a file, where it is called or declared as a function.
static bool disguise_function(Parse *parse, Bytes name, Span range) {
  const Lexed *lexed = &parse_file(parse, range.file)->lexed;
  bool changed = false;
  for (uint32_t index = lexed_at(lexed, range.begin); index < lexed_at(lexed, range.end); index++)
    if (bytes_equal(lexed_text(lexed, index), name) && lexed_is(lexed, index + 1, "("))
      changed |= overwrite(parse, lexed->tokens[index].span, 0, '$');
  return changed;
}

// gcc lets a void function follow its implicit declaration.
static bool disguise_early_calls(Parse *parse, const Diag *error) {
  const Lexed *lexed = &parse_file(parse, error->span.file)->lexed;
  if (!error->note_count || !strstr(error->notes[0].message, "implicit declaration") ||
      !lexed_is(lexed, lexed_at(lexed, error->span.begin) - 1, "void"))
    return false;
  return disguise_function(parse, sources_text(parse->sources, error->span),
                           (Span){error->span.file, 0, error->span.begin});
}

// To gcc, 'é' in UTF-8 is a constant of two characters.
static bool disguise_character(Parse *parse, Span span) {
  Bytes text = sources_text(parse->sources, span);
  if (!text.size || text.data[0] != '\'' || memchr(text.data, '\\', text.size))
    return false;
  bool changed = false;
  for (uint32_t offset = 1; offset + 1 < text.size; offset++)
    changed |= overwrite(parse, span, offset, '$');
  return changed;
}

// gcc lets a global take the name of a library function whose header is not included.
static bool hide_builtin(Parse *parse, Span name) {
  char *flag = arena_printf(parse->scratch, "-fno-builtin-%.*s",
                            BYTES_ARGUMENTS(sources_text(parse->sources, name)));
  if (g_ptr_array_find_with_equal_func(parse->unit->arguments, flag, g_str_equal, NULL))
    return false;
  g_ptr_array_add(parse->unit->arguments, flag);
  return true;
}

static bool disguise_error(Parse *parse, const Diag *error) {
  if (!error->span.file)
    return false;
  if (g_str_has_prefix(error->message, "conflicting types for"))
    return disguise_early_calls(parse, error);
  if (g_str_has_suffix(error->message, "as different kind of symbol"))
    return hide_builtin(parse, error->span);
  if (g_str_has_prefix(error->message, "character too large for enclosing"))
    return disguise_character(parse, error->span);
  if (strstr(error->message, "parameter of 'main'") || strstr(error->message, ") for 'main'"))
    return disguise_function(parse, bytes_of("main"), (Span){error->span.file, 0, UINT32_MAX});
  return false;
}

bool disguise_errors(Parse *parse, const GArray *errors) {
  bool changed = false;
  for (guint index = 0; index < errors->len; index++)
    changed |= disguise_error(parse, &g_array_index(errors, Diag, index));
  return changed;
}

Bytes disguise_original(Parse *parse, CXSourceLocation location) {
  Span span = span_of_spelling(parse, location);
  const char *disguised = parse_file(parse, span.file)->disguised;
  Bytes text = sources_text(parse->sources, span);
  return disguised && memcmp(disguised + span.begin, text.data, text.size) != 0 ? text
                                                                                : bytes_of("");
}

const char *disguise_name(Parse *parse, CXCursor cursor) {
  const char *name = clang_text(parse->scratch, clang->getCursorSpelling(cursor));
  if (name[0] != '$')
    return name;
  Bytes original = disguise_original(parse, clang->getCursorLocation(cursor));
  return original.size ? bytes_copy(parse->scratch, original).data : name;
}
