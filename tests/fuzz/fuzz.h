// What the fuzzers share. Each aborts where darn breaks a promise, and libFuzzer keeps the input.
#ifndef DARN_TESTS_FUZZ_H
#define DARN_TESTS_FUZZ_H

#include "front/front.h"
#include "report/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define FUZZ_LIMITS \
  ((Limits){.steps = 5000, .memory = 4 << 20, .stack = 1 << 20, .output = 1 << 16, .depth = 200})

// Confined, so that a mutated #include reads nothing.
static inline Front *fuzz_front(void) {
  return front_new(&(FrontOptions){.most_nesting = 100, .is_confined = true});
}

// The input in `count` parts, which form feeds divide. Each ends with a NUL.
static inline Bytes *fuzz_parts(Arena *out, const uint8_t *data, size_t size, size_t count) {
  Bytes *parts = ARENA_ARRAY(out, Bytes, count);
  Bytes rest = {(const char *)data, size};
  for (size_t index = 0; index < count; index++) {
    const char *end = index + 1 < count ? memchr(rest.data, '\f', rest.size) : NULL;
    size_t length = end ? (size_t)(end - rest.data) : rest.size;
    parts[index] = bytes_copy(out, bytes_slice(rest, 0, length));
    rest = bytes_slice(rest, length + (end != NULL), rest.size);
  }
  return parts;
}

// Into the working folder, which is the fuzzer's own.
static inline void fuzz_write(const char *path, Bytes content) {
  (void)remove(path); // a file that is overwritten is flushed to the disk
  FILE *file = fopen(path, "wb");
  g_assert(file && fwrite(content.data, 1, content.size, file) == content.size && !fclose(file));
}

// Whatever came in, a report is UTF-8 with no control character but newlines. Frees its text.
static inline void fuzz_check_report(Report *report) {
  g_assert(g_utf8_validate_len(report->text->str, report->text->len, NULL));
  for (const char *at = report->text->str; *at; at = g_utf8_next_char(at))
    g_assert(*at == '\n' || !g_unichar_iscntrl(g_utf8_get_char(at)));
  g_string_free(report->text, true);
}

// A refusal or a fault names its cause.
static inline void fuzz_check_diag(const Sources *sources, const Diag *diag) {
  g_assert(diag->kind != DIAG_NONE && diag->message[0]);
  Report report = {.text = g_string_new(NULL), .sources = sources};
  report_diag(&report, diag);
  fuzz_check_report(&report);
}

#endif
