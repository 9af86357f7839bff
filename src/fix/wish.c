// From the user's "at this line, this should be that" to values that a run can be checked against.
#include "fix/wish.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MOST_CELLS = 4096 };

typedef struct {
  Arena *out;
  const Vm *vm;
  const Code *code;
  Wish *wish;
  Watch *watch;
  GArray *cells;
  GString *asked;
  Diag *diag;
} Wishing;

typedef struct {
  long double least;
  long double most;
} Range;

static Range range_of(const Type *type, const Field *bits) {
  int width = bits ? bits->bit_width : type->scalar == SCALAR_BOOL ? 1 : 8 * (int)type->size;
  bool is_signed = scalar_is_signed(type->scalar);
  return (Range){is_signed ? -ldexpl(1, width - 1) : 0,
                 ldexpl(1, width - (is_signed && width != 8)) -
                     1}; // a byte may be given either way
}

static bool fits(const Type *type, const Field *bits, Value value, Scalar from) {
  if (scalar_is_floating(type->scalar))
    return from != SCALAR_POINTER;
  if (type->kind == TYPE_POINTER)
    return from == SCALAR_POINTER || !value.bits;
  long double number = value_number(value, from);
  Range range = range_of(type, bits);
  return from != SCALAR_POINTER && number == floorl(number) && number >= range.least &&
         number <= range.most;
}

static bool set_scalar(Wishing *wishing, Cell *cell, const char *name, const char *text,
                       const Node *given) {
  Value value;
  Scalar from = node_value_type(given)->scalar;
  if (given->kind != NODE_STRING &&
      !(vm_evaluate(wishing->vm, wishing->wish->moment.frame, given, &value) &&
        !value_is_uninitialised(value)))
    return diag_fail(wishing->diag, DIAG_USAGE, (Span){0}, "`%s` has no value there", text);
  if (given->kind == NODE_STRING || !cell->type->scalar ||
      !fits(cell->type, cell->bits, value, from)) {
    diag_fail(wishing->diag, DIAG_USAGE, (Span){0}, "%s does not fit `%s`, whose type is `%s`",
              text, name, type_spelling(wishing->out, cell->type));
    if (scalar_is_integer(cell->type->scalar))
      diag_help(wishing->diag, "it takes a whole number from %.0Lf to %.0Lf",
                range_of(cell->type, cell->bits).least, range_of(cell->type, cell->bits).most);
    else if (!cell->type->scalar)
      diag_help(wishing->diag, "set its parts one by one, as in `%s%s`", name,
                cell->type->kind == TYPE_ARRAY
                    ? "[0]"
                    : arena_printf(wishing->out, ".%s",
                                   cell->type->count ? cell->type->fields[0].name : ""));
    return false;
  }
  cell->value = value_convert(value, from, cell->type->scalar);
  // A person types fewer digits than a floating value has: those typed count, and at least five.
  const char *point = strchr(text, '.');
  double half_unit =
      point && !strpbrk(text, "eE") ? 0.5 * pow(10, -(double)strspn(point + 1, "0123456789")) : 0.5;
  cell->tolerance = MIN(half_unit, 1e-5 * fabs((double)value_number(value, from)));
  return true;
}

static bool set_string(Wishing *wishing, Cell cell, const char *name, Bytes bytes) {
  const Type *type = cell.type;
  if (type->length && type->length < bytes.size)
    return diag_fail(wishing->diag, DIAG_USAGE, (Span){0},
                     "that string needs %zu bytes, and `%s` has %" PRIu64, bytes.size, name,
                     type->length);
  wishing->wish->is_indirect[cell.name] = type->kind == TYPE_POINTER;
  for (cell.type = type->target; cell.offset < bytes.size; cell.offset++) {
    cell.value = value_convert(value_integer((uint8_t)bytes.data[cell.offset]), SCALAR_U8,
                               cell.type->scalar);
    g_array_append_val(wishing->cells, cell);
  }
  return true;
}

