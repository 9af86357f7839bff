// What an error message says about the input. To teach darn another, add a row.
#include "input/propose.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Want want;
  const char *action; // goes on from "line 2"
  // Matched against standard error. The group `text` is the offending text, `repr` the same in
  // Python's quotes, and `count` the number of values expected.
  const char *pattern;
} Template;

#define SCANNER(method) "[\\s\\S]*?Scanner\\." method

// The first row that matches is used.
static const Template templates[] = {
    {WANT_INTEGER, "calls int()", "^ValueError: invalid literal for int\\(\\).*?: b?(?<repr>.*)"},
    {WANT_REAL, "calls float()", "^ValueError: could not convert string to float: b?(?<repr>.*)"},
    {WANT_FEWER_FIELDS, "unpacks a line",
     "^ValueError: too many values to unpack \\(expected (?<count>\\d+)"},
    {WANT_MORE_FIELDS, "unpacks a line",
     "^ValueError: not enough values to unpack \\(expected (?:at least )?(?<count>\\d+)"},
    {WANT_MORE, "calls input()", "^EOFError"},
    {WANT_KEY, "looks up a key", "^KeyError: (?<repr>.*)"},
    {WANT_INDEX, "uses an index", "^IndexError"},
    {WANT_NONZERO, "divides", "^ZeroDivisionError"},
    // With `<string>` for a file, it is what eval() made of the input.
    {WANT_REAL, "calls eval()", "File \"<string>\", line \\d+\\n(?:.*\\n)*(?:Syntax|Name)Error"},
    {WANT_OTHER_PATH, NULL, "^(?:NameError|UnboundLocalError|AttributeError|TypeError)\\b"},
    {WANT_OTHER_PROGRAM, NULL,
     "^(?:SyntaxError|IndentationError|TabError|ModuleNotFoundError|ImportError)\\b"},

    {WANT_REAL, "calls nextDouble()", "InputMismatchException" SCANNER("nextDouble")},
    {WANT_REAL, "calls nextFloat()", "InputMismatchException" SCANNER("nextFloat")},
    {WANT_INTEGER, "calls nextInt()", "InputMismatchException" SCANNER("nextInt")},
    {WANT_INTEGER, "calls nextLong()", "InputMismatchException" SCANNER("nextLong")},
    {WANT_REAL, "reads with a Scanner", "InputMismatchException"},
    {WANT_MORE, "reads a line", "NumberFormatException: (?:null|Cannot parse null string)"},
    {WANT_REAL, "parses a number",
     "NumberFormatException: (?|For input string: \"(?<text>.*)\"|(?<text>)empty String)"
     "[\\s\\S]*?FloatingDecimal"},
    {WANT_INTEGER, "parses a whole number",
     "NumberFormatException: For input string: \"(?<text>.*)\""},
    {WANT_REAL, "parses a number", "NumberFormatException"},
    {WANT_MORE, "reads with a Scanner", "NoSuchElementException"},
    {WANT_INDEX, "uses an index", "IndexOutOfBoundsException"},
    {WANT_NONZERO, "divides", "ArithmeticException: / by zero"},
    {WANT_OTHER_PROGRAM, NULL,
     "^error: compilation failed|Could not find or load main class|NoClassDefFoundError"},
};

// Undoes Python's repr of a string; any other repr stands for itself.
static Bytes unquote(Arena *out, const char *repr) {
  if (*repr != '\'' && *repr != '"')
    return bytes_copy(out, bytes_of(repr));
  g_autoptr(GString) text = g_string_new(NULL);
  for (const char *at = repr + 1; *at && *at != *repr; at++) {
    if (*at != '\\' || !at[1]) {
      g_string_append_c(text, *at);
      continue;
    }
    at++;
    size_t size = *at == 'x' ? 2 : *at == 'u' ? 4 : *at == 'U' ? 8 : 0;
    g_autofree char *digits = g_strndup(at + 1, size);
    gunichar character = (gunichar)strtoul(digits, NULL, 16);
    if (!size)
      g_string_append_c(text, *at == 't' ? '\t' : *at == 'r' ? '\r' : *at == 'n' ? '\n' : *at);
    else if (character >= 0xdc80 && character <= 0xdcff) // a byte that is not UTF-8
      g_string_append_c(text, (char)(character & 0xff));
    else
      g_string_append_unichar(text, character);
    at += strlen(digits);
  }
  while (text->len && (text->str[text->len - 1] == '\n' || text->str[text->len - 1] == '\r'))
    g_string_truncate(text, text->len - 1);
  return bytes_copy(out, (Bytes){text->str, text->len});
}

