// The strings and numbers in a program's text, whatever its language: likely keys, commands,
// bounds and sentinels.
#include "input/propose.h"

#include <string.h>

enum { MOST_LITERALS = 200, MOST_SCRIPT_SIZE = 1 << 20 };

static void add_once(Arena *out, GPtrArray *list, const char *text) {
  if (*text && list->len < MOST_LITERALS &&
      !g_ptr_array_find_with_equal_func(list, text, g_str_equal, NULL))
    g_ptr_array_add(list, arena_string(out, text));
}

// Adds the first group of each match.
static void add_matches(Arena *out, GRegex *regex, Bytes source, GPtrArray *list) {
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match_full(regex, source.data, (gssize)source.size, 0, 0, &match, NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *text = g_match_info_fetch(match, 1);
    if (text)
      add_once(out, list, text);
  }
}

void literals_add(Arena *out, Bytes source, GPtrArray *words) {
  static GRegex *literal;
  // Prompts, messages and long strings are matched only to be passed over.
  regex_once(&literal, "(?:print\\w*|input|puts|scanf|split|write|#include)\\s*\\(?\\s*f?"
                       "(?:\"[^\"\\n]*\"|'[^'\\n]*')|"
                       "(?|\"(\\w[^\"\\\\%\\n]{0,23}|[^\"\\\\\\s])\"|"
                       "'(\\w[^'\\\\%\\n]{0,23}|[^'\\\\\\s])'|"
                       "((?:(?<![\\w)\\]] )(?<![\\w)\\]])-)?\\b\\d{1,18}(?:\\.\\d+)?\\b))|"
                       "\"[^\"\\n]*\"|'[^'\\n]*'");
  add_matches(out, literal, source, words);
}

static void add_source(Arena *out, Bytes source, Literals *literals) {
  static GRegex *split;
  regex_once(&split, "split\\(\\s*[\"']([^\"'\\\\\\n]{1,3})[\"']");
  literals_add(out, source, literals->words);
  add_matches(out, split, source, literals->delimiters);
  literals->splits |= memmem(source.data, source.size, "split(", strlen("split(")) != NULL;
}

static void add_script(Arena *out, const char *path, Literals *literals) {
  Bytes source;
  Diag ignored; // literals are only a help
  if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
      file_read(out, path, MOST_SCRIPT_SIZE, &source, &ignored) &&
      !memchr(source.data, '\0', source.size))
    add_source(out, source, literals);
}

Literals literals_of_program(Arena *out, const InputQuery *query) {
  Literals literals = {.words = g_ptr_array_new(), .delimiters = g_ptr_array_new()};
  if (query->code) {
    const Sources *sources = vm_code_program(query->code)->sources;
    for (uint32_t file = 1; file <= sources_count(sources); file++)
      add_source(out, sources_file(sources, file)->text, &literals);
  }
  for (const char *const *word = query->command; word && *word; word++) {
    // Of an interpreter that is itself a script, such as a version manager's shim, none is wanted.
    if (word > query->command || !word[1])
      add_script(out, *word, &literals);
    add_script(out, arena_printf(out, "%s.java", *word), &literals);
  }
  add_once(out, literals.delimiters, " ");
  return literals;
}

void literals_clear(Literals *literals) {
  g_clear_pointer(&literals->words, g_ptr_array_unref);
  g_clear_pointer(&literals->delimiters, g_ptr_array_unref);
}
