// Every layout is one rule: a word such as `in` or `expected` gives a file's role, and the rest of
// its path names its test. The word is looked for in the extension, then in the folders, then in
// the file's name.
#include "suite/layout.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
  const char *word;
  Role role;
  bool yields;
} RoleWord;

static const RoleWord role_words[] = {
    {"in", ROLE_INPUT, false},         {"input", ROLE_INPUT, false},
    {"inputs", ROLE_INPUT, false},     {"stdin", ROLE_INPUT, false},
    {"out", ROLE_EXPECTED, true},      {"output", ROLE_EXPECTED, true},
    {"outputs", ROLE_EXPECTED, true},  {"stdout", ROLE_EXPECTED, true},
    {"ans", ROLE_EXPECTED, false},     {"answer", ROLE_EXPECTED, false},
    {"answers", ROLE_EXPECTED, false}, {"expected", ROLE_EXPECTED, false},
    {"exp", ROLE_EXPECTED, false},     {"args", ROLE_ARGUMENTS, false},
    {"status", ROLE_STATUS, false},
};

static const char separators[] = "._- ";

static const RoleWord *find_role_word(const char *text, size_t size) {
  for (size_t i = 0; i < G_N_ELEMENTS(role_words); i++)
    if (strlen(role_words[i].word) == size && !g_ascii_strncasecmp(role_words[i].word, text, size))
      return &role_words[i];
  return NULL;
}

bool layout_ignores(const char *name) {
  static const char *const patterns[] = {".*",        "*~",         "*.c",      "*.h",
                                         "*.md",      "readme*",    "makefile", "__macosx",
                                         "thumbs.db", "desktop.ini"};
  g_autofree char *lower = g_ascii_strdown(name, -1);
  for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
    if (!fnmatch(patterns[i], lower, 0))
      return true;
  return false;
}

// Appends `name` without its role words. Returns the last of them, which yields only if all do.
static RoleWord strip_role_words(GString *bare, const char *name) {
  RoleWord found = {.role = ROLE_NONE, .yields = true};
  size_t start = bare->len;
  for (const char *at = name; *at;) {
    size_t size = 0;
    // A capital starts a new word, as in `testInput1`.
    while (g_ascii_isalpha(at[size]) &&
           !(size && g_ascii_islower(at[size - 1]) && g_ascii_isupper(at[size])))
      size++;
    const RoleWord *word = find_role_word(at, size);
    if (word) {
      found = (RoleWord){.role = word->role, .yields = found.yields && word->yields};
      at += size + strspn(at + size, separators);
    } else {
      g_string_append_len(bare, at, (gssize)MAX(size, 1));
      at += MAX(size, 1);
    }
  }
  while (bare->len > start && strchr(separators, bare->str[bare->len - 1]))
    g_string_truncate(bare, bare->len - 1);
  return found;
}

// Takes off an extension that gives a role or only says "text". Returns false for a foreign one.
static bool strip_extension(char *file, RoleWord *found) {
  char *dot = strrchr(file, '.');
  if (!dot || g_ascii_isdigit(dot[1]))
    return true;
  const RoleWord *word = find_role_word(dot + 1, strlen(dot + 1));
  if (word)
    *found = *word;
  else if (g_ascii_strcasecmp(dot, ".txt") != 0 && g_ascii_strcasecmp(dot, ".dat") != 0)
    return false;
  *dot = '\0';
  return true;
}

Placing layout_place(Arena *out, const char *path) {
  g_auto(GStrv) parts = g_strsplit(path, "/", 0);
  guint folder_count = g_strv_length(parts) - 1;
  char *file = parts[folder_count];
  RoleWord found = {.role = ROLE_NONE};
  bool is_text = strip_extension(file, &found);

  g_autoptr(GString) bare = g_string_new(NULL);
  for (guint i = 0; i < folder_count; i++) {
    g_autoptr(GString) rest = g_string_new(NULL);
    RoleWord word = strip_role_words(rest, parts[i]);
    // Only a folder named by role alone, such as `expected_output`, gives one.
    if (rest->len || word.role > ROLE_EXPECTED)
      g_string_append_printf(bare, "%s/", parts[i]);
    else if (found.role == ROLE_NONE)
      found = word;
  }
  const char *name = arena_printf(out, "%s%s", bare->str, file);
  RoleWord word = strip_role_words(bare, file);
  if (found.role == ROLE_NONE && is_text)
    found = word;
  if (g_str_has_suffix(bare->str, "/"))
    g_string_truncate(bare, bare->len - 1);
  return (Placing){found.role, found.yields, name, arena_string(out, bare->str)};
}
