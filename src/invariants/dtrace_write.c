// A run on the machine as a trace in Daikon's format 2.0, declarations first.
#include "invariants/plan.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { PIECE_SIZE = 1 << 16 };

typedef struct {
  Watcher watcher;
  GString *text;
  void (*write)(void *context, Bytes piece);
  void *context;
} Writer;

static void flush(Writer *writer) {
  writer->write(writer->context, (Bytes){writer->text->str, writer->text->len});
  g_string_truncate(writer->text, 0);
}

// Declarations escape blanks, and records do not.
static void append_name(GString *text, const char *name, bool is_declaration) {
  bool has_array = false;
  for (; *name; name++) {
    if (is_declaration && (*name == ' ' || *name == '\\'))
      g_string_append(text, *name == ' ' ? "\\_" : "\\\\");
    else if (!has_array && g_str_has_prefix(name, "[]"))
      g_string_append(text, "[..");
    else
      g_string_append_c(text, *name == '\n' ? '_' : *name);
    has_array |= *name == '[';
  }
}

static void append_point_name(GString *text, const Point *point, bool is_declaration) {
  append_name(text, point->name, is_declaration);
  g_string_append(text, point->kind == POINT_EXIT ? "0\n" : "\n");
}

// The format ties an array to the variable that points at it.
static void declare_holder(GString *text, const Point *point, const Term *array) {
  g_autofree char *holder = g_strndup(array->name, strcspn(array->name, "["));
  for (const Term *earlier = VARIABLE_AT(point, 0); earlier < array; earlier++)
    if (bytes_is((Bytes){earlier->name, strcspn(earlier->name, "[")}, holder))
      return;
  g_string_append_printf(text,
                         "  variable %s\n    var-kind variable\n    dec-type void*\n"
                         "    rep-type hashcode\n    flags non_null synthetic\n    constant 1\n"
                         "    comparability 0\n",
                         holder);
}

static void declare_variable(Writer *writer, const Point *point, const Term *variable) {
  static const char *const types[] = {"int", "double", "boolean", "hashcode", "java.lang.String"};
  GString *text = writer->text;
  const char *brackets = variable->is_array ? "[]" : "";
  if (variable->is_array)
    declare_holder(text, point, variable);
  g_string_append(text, "  variable ");
  append_name(text, variable->name, true);
  if (variable->is_array)
    g_string_append_printf(text, "\n    var-kind array\n    enclosing-var %.*s\n    array 1\n",
                           (int)strcspn(variable->name, "["), variable->name);
  else
    g_string_append_printf(text, "\n    var-kind %s\n",
                           g_str_equal(variable->name, "return") ? "return" : "variable");
  g_string_append(text, "    dec-type ");
  append_name(text,
              variable->type ? type_spelling(writer->watcher.plan->model->arena, variable->type)
                             : "char *",
              true);
  g_string_append_printf(text, "%s\n    rep-type %s%s\n%s    comparability %d", brackets,
                         types[variable->sort], brackets,
                         variable->is_by_value ? "    flags is_param\n" : "", variable->flow);
  g_string_append_printf(text, variable->is_array ? "[%d]\n" : "\n", variable->index_flow);
}

static void declare(Writer *writer, const Point *point) {
  g_string_append(writer->text, "\nppt ");
  append_point_name(writer->text, point, true);
  g_string_append_printf(writer->text, "  ppt-type %s\n",
                         point->kind == POINT_ENTER  ? "enter"
                         : point->kind == POINT_EXIT ? "subexit"
                                                     : "point");
  EACH(Term, variable, point->variables) {
    declare_variable(writer, point, variable);
  }
}

static void append_number(GString *text, Sort sort, Number number) {
  if (sort == SORT_POINTER || sort == SORT_STRING)
    g_string_append_printf(text, number != 0 ? "0x%" PRIx64 : "null", (uint64_t)number);
  else if (!isfinite(number))
    g_string_append(text, isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity");
  else if (sort == SORT_REAL)
    g_string_append_printf(text, "%.17g", (double)number);
  else
    g_string_append_printf(text, "%.0Lf", number);
}

static void append_string(GString *text, const Sequence *sequence) {
  g_string_append_c(text, '"');
  for (uint32_t i = 0; i < sequence->length; i++) {
    char byte = (char)(unsigned char)sequence->cells[i];
    if (strchr("\"\\\n\r", byte))
      g_string_append_c(text, '\\');
    g_string_append_c(text, byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte);
  }
  g_string_append_c(text, '"');
}

static void append_value(GString *text, const Term *variable, const Datum *datum) {
  if (!datum->is_present || (variable->is_array && !datum->sequence)) {
    g_string_append(text, "\nnonsensical\n2\n");
    return;
  }
  g_string_append_c(text, '\n');
  if (variable->is_array) {
    g_string_append_c(text, '[');
    for (uint32_t i = 0; i < datum->sequence->length; i++)
      append_number(g_string_append(text, i ? " " : ""), variable->sort, datum->sequence->cells[i]);
    g_string_append_c(text, ']');
  } else if (datum->sequence) {
    append_string(text, datum->sequence);
  } else {
    append_number(text, variable->sort, datum->number);
  }
  g_string_append(text, "\n1\n");
}

static void write_record(void *context, Point *point, const Datum *values, const Datum *entry) {
  (void)entry;
  Writer *writer = context;
  GString *text = g_string_append_c(writer->text, '\n');
  append_point_name(text, point, false);
  if (point->kind != POINT_LOOP)
    g_string_append_printf(text, "this_invocation_nonce\n%" PRIu64 "\n", writer->watcher.call);
  for (guint i = 0; i < point->variables->len; i++) {
    append_name(text, VARIABLE_AT(point, i)->name, false);
    append_value(text, VARIABLE_AT(point, i), &values[i]);
  }
  if (text->len >= PIECE_SIZE)
    flush(writer);
}

RunState invariants_write_trace(Vm *vm, const Code *code, const RunSetup *setup,
                                void (*write)(void *context, Bytes piece), void *context) {
  g_autoptr(Model) model = model_new(&(InvariantOptions){0});
  g_autoptr(Plan) plan = plan_new(model, vm_code_program(code));
  g_autoptr(GString) text =
      g_string_new("input-language C/C++\ndecl-version 2.0\nvar-comparability implicit\n");
  Writer writer = {
      {plan, vm, write_record, &writer, .deadline = setup->deadline}, text, write, context};
  for (guint i = 0; i < model->points->len; i++)
    if (((const Point *)model->points->pdata[i])->kind != POINT_OBJECT)
      declare(&writer, model->points->pdata[i]);
  Observer observer = watcher_start(&writer.watcher);
  vm_start(vm, code, setup);
  RunState state = vm_run(vm, &observer);
  watcher_finish(&writer.watcher);
  flush(&writer);
  return state;
}
