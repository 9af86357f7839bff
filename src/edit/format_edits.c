// Edits of calls of printf and scanf whose formats do not match their arguments or the input.
#include "edit/generator.h"

#include <string.h>

static Scalar scalar_for(const FormatCall *format, const Node *argument) {
  const Type *type = node_value_type(argument);
  return format->is_scan && type->kind == TYPE_POINTER ? type->target->scalar : type->scalar;
}

Bytes format_retyped(Arena *out, const FormatCall *format, const Scalar *scalars) {
  Bytes text = format->text;
  for (uint32_t index = format->count; index-- > 0;) {
    const Conversion *conversion = &format->conversions[index];
    const char *suiting = format_suiting(format, conversion, scalars[index]);
    bool keeps_precision = scalar_is_floating(scalars[index]);
    if (suiting)
      text = bytes_splice(out, text, keeps_precision ? conversion->length : conversion->precision,
                          conversion->end, bytes_of(suiting));
  }
  return text;
}

// Adds what makes the call's format and arguments agree.
static void mend_call(Generator *generator, const Node *call, GArray *changes) {
  FormatCall format;
  if (!format_parse(generator->out, call, &format) || call->spelled != SPELLED_PLAINLY)
    return;
  Scalar *scalars = ARENA_ARRAY(generator->out, Scalar, format.count);
  for (uint32_t index = 0; index < format.count; index++) {
    const Node *argument = format.conversions[index].argument;
    const Node *mended = NULL;
    if (argument && format.is_scan && argument->type->kind == TYPE_ARITHMETIC)
      mended = BUILD(generator, KIND(ADDRESS), argument);
    if (argument && !format.is_scan && argument->kind == NODE_ADDRESS &&
        !strchr("spn", format.conversions[index].letter))
      mended = argument->children[0];
    Change change = replacing(argument, mended);
    if (mended)
      g_array_append_val(changes, change);
    scalars[index] = argument ? scalar_for(&format, mended ? mended : argument) : SCALAR_NONE;
  }
  Bytes text = format_retyped(generator->out, &format, scalars);
  Change change = replacing(format.literal, build_string(generator, text));
  if (!bytes_equal(text, format.text))
    g_array_append_val(changes, change);
}

static void mend_mismatch(Generator *generator, const Node *call) {
  const Program *program = generator->program;
  if (!wants(generator, EDIT_FORMAT, generator->evidence->fault ? 0 : 2))
    return;
  g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
  mend_call(generator, call, changes);
  guint own = changes->len;
  if (!own)
    return;
  offer(generator, (Change *)changes->data, own);
  for (NodeId id = 1; id < program->node_count; id++)
    if (id != call->id)
      mend_call(generator, program->nodes[id], changes);
  if (changes->len > own)
    offer_together(generator, changes, -0.3);
}

static void offer_format(Generator *generator, const FormatCall *format, Bytes text) {
  generator->site = format->literal;
  if (!bytes_equal(text, format->text))
    offer_replacement(generator, build_string(generator, text));
  generator->site = format->call;
}

// The conversions alone, with `joint` between them.
static Bytes only_conversions(Arena *out, const FormatCall *format, const char *joint) {
  Bytes text = bytes_of("");
  for (uint32_t index = 0; index < format->count; index++) {
    Bytes piece =
        bytes_slice(format->text, format->conversions[index].begin, format->conversions[index].end);
    text = bytes_of(
        arena_printf(out, "%s%s%.*s", text.data, index ? joint : "", BYTES_ARGUMENTS(piece)));
  }
  return text;
}

static void edit_scan(Generator *generator, const FormatCall *format) {
  static const struct {
    char letter;
    const char *text;
    double cost;
  } readings[] = {{'c', " %c", 0.3},   {'s', "%[^\n]", 1.5}, {'s', " %[^\n]", 1.8},
                  {'[', " %[^\n]", 1}, {'[', "%s", 2},       {'i', "%d", 0.5},
                  {'s', " %c", 2}};
  Arena *out = generator->out;
  Bytes text = format->text;
  if (wants(generator, EDIT_INPUT_FORMAT, 0))
    offer_format(generator, format, only_conversions(out, format, " "));
  if (format->count > 1 && wants(generator, EDIT_INPUT_FORMAT, 1.5))
    offer_format(generator, format, only_conversions(out, format, ""));
  if (wants(generator, EDIT_INPUT_FORMAT, 1.5))
    offer_format(generator, format, bytes_splice(out, text, text.size, text.size, bytes_of(" ")));
  Bytes input = generator->evidence->input;
  for (size_t at = 1; format->count > 1 && at < MIN(input.size, 64); at++) {
    char joint[] = {input.data[at], '\0'};
    if (joint[0] && strchr(":/,;-", joint[0]) && !memchr(input.data, joint[0], at) &&
        wants(generator, EDIT_INPUT_FORMAT, 0.5))
      offer_format(generator, format, only_conversions(out, format, joint));
  }
  for (uint32_t index = 0; index < format->count; index++) {
    const Conversion *conversion = &format->conversions[index];
    for (size_t each = 0; each < G_N_ELEMENTS(readings); each++)
      if (conversion->letter == readings[each].letter &&
          wants(generator, EDIT_INPUT_FORMAT, readings[each].cost))
        offer_format(generator, format,
                     bytes_splice(out, text, conversion->begin, conversion->end,
                                  bytes_of(readings[each].text)));
    if (conversion->length > conversion->begin + 1 && wants(generator, EDIT_INPUT_FORMAT, 0.3))
      offer_format(
          generator, format,
          bytes_splice(out, text, conversion->begin + 1, conversion->length, bytes_of("")));
  }
}

void edit_format(Generator *generator, const Node *call) {
  FormatCall format;
  if (!format_parse(generator->out, call, &format))
    return;
  mend_mismatch(generator, call);
  if (format.is_scan)
    edit_scan(generator, &format);
}
