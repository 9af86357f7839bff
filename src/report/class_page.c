// The frame of a class's pages, and a student's page. Each is one file with no script, so that it
// can be mailed or uploaded alone.
#include "report/class_parts.h"

#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--page:#f1eee7;--pane:#fffefb;--line:#ddd8cc;--ink:#22262d;"
    "--faint:#62656c;--accent:#0b6a73;--wash:#ffecb8;--bad:#b3261e;--good:#1c6b35}"
    "@media(prefers-color-scheme:dark){:root{--page:#14171c;--pane:#1c2027;--line:#343b47;"
    "--ink:#e4e7ec;--faint:#9da6b5;--accent:#62cdd4;--wash:#4a3a15;--bad:#ff9b91;--good:#82d79b}}"
    "*{box-sizing:border-box}"
    "body{max-width:60rem;margin:0 auto;padding:1.5rem 1rem 3rem;background:var(--page);"
    "color:var(--ink);font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}"
    "h1{margin:0;font-size:1.6rem}h2{margin:2rem 0 .5rem;font-size:1.15rem}"
    "h3{margin:0 0 .3rem;font-size:1rem}p{margin:.4rem 0}a{color:var(--accent)}"
    "pre,table,section,.counts li{border:1px solid var(--line);border-radius:6px;"
    "background:var(--pane)}"
    "pre{margin:.4rem 0;padding:.7rem .9rem;overflow-x:auto;"
    "font:13px/1.5 ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace}"
    ".advice pre{border-left:4px solid var(--accent);white-space:pre-wrap}"
    "pre .strong{white-space:pre-wrap}"
    ".strong,.bad,.good,.note{font-weight:600}.faint{color:var(--faint);font-weight:400}"
    ".bad{color:var(--bad)}.good{color:var(--good)}.note{color:var(--accent)}"
    ".score{font-size:1.1rem}.number{color:var(--faint);user-select:none}"
    "mark{display:inline-block;min-width:100%;background:var(--wash);color:inherit}"
    ".counts{display:flex;flex-wrap:wrap;gap:.6rem;margin:1rem 0;padding:0;list-style:none}"
    ".counts li{flex:1 1 8rem;padding:.5rem .9rem}.counts b{display:block;font-size:1.6rem}"
    "table{width:100%;padding:.4rem .3rem;border-spacing:0}"
    "th,td{padding:.25rem .6rem;text-align:left;vertical-align:top}tbody th{font-weight:400}"
    ".rows td,.rows tbody th{border-top:1px solid var(--line)}.rows tbody th{min-width:7rem}"
    ".chart th{width:48%}.chart td{vertical-align:middle}"
    ".short,thead th{white-space:nowrap}"
    ".count{width:1%;text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}"
    "svg{display:block;width:100%;height:1rem;fill:var(--accent)}.track{fill:var(--line)}"
    "section{margin:.6rem 0;padding:.7rem .9rem}section:target{outline:2px solid var(--accent)}"
    "section pre{background:var(--page)}.names a{margin-right:.6rem}"
    "@media(min-width:50rem){.rows tbody th{max-width:24rem;overflow-wrap:break-word}}"
    "@media(max-width:36rem){.short{white-space:normal;overflow-wrap:normal}"
    "th,td{padding:.25rem .3rem}}";

// ---- The frame ----------------------------------------------------------------------------------

void page_print(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(out, text);
}

void page_start(GString *out, const char *title) {
  guint8 digest[32];
  gsize size = sizeof digest;
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(sum, (const guchar *)style, sizeof style - 1);
  g_checksum_get_digest(sum, digest, &size);
  g_autofree char *hash = g_base64_encode(digest, size);
  page_print(out,
             "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "style-src 'sha256-%s'; base-uri 'none'; form-action 'none'\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>%s</title>\n",
             hash, title);
  g_string_append_printf(out, "<style>%s</style>\n<main>\n", style);
  page_print(out, "<h1>%s</h1>\n", title);
}

static void append_spans(GString *out, const char *styled) {
  static const char *const tags[][2] = {
      {"\033[0m", "</span>"},
      {"\033[1m", "<span class=\"strong\">"},
      {"\033[2m", "<span class=\"faint\">"},
      {"\033[1;31m", "<span class=\"bad\">"},
      {"\033[1;32m", "<span class=\"good\">"},
      {"\033[1;36m", "<span class=\"note\">"},
  };
  while (*styled) {
    size_t size = strcspn(styled, "\033");
    g_autofree char *text = g_markup_escape_text(styled, (gssize)size);
    g_string_append(out, text);
    styled += size;
    for (size_t index = 0; index < G_N_ELEMENTS(tags); index++)
      if (g_str_has_prefix(styled, tags[index][0]))
        g_string_append(out, tags[index][1]);
    styled += strcspn(styled, "m");
    styled += *styled == 'm';
  }
}

void page_styled(GString *out, const char *styled) {
  g_string_append(out, "<pre tabindex=\"0\">");
  append_spans(out, styled);
  g_string_append(out, "</pre>\n");
}

// ---- A student's page ---------------------------------------------------------------------------

static bool is_named(const Feedback *feedback, const char *file, uint32_t line) {
  for (size_t index = 0; index < feedback->place_count; index++) {
    const json_t *place = json_array_get(feedback->places, index);
    if (record_number(place, "line") == line && g_str_equal(record_text(place, "file"), file))
      return true;
  }
  return false;
}

static void append_listing(Arena *arena, GString *out, const json_t *file,
                           const Feedback *feedback) {
  const char *path = record_text(file, "file");
  page_print(out, "<h2>%s</h2>\n<pre tabindex=\"0\">", class_printable(arena, path));
  uint32_t number = 1;
  for (const char *line = record_text(file, "text"); *line; number++) {
    size_t size = strcspn(line, "\n");
    g_autofree char *text = g_markup_escape_text(line, (gssize)size);
    bool is_marked = is_named(feedback, path, number);
    g_string_append_printf(out, "%s<span class=\"number\">%s%4u  </span>%s%s\n",
                           is_marked ? "<mark>" : "", is_marked ? "&gt;" : " ", number, text,
                           is_marked ? "</mark>" : "");
    line += size + (line[size] == '\n');
  }
  g_string_append(out, "</pre>\n");
}

void class_feedback_page(GString *out, const ClassMember *member, Hint hint) {
  g_autoptr(Arena) arena = arena_new();
  Feedback feedback = feedback_of(arena, member->record, hint);
  page_start(out, arena_printf(arena, "Feedback for %s", class_printable(arena, member->name)));
  g_string_append(out, "<p class=\"score\">");
  append_spans(out, feedback.score);
  page_print(out, " %s</p>\n", feedback.hidden);
  if (*feedback.problems) {
    g_string_append(out, "<h2>What goes wrong</h2>\n");
    page_styled(out, feedback.problems);
  }
  if (*feedback.advice) {
    bool is_patch =
        hint == HINT_PATCH && feedback.places != json_object_get(member->record, "suspects");
    page_print(out, "<div class=\"advice\">\n<h2>%s</h2>\n",
               is_patch ? "A change to make" : "Hint");
    page_styled(out, feedback.advice);
    g_string_append(out, "</div>\n");
  }
  RECORD_EACH(file, json_object_get(member->record, "feedback"), "files") {
    append_listing(arena, out, file, &feedback);
  }
  g_string_append(out, "</main>\n</html>\n");
}