// NULL where the pattern has no such group.
static const char *group(Arena *out, const GMatchInfo *match, const char *name) {
  g_autofree char *text = g_match_info_fetch_named(match, name);
  return text ? arena_string(out, text) : NULL;
}

static void take_place(Arena *out, const GMatchInfo *match, Outcome *outcome) {
  outcome->file = group(out, match, "file");
  outcome->line = (uint32_t)strtoul(group(out, match, "line"), NULL, 10);
  outcome->source = group(out, match, "source");
}

// The innermost frame that is the user's: the last in Python's order, the first in Java's.
static void find_place(Arena *out, const char *errors, Outcome *outcome) {
  static GRegex *python;
  static GRegex *java;
  regex_once(&python, "^  File \"(?!.*/lib/python|<)(?:.*/)?(?<file>.*)\", line (?<line>\\d+).*"
                      "(?:\\n    (?<source>.*))?");
  regex_once(&java, "^\\s+at (?!java\\.|jdk\\.).*\\((?<file>.+):(?<line>\\d+)\\)");
  g_autoptr(GMatchInfo) frame = NULL;
  for (g_regex_match(python, errors, 0, &frame); g_match_info_matches(frame);
       g_match_info_next(frame, NULL))
    take_place(out, frame, outcome);
  g_autoptr(GMatchInfo) java_frame = NULL;
  if (g_regex_match(java, errors, 0, &java_frame))
    take_place(out, java_frame, outcome);
}

// Java's exception, javac's first error, or else the last line that is not indented.
static void find_message(Arena *out, const char *errors, Outcome *outcome) {
  enum { MOST_MESSAGE_SIZE = 200 };
  static GRegex *message;
  regex_once(&message, "(?|^Exception in thread \".*?\" (?:java\\.\\w+\\.)?(?<message>.*)|"
                       "^(?<message>\\S+\\.java:\\d+: error: .*)|"
                       "^(?!Picked up )(?<message>\\S.*)(?=(?:\\n[ \\t].*|\\n)*+\\z))");
  g_autoptr(GMatchInfo) match = NULL;
  if (g_regex_match(message, errors, 0, &match))
    outcome->message = arena_printf(out, "%.*s", MOST_MESSAGE_SIZE, group(out, match, "message"));
}

void templates_match(Arena *out, const char *errors, Outcome *outcome) {
  static GRegex *regexes[G_N_ELEMENTS(templates)];
  // Of chained exceptions only the last was not handled.
  const char *last = g_strrstr(errors, "Traceback (most recent call last):");
  errors = last ? last : errors;
  find_place(out, errors, outcome);
  find_message(out, errors, outcome);
  for (size_t i = 0; i < G_N_ELEMENTS(templates); i++) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex_once(&regexes[i], templates[i].pattern), errors, 0, &match))
      continue;
    const char *text = group(out, match, "text");
    const char *repr = group(out, match, "repr");
    const char *count = group(out, match, "count");
    outcome->want = templates[i].want;
    outcome->action = templates[i].action;
    outcome->text = repr ? unquote(out, repr) : text ? bytes_of(text) : (Bytes){0};
    outcome->expected = count ? (uint32_t)MIN(strtoul(count, NULL, 10), 1000) : 0;
    return;
  }
}
