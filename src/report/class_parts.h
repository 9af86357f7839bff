// Private to report: what the drawings of a class share.
#ifndef DARN_REPORT_CLASS_PARTS_H
#define DARN_REPORT_CLASS_PARTS_H

#include "report/class_report.h"
#include "report/json.h"

// ---- Reading a record ---------------------------------------------------------------------------

// Empty, or 0, where the field is missing.
const char *record_text(const json_t *object, const char *field);
uint32_t record_number(const json_t *object, const char *field);
bool record_flag(const json_t *object, const char *field);

#define RECORD_EACH(item, object, field)                                                \
  for (const json_t *item##_list = json_object_get(object, field), *item = item##_list; \
       item##_list; item##_list = NULL)                                                 \
    for (size_t item##_index = 0; (item = json_array_get(item##_list, item##_index));   \
         item##_index++)

const char *class_status_name(ClassStatus status);
// "passes every test" for one, "pass every test" for any other count.
const char *class_status_phrase(ClassStatus status, uint32_t count);

// A name, or a string of a record, with what cannot be printed escaped.
const char *class_printable(Arena *out, const char *text);
// A record's drawn text keeps its styles as a terminal's codes, which no user's text can hold.
const char *class_plain(Arena *out, const char *styled);
// The mistakes' sentences in one line.
const char *class_mistakes(Arena *out, const json_t *record);
// Why it was not tested or searched to the end, or else its first fault; or empty.
const char *class_cause(Arena *out, const json_t *record);

// ---- A student's feedback -----------------------------------------------------------------------

// All that a student is told. Texts are styled, and empty where there is nothing to say.
typedef struct {
  const char *score;  // one line
  const char *hidden; // likewise
  const char *problems;
  const char *advice;
  const json_t *places; // the lines that the advice names, as [{"file", "line"}]; or NULL
  size_t place_count;
} Feedback;

Feedback feedback_of(Arena *out, const json_t *record, Hint hint);
// Of the test at that index, or empty.
const char *feedback_story(const json_t *record, size_t test, Hint hint);

// ---- The tally ----------------------------------------------------------------------------------

typedef struct {
  const char *name;
  const char *page;
  ClassStatus status;
  uint32_t passed_count;
  const char *remark; // its mistakes, or its cause
} TallyRow;

typedef struct {
  const char *kind;
  const char *mistake;
  GArray *rows;  // indices
  char *example; // the shortest patch of this mistake alone, styled; or NULL
  uint32_t example_row;
} TallyGroup;

typedef struct {
  const char *name;
  bool is_hidden;
  uint32_t passed_count;
} TallyTest;

struct ClassTally {
  Arena *arena;
  GStringChunk *remarks;
  GArray *rows;
  GArray *groups;
  GArray *tests;
  uint32_t counts[CLASS_STATUS_COUNT];
  uint32_t patched_count;
  uint32_t timed_out_count;
};

// "counts", "tests" and "mistakes".
json_t *class_tally_json(const ClassTally *tally);

// ---- Pages --------------------------------------------------------------------------------------

// Like printf, but every argument is escaped for HTML.
void page_print(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_start(GString *out, const char *title);
// A <pre>, with the text's styles as classes.
void page_styled(GString *out, const char *styled);

#endif