// Pins every part that has a value. Pointers are left free, since an edit may renumber objects.
static void keep(Wishing *wishing, Cell cell, Place place) {
  const Type *type = cell.type;
  place.type = type;
  place.bits = cell.bits;
  if (type->kind == TYPE_ARITHMETIC && vm_peek(wishing->vm, &place, &cell.value) &&
      !value_is_uninitialised(cell.value))
    g_array_append_val(wishing->cells, cell);
  uint64_t count = type->kind == TYPE_ARRAY && type->target->size
                       ? place.location.size / type->target->size
                   : type_is_record(type) ? type->count
                                          : 0;
  for (uint64_t index = 0; index < MIN(count, MOST_CELLS) && wishing->cells->len < MOST_CELLS;
       index++) {
    const Field *field = type_is_record(type) ? &type->fields[index] : NULL;
    uint64_t offset = field ? field->offset : index * type->target->size;
    Cell part = {cell.name,
                 cell.offset + offset,
                 field ? field->type : type->target,
                 field && field->bit_width ? field : NULL,
                 {{0}, 0},
                 0};
    keep(
        wishing, part,
        (Place){.location = {.address = place.location.address + offset, .size = part.type->size}});
  }
}

static bool set_result(Wishing *wishing, const char *text, const Node *given) {
  const Function *function =
      tree_function_of(vm_code_program(wishing->code), wishing->wish->moment.step->id);
  Wish *wish = wishing->wish;
  wish->sets_result = true;
  wish->result.type = function->type->target;
  if (!given || !wish->result.type->scalar)
    return diag_fail(wishing->diag, DIAG_USAGE, (Span){0},
                     given ? "`%s` returns no number or pointer"
                           : "the result of `%s` can be set, but not kept",
                     function->name);
  g_string_append_printf(wishing->asked, "`%s` should return %s", function->name, text);
  return set_scalar(wishing, &wish->result, "return", text, given);
}

// A pointer may lead elsewhere in a patched run, but an array's length is part of the program.
static bool is_within_arrays(Wishing *wishing, const char *name, const Node *node) {
  for (; node->kind == NODE_INDEX || node->kind == NODE_MEMBER; node = node->children[0]) {
    const Type *type = node->children[0]->type;
    if (node->kind != NODE_INDEX || !type->length || node->children[1]->kind != NODE_INTEGER ||
        (uint64_t)node->children[1]->integer < type->length)
      continue;
    diag_fail(wishing->diag, DIAG_USAGE, (Span){0}, "`%s` lies outside its array", name);
    diag_help(wishing->diag, "the indices there go from 0 to %" PRIu64, type->length - 1);
    return false;
  }
  return true;
}

static bool is_new_name(Wishing *wishing, const char *name) {
  for (uint32_t index = 0; index < wishing->wish->name_count; index++)
    if (g_str_equal(name, wishing->wish->names[index]))
      return diag_fail(wishing->diag, DIAG_USAGE, (Span){0}, "`%s` is set or kept twice", name);
  return true;
}

static bool add_name(Wishing *wishing, const char *name, const char *text) {
  const Program *program = vm_code_program(wishing->code);
  Wish *wish = wishing->wish;
  const Node *given =
      text ? trace_parse_expression(wishing->out, program, wish->moment.step, text, wishing->diag)
           : NULL;
  if (text && !given)
    return false;
  if (!text && !wish->was_reached)
    return true; // it never had a value to keep
  g_string_append(wishing->asked, wishing->asked->len ? "; " : "");
  if (g_str_equal(name, "return"))
    return set_result(wishing, text, given);
  const Node *lvalue =
      trace_parse_expression(wishing->out, program, wish->moment.step, name, wishing->diag);
  if (!lvalue || !node_is_lvalue(lvalue))
    return lvalue && diag_fail(wishing->diag, DIAG_USAGE, (Span){0},
                               "`%s` is not a variable, an element or a member", name);
  if (!is_within_arrays(wishing, name, lvalue) || !is_new_name(wishing, name))
    return false;
  Cell cell = {.name = wish->name_count++, .type = lvalue->type};
  cell.bits = lvalue->kind == NODE_MEMBER && lvalue->field->bit_width ? lvalue->field : NULL;
  wish->names[cell.name] = name;
  wishing->watch->expressions[cell.name] = lvalue;
  Place place;
  bool exists =
      wish->was_reached && vm_evaluate_place(wishing->vm, wish->moment.frame, lvalue, &place);
  const char *now = exists ? vm_show_place(wishing->out, wishing->vm, &place) : NULL;
  if (!text) {
    g_string_append_printf(wishing->asked, "`%s` should stay %s", name, now ? now : "?");
    if (exists)
      keep(wishing, cell, place);
    return true;
  }
  if (now)
    g_string_append_printf(wishing->asked, "`%s` is %s and should be %s", name, now, text);
  else
    g_string_append_printf(wishing->asked, "`%s` should be %s", name, text);
  if (given->kind == NODE_STRING && node_value_type(lvalue)->kind == TYPE_POINTER &&
      cell.type->target->size == 1)
    return set_string(wishing, cell, name, given->string.bytes);
  if (!set_scalar(wishing, &cell, name, text, given))
    return false;
  g_array_append_val(wishing->cells, cell);
  return true;
}

