// libclang's errors as Diags.
#include "front/parse.h"

#include <string.h>

// Errors that are no fault of the program's.
static const struct {
  const char *start; // of libclang's message
  DiagKind kind;
  const char *message;
} rewordings[] = {
    {"function definition is not allowed here", DIAG_UNSUPPORTED,
     "darn does not support a function defined inside another; is a `}` missing above?"},
    {"fields must have a constant size", DIAG_UNSUPPORTED,
     "darn does not support a variable-length array in a struct or union"},
    {"bracket nesting level exceeded", DIAG_NESTING_LIMIT,
     "brackets are nested more deeply than the limit"},
    {"#include nested too deeply", DIAG_NESTING_LIMIT,
     "#include is nested too deeply; does a header include itself?"},
};

static const char *message_of(Parse *parse, CXDiagnostic diagnostic) {
  return clang_text(parse->scratch, clang->getDiagnosticSpelling(diagnostic));
}

static Span place_of(Parse *parse, CXDiagnostic diagnostic) {
  return span_of_token(parse, clang->getDiagnosticLocation(diagnostic));
}

static void add_notes(Parse *parse, CXDiagnostic diagnostic, Diag *diag) {
  CXDiagnosticSet notes = clang->getChildDiagnostics(diagnostic);
  for (unsigned index = 0; index < clang->getNumDiagnosticsInSet(notes); index++) {
    CXDiagnostic note = clang->getDiagnosticInSet(notes, index);
    Span span = place_of(parse, note);
    const char *message = message_of(parse, note);
    if (span.file && !g_str_has_prefix(message, "in file included from"))
      diag_note(diag, span, "%s", message);
    clang->disposeDiagnostic(note);
  }
}

static Diag convert_error(Parse *parse, CXDiagnostic diagnostic) {
  Diag diag = {0};
  const char *message = message_of(parse, diagnostic);
  Span span = place_of(parse, diagnostic);
  for (size_t index = 0; index < G_N_ELEMENTS(rewordings); index++) {
    if (g_str_has_prefix(message, rewordings[index].start)) {
      diag_fail(&diag, rewordings[index].kind, span, "%s", rewordings[index].message);
      return diag;
    }
  }
  diag_fail(&diag, DIAG_COMPILE, span, "%s", message);
  bool is_missing = g_str_has_suffix(message, "' file not found");
  if (is_missing && bytes_is(sources_text(parse->sources, span), "<"))
    diag_fail(&diag, DIAG_UNSUPPORTED, span, "darn has no header <%.*s>",
              (int)(strrchr(message, '\'') - message - 1), message + 1);
  else if (is_missing && parse->confinement && parse->options.confined_to)
    diag_help(&diag, "only files within the submission and the -I folders can be included");
  add_notes(parse, diagnostic, &diag);
  // A clash with one of darn's headers may be reported there, and noted in the user's file.
  if (!diag.span.file && diag.note_count)
    diag.span = diag.notes[--diag.note_count].span;
  return diag;
}

static void add_fixits(Parse *parse, CXDiagnostic diagnostic, Span error) {
  for (unsigned index = 0; index < clang->getDiagnosticNumFixIts(diagnostic); index++) {
    CXSourceRange range;
    const char *text =
        clang_text(parse->scratch, clang->getDiagnosticFixIt(diagnostic, index, &range));
    FrontFixit fixit = {.error = error, .span = span_of_range(parse, range)};
    if (fixit.span.file && g_strlcpy(fixit.text, text, sizeof fixit.text) < sizeof fixit.text)
      g_array_append_val(parse->fixits, fixit);
  }
}

GArray *errors_collect(Parse *parse) {
  GArray *errors = g_array_new(false, false, sizeof(Diag));
  g_array_set_size(parse->unit->doubts, 0);
  g_array_set_size(parse->fixits, 0);
  CXTranslationUnit handle = parse->unit->handle;
  unsigned count = clang->getNumDiagnostics(handle);
  for (unsigned index = 0; index < count; index++) {
    CXDiagnostic diagnostic = clang->getDiagnostic(handle, index);
    if (clang->getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
      Diag diag = convert_error(parse, diagnostic);
      bool is_doubt = diag.span.file && strstr(diag.message, "is not a compile-time constant");
      g_array_append_val(is_doubt ? parse->unit->doubts : errors, diag);
      add_fixits(parse, diagnostic, diag.span);
    }
    clang->disposeDiagnostic(diagnostic);
  }
  return errors;
}
