#include "base/base.h"

#include <stdio.h>

#define AS_ROW(kind, class, name) {DIAG_CLASS_##class, name},
static const struct {
  DiagClass class;
  const char *name;
} kinds[] = {DIAG_KINDS(AS_ROW)};

bool diag_fail_list(Diag *diag, DiagKind kind, Span span, const char *format, va_list arguments) {
  diag->kind = kind;
  diag->span = span;
  diag->help[0] = '\0';
  diag->note_count = 0;
  g_vsnprintf(diag->message, sizeof diag->message, format, arguments);
  return false;
}

bool diag_fail(Diag *diag, DiagKind kind, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diag_fail_list(diag, kind, span, format, arguments);
  va_end(arguments);
  return false;
}

void diag_note(Diag *diag, Span span, const char *format, ...) {
  if (diag->note_count == DIAG_MOST_NOTES)
    return;
  DiagNote *note = &diag->notes[diag->note_count++];
  note->span = span;
  note->is_call = false;
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(note->message, sizeof note->message, format, arguments);
  va_end(arguments);
}

void diag_note_call(Diag *diag, Span span, const char *function, uint32_t depth) {
  if (diag->note_count == DIAG_MOST_NOTES)
    return;
  if (depth > 1)
    diag_note(diag, span, "`%s` was called here, %u calls deep", function, depth);
  else
    diag_note(diag, span, "`%s` was called here", function);
  diag->notes[diag->note_count - 1].is_call = true;
}

void diag_help(Diag *diag, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(diag->help, sizeof diag->help, format, arguments);
  va_end(arguments);
}

const char *diag_kind_name(DiagKind kind) {
  return kinds[kind].name;
}

DiagClass diag_class(DiagKind kind) {
  return kinds[kind].class;
}