static bool find_moment(Vm *vm, const Code *code, const RunSetup *setup, Wish *wish, Watch *watch,
                        Diag *diag) {
  const Manipulation *manipulation = wish->manipulation;
  uint64_t visit = 1;
  if (!trace_line_parse(vm_code_program(code), manipulation->at, &watch->line, diag) ||
      (manipulation->visit && !trace_visit_parse(manipulation->visit, &visit, diag)))
    return false;
  MomentSearch found = trace_find_moment(vm, code, setup, watch->line, visit, &wish->moment, diag);
  wish->was_reached = found == MOMENT_FOUND;
  if (found == MOMENT_CUT_SHORT)
    wish->moment.visit = visit == TRACE_LAST_VISIT ? wish->moment.visit + 1 : visit;
  return found != MOMENT_MISSING;
}

bool wish_make(Arena *out, Vm *vm, const Code *code, const RunSetup *setup,
               const Manipulation *manipulation, Wish *wish, Watch *watch, WishReport *about,
               Diag *diag) {
  uint32_t count = manipulation->setting_count;
  *wish = (Wish){.manipulation = manipulation,
                 .names = ARENA_ARRAY(out, const char *, count),
                 .is_indirect = ARENA_ARRAY(out, bool, count)};
  *watch = (Watch){.expressions = ARENA_ARRAY(out, const Node *, count)};
  if (!find_moment(vm, code, setup, wish, watch, diag))
    return false;
  watch->step = trace_step_span(wish->moment.step);
  g_autoptr(GArray) cells = g_array_new(false, false, sizeof(Cell));
  g_autoptr(GString) asked = g_string_new(NULL);
  Wishing wishing = {out, vm, code, wish, watch, cells, asked, diag};
  for (uint32_t index = 0; index < count; index++)
    if (!add_name(&wishing, manipulation->settings[index].name,
                  manipulation->settings[index].value))
      return false;
  wish->cell_count = cells->len;
  wish->cells = arena_copy(out, cells->data, cells->len * sizeof(Cell));
  *about =
      (WishReport){.line = watch->line.span,
                   .visit = wish->moment.visit,
                   .asked = arena_string(out, asked->str),
                   .fault = wish->was_reached ? NULL : arena_copy(out, vm_fault(vm), sizeof(Diag))};
  return true;
}

// The outermost node that starts there, or the body that ends there.
static const Node *step_at(const Program *program, Span place) {
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    Span span = program->parents[id] ? node->span : trace_step_span(node);
    if (span.file == place.file && span.begin == place.begin)
      return node;
  }
  return NULL;
}

bool watch_move(Arena *out, const Wish *wish, const Watch *old, Patch patch, const Program *program,
                Watch *watch) {
  Diag ignored;
  Span step = old->step;
  step.begin = step.end = patch_map(patch, step.file, step.begin);
  Span line = old->line.span;
  line.begin = old->line.is_entry ? patch_map(patch, line.file, line.begin) : step.begin;
  *watch = (Watch){.step = step, .expressions = ARENA_ARRAY(out, const Node *, wish->name_count)};
  const Node *node = step_at(program, step);
  if (!node || !trace_line_at(program, line.file, sources_position(program->sources, line).line,
                              &watch->line, &ignored))
    return false;
  for (uint32_t index = 0; index < wish->name_count; index++)
    if (!(watch->expressions[index] =
              trace_parse_expression(out, program, node, wish->names[index], &ignored)))
      return false;
  return true;
}
