// Edits derived from the first place where the output differs from what was expected. The machine
// says which bytes of which literal printed each piece, so the expected text can be written back
// into the source. Later differences are for later edits.
#include "edit/generator.h"

#include <math.h>
#include <string.h>

enum { LONGEST_TEXT = 200, MOST_ENDS = 16 };

// ---- The same change in other literals ----------------------------------------------------------

static bool is_word_byte(char byte) {
  return g_ascii_isalnum(byte) || byte & 0x80;
}

// `old` with the change that turned `before` into `after`, if it has the part that changed.
static Bytes change_alike(Arena *out, Bytes old, Bytes before, Bytes after) {
  size_t head = common_head(before, after);
  size_t tail = common_tail(before, after, head);
  Bytes from = bytes_slice(before, head, before.size - tail);
  Bytes to = bytes_slice(after, head, after.size - tail);
  if (!from.size && !tail && (!to.size || !g_str_has_suffix(old.data, to.data)))
    return bytes_splice(out, old, old.size, old.size, to);
  if (!from.size && !head)
    return bytes_splice(out, old, 0, 0, to);
  // Widen it to whole words, and an insertion to the bytes beside it.
  bool is_insertion = !from.size;
  while (head && (is_insertion ||
                  (is_word_byte(before.data[head - 1]) && is_word_byte(before.data[head])))) {
    head--;
    is_insertion = false;
  }
  while (tail && (!from.size || (is_word_byte(before.data[before.size - tail]) &&
                                 is_word_byte(before.data[before.size - tail - 1])))) {
    tail--;
    from.size++;
  }
  g_autoptr(GString) text = g_string_new_len(old.data, (gssize)old.size);
  g_string_replace(text, bytes_copy(out, bytes_slice(before, head, before.size - tail)).data,
                   bytes_copy(out, bytes_slice(after, head, after.size - tail)).data, 0);
  return bytes_copy(out, (Bytes){text->str, text->len});
}

typedef enum { IN_SAME_TEXT, IN_SAME_ROLE, IN_ALL, REACH_COUNT } Reach;

// Two prints play the same role when each is the last of its branch, in the same loop.
static bool has_same_role(const Generator *generator, const Node *literal, const Node *other) {
  const Node *statement = statement_of(generator, other);
  const Node *next = neighbour_of(generator, statement, 1);
  return loop_of(generator, literal) == loop_of(generator, other) &&
         chain_of(generator, other)->kind != NODE_BLOCK && !(next && is_print(next));
}

static bool is_printed_literal(const Generator *generator, const Node *node) {
  if (node->kind != NODE_STRING || node->spelled != SPELLED_PLAINLY ||
      node->type->target->size != 1)
    return false;
  const Node *user = parent_of(generator, node);
  return is_print(user->kind == NODE_CONDITIONAL ? parent_of(generator, user) : user);
}

// Branches that no test reaches usually share the mistake, so the wider edit is the likelier.
static void offer_literal(Generator *generator, const Node *literal, Bytes text) {
  const Program *program = generator->program;
  Bytes before = string_text(literal);
  Change own = replacing(literal, build_string(generator, text));
  offer(generator, &own, 1);
  guint last_count = 1;
  for (Reach reach = 0; reach < REACH_COUNT; reach++) {
    g_autoptr(GArray) changes = g_array_append_vals(g_array_new(false, false, sizeof own), &own, 1);
    for (NodeId id = 1; id < program->node_count; id++) {
      const Node *other = program->nodes[id];
      if (other == literal || !is_printed_literal(generator, other))
        continue;
      Bytes old = string_text(other);
      if (!bytes_equal(old, before) &&
          (reach == IN_SAME_TEXT ||
           (reach == IN_SAME_ROLE && !has_same_role(generator, literal, other))))
        continue;
      Bytes changed =
          bytes_equal(old, before) ? text : change_alike(generator->out, old, before, text);
      Change change = replacing(other, build_string(generator, changed));
      if (!bytes_equal(changed, old))
        g_array_append_val(changes, change);
    }
    if (changes->len > last_count)
      offer_together(generator, changes, reach == IN_ALL ? -0.15 : -0.2 - 0.1 * reach);
    last_count = changes->len;
  }
}

// ---- Text ---------------------------------------------------------------------------------------

// Digits in new text are most likely a test's answer, which a patch must not spell out.
static double text_cost(Bytes text) {
  double cost = 0.15 * log1p((double)text.size);
  for (size_t at = 0; at < text.size; at++) {
    cost += g_ascii_isdigit(text.data[at]) ? 5 : 0;
    cost += text.data[at] == '\n' && at + 1 < text.size && at ? 2 : 0;
    if (!text.data[at])
      return INFINITY;
  }
  return cost;
}

static Bytes rest_expected(const Evidence *evidence) {
  size_t begin = evidence->expected_offset;
  return bytes_slice(evidence->expected, begin, MIN(evidence->expected.size, begin + LONGEST_TEXT));
}

static size_t span_of(Bytes text, bool (*test)(char)) {
  size_t size = 0;
  while (size < text.size && test(text.data[size]))
    size++;
  return size;
}

static bool is_space(char byte) {
  return g_ascii_isspace(byte);
}

static bool is_in_line(char byte) {
  return byte != '\n';
}

static bool is_wording(char byte) {
  return !g_ascii_isdigit(byte) && byte != '\n' && byte != '-';
}

static uint32_t add_end(size_t *ends, uint32_t count, size_t end) {
  for (uint32_t index = 0; index < count; index++)
    if (ends[index] == end)
      return count;
  ends[count] = end;
  return count + 1;
}

// Where new text might end in `wanted`, if `following` is to be printed after it.
static uint32_t find_ends(Bytes wanted, Bytes following, size_t *ends) {
  size_t line = span_of(wanted, is_in_line);
  uint32_t count = 0;
  following.size = MIN(following.size, 2);
  for (size_t at = 0; following.size && at + following.size <= wanted.size && count < 4; at++)
    if (!memcmp(wanted.data + at, following.data, following.size))
      count = add_end(ends, count, at);
  count = add_end(ends, count, 0);
  count = add_end(ends, count, MIN(wanted.size, 1));
  count = add_end(ends, count, span_of(wanted, is_space));
  count = add_end(ends, count, span_of(wanted, is_word_byte));
  count = add_end(ends, count, span_of(wanted, is_wording));
  count = add_end(ends, count, line);
  count = add_end(ends, count, MIN(line + 1, wanted.size));
  return add_end(ends, count, wanted.size);
}

uint32_t missing_texts(const Evidence *evidence, Bytes *texts, float *costs) {
  Bytes wanted = evidence->differs ? rest_expected(evidence) : bytes_of("");
  size_t line = span_of(wanted, is_in_line);
  size_t first = span_of(wanted, is_word_byte) ? 0 : 1;
  const size_t sizes[MOST_MISSING] = {first, span_of(wanted, is_space), line + 1, line};
  uint32_t count = 0;
  for (size_t index = 0; index < MOST_MISSING; index++) {
    size_t size = MIN(sizes[index], wanted.size);
    if (!size || (count && texts[count - 1].size == size) || (count && texts[0].size == size))
      continue;
    texts[count] = bytes_slice(wanted, 0, size);
    costs[count] =
        (float)(text_cost(texts[count]) + (is_space(wanted.data[0]) && size <= 2 ? 0 : 2));
    count++;
  }
  return count;
}

static bool is_format(Generator *generator, const Output *piece) {
  FormatCall format;
  return piece->is_conversion ||
         (format_parse(generator->out, piece->call, &format) && format.literal == piece->literal);
}

static void splice_literal(Generator *generator, const Output *piece, size_t begin, size_t end,
                           Bytes text, double cost) {
  if (!piece->literal || (begin == end && !text.size))
    return;
  Bytes old = string_text(piece->literal);
  end = MIN(end, old.size);
  // To change a word altogether is to change what is said, which is seldom a slip of the pen.
  size_t distance = bytes_distance(bytes_slice(old, begin, end), text);
  cost += text.size && end > begin &&
                  g_ascii_strncasecmp(old.data + begin, text.data, MIN(text.size, end - begin))
              ? 0.5 * log1p((double)distance)
              : 0;
  if (!wants(generator, EDIT_OUTPUT_TEXT, cost + text_cost(text)))
    return;
  g_autoptr(GString) spelled = g_string_new_len(text.data, (gssize)text.size);
  if (is_format(generator, piece))
    g_string_replace(spelled, "%", "%%", 0);
  Bytes changed =
      bytes_splice(generator->out, old, begin, end, (Bytes){spelled->str, spelled->len});
  if (!bytes_equal(changed, old))
    offer_literal(generator, piece->literal, changed);
}

static size_t start_of(const Evidence *evidence, const Output *piece) {
  return (size_t)(piece->bytes.data - evidence->output.data);
}

static Bytes output_from(const Evidence *evidence, size_t offset) {
  return bytes_slice(evidence->output, MIN(offset, evidence->output.size), evidence->output.size);
}

// Rewrites a literal's own text from the difference on, keeping none or some of its end.
static void rewrite_text(Generator *generator, const Output *piece) {
  const Evidence *evidence = generator->evidence;
  size_t start = start_of(evidence, piece);
  size_t matched = evidence->output_offset - start;
  Bytes wanted = rest_expected(evidence);
  size_t size = piece->bytes.size;
  bool ends_line = size > matched && piece->bytes.data[size - 1] == '\n';
  const size_t kept[] = {0, ends_line, size - MIN(size, matched + 1), size - matched};
  for (size_t index = 0; index < G_N_ELEMENTS(kept); index++) {
    size_t ends[MOST_ENDS];
    if (index && (!kept[index] || kept[index] == kept[index - 1]))
      continue;
    uint32_t count = find_ends(wanted, output_from(evidence, start + size - kept[index]), ends);
    for (uint32_t each = 0; each < count; each++)
      splice_literal(generator, piece, piece->literal_begin + matched,
                     piece->literal_end - kept[index], bytes_slice(wanted, 0, ends[each]),
                     index == 1 ? -0.05 : 0.02 * each);
  }
}

static void add_text(Generator *generator, const Output *piece, size_t at, size_t from) {
  const Evidence *evidence = generator->evidence;
  size_t matched = MIN(evidence->output_offset - from, evidence->expected_offset);
  Bytes wanted = rest_expected(evidence);
  wanted = (Bytes){wanted.data - matched, wanted.size + matched};
  size_t ends[MOST_ENDS];
  uint32_t count = find_ends(wanted, output_from(evidence, from), ends);
  for (uint32_t index = 0; index < count; index++)
    splice_literal(generator, piece, at, at, bytes_slice(wanted, 0, ends[index]), 0.02 * index);
}

// ---- Conversions --------------------------------------------------------------------------------

static void offer_conversion(Generator *generator, const Output *piece, const char *spelling,
                             double cost) {
  Arena *out = generator->out;
  Bytes old = string_text(piece->literal);
  Bytes own = bytes_slice(old, piece->literal_begin, piece->literal_end);
  if (bytes_is(own, spelling) || !wants(generator, EDIT_OUTPUT_FORMAT, cost))
    return;
  Bytes one = bytes_splice(out, old, piece->literal_begin, piece->literal_end, bytes_of(spelling));
  offer_literal(generator, piece->literal, one);
  g_autoptr(GString) all = g_string_new_len(old.data, (gssize)old.size);
  if (g_string_replace(all, bytes_copy(out, own).data, spelling, 0) > 1) {
    generator->cost -= 0.3F;
    offer_literal(generator, piece->literal, (Bytes){all->str, all->len});
  }
}

static bool is_numeral(char byte) {
  return g_ascii_isdigit(byte) || byte == '.' || byte == '-';
}

static bool is_blank(char byte) {
  return byte == ' ';
}

// Takes the width, the padding and the precision from the number that was expected there.
static void reformat(Generator *generator, const Output *piece, const Conversion *conversion,
                     Bytes format) {
  const Evidence *evidence = generator->evidence;
  Arena *out = generator->out;
  size_t matched =
      MIN(evidence->output_offset - start_of(evidence, piece), evidence->expected_offset);
  Bytes wanted =
      bytes_slice(evidence->expected, evidence->expected_offset - matched, evidence->expected.size);
  size_t padding = span_of(wanted, is_blank);
  Bytes number = bytes_slice(wanted, padding, wanted.size);
  number.size = span_of(number, is_numeral);
  const char *point = memchr(number.data, '.', number.size);
  int decimals = point ? (int)(number.data + number.size - point - 1) : 0;
  const char *tail = bytes_copy(out, bytes_slice(format, conversion->length, conversion->end)).data;
  bool is_floating = strchr("fFeEgG", conversion->letter);
  const char *core =
      is_floating ? arena_printf(out, ".%d%.*sf", decimals, (int)strlen(tail) - 1, tail) : tail;
  if (is_floating && decimals == 6)
    core = strchr(core, '6') + 1;
  offer_conversion(generator, piece, arena_printf(out, "%%%s", core), 0);
  if (padding)
    offer_conversion(generator, piece, arena_printf(out, "%%%zu%s", padding + number.size, core),
                     1);
  if (number.size > 1 && number.data[0] == '0')
    offer_conversion(generator, piece, arena_printf(out, "%%0%zu%s", number.size, core), 0);
  if (is_floating)
    offer_conversion(generator, piece, "%g", 2);
  else if (conversion->letter != 's' && !tail[1])
    offer_conversion(generator, piece, conversion->letter == 'd' ? "%c" : "%d", 1.5);
}

// Drops a conversion with its argument, and the text before or after it.
static void drop_conversion(Generator *generator, const FormatCall *format, uint32_t index) {
  const Conversion *conversion = &format->conversions[index];
  const Node *call = format->call;
  const Node **children = ARENA_ARRAY(generator->out, const Node *, call->count);
  size_t begin = index ? conversion[-1].end : 0;
  size_t end = index + 1 < format->count ? conversion[1].begin : format->text.size;
  for (int side = 0; conversion->argument && side < 2 && wants(generator, EDIT_DELETE_PRINT, 2);
       side++) {
    Bytes text = bytes_splice(generator->out, format->text, side ? conversion->begin : begin,
                              side ? end : conversion->end, bytes_of(""));
    uint32_t count = 0;
    for (uint32_t each = 0; each < call->count; each++)
      if (call->children[each] != conversion->argument)
        children[count++] = call->children[each] == format->literal ? build_string(generator, text)
                                                                    : call->children[each];
    OFFER(generator, replacing(call, build(generator, KIND(CALL), children, count)));
  }
}

static void edit_conversion(Generator *generator, const Output *piece) {
  FormatCall format;
  if (!format_parse(generator->out, piece->call, &format) || format.literal != piece->literal)
    return;
  for (uint32_t index = 0; index < format.count; index++) {
    if (format.conversions[index].begin == piece->literal_begin) {
      reformat(generator, piece, &format.conversions[index], format.text);
      drop_conversion(generator, &format, index);
    }
  }
}

// ---- Whole calls --------------------------------------------------------------------------------

bool prints_only_text(const Node *statement) {
  if (statement->kind != NODE_EVALUATE || !is_print(statement))
    return false;
  const Node *call = statement->children[0];
  for (uint32_t index = 1; index < call->count; index++)
    if (call->children[index]->kind != NODE_STRING)
      return false;
  return true;
}

// A prompt: fixed text printed just before a read.
static bool is_prompt(const Generator *generator, const Node *statement) {
  const Node *next = prints_only_text(statement) ? neighbour_of(generator, statement, 1) : NULL;
  return next && reads_input(generator, next);
}

static void delete_print(Generator *generator, const Node *call) {
  const Node *statement = parent_of(generator, call);
  if (statement->kind != NODE_EVALUATE ||
      !wants(generator, EDIT_DELETE_PRINT, prints_only_text(statement) ? -0.7 : 0.3))
    return;
  Change own = deleting(statement);
  offer(generator, &own, 1);
  const Node *last = call->children[call->count - 1];
  if (node_callee(last) && node_callee(last)->body) // which may print for itself
    OFFER(generator, replacing(call, last));
  g_autoptr(GArray) changes = g_array_append_vals(g_array_new(false, false, sizeof own), &own, 1);
  for (NodeId id = 1; id < generator->program->node_count; id++) {
    Change change = deleting(generator->program->nodes[id]);
    if (change.target != statement &&
        (node_same(change.target, statement) || is_prompt(generator, change.target)))
      g_array_append_val(changes, change);
  }
  offer_together(generator, changes, -0.2);
}

// putchar's constant, and the line that puts ends.
static void edit_without_literal(Generator *generator, const Output *piece) {
  const Node *call = piece->call;
  const Function *callee = node_callee(call);
  Bytes wanted = rest_expected(generator->evidence);
  if (!callee || call->count < 2)
    return;
  if (call->children[1]->kind == NODE_INTEGER && wanted.size &&
      wants(generator, EDIT_OUTPUT_TEXT, 1 + text_cost(bytes_slice(wanted, 0, 1))))
    OFFER(generator, replacing(call->children[1], build_character(generator, wanted.data[0])));
  if (g_str_equal(callee->name, "puts") && call->spelled == SPELLED_PLAINLY &&
      wants(generator, EDIT_OUTPUT_TEXT, 0.7))
    OFFER(generator, writing(call->children[0]->span, "printf"),
          writing((Span){call->span.file, call->children[1]->outer.begin,
                         call->children[1]->outer.begin},
                  call->children[1]->kind == NODE_STRING ? "" : "\"%s\", "));
}

static void edit_piece(Generator *generator, const Output *piece) {
  const Evidence *evidence = generator->evidence;
  size_t start = start_of(evidence, piece);
  size_t end = start + piece->bytes.size;
  bool holds_difference = evidence->output_offset < end;
  if (holds_difference) {
    delete_print(generator, piece->call);
    edit_separator(generator, piece);
    if (!piece->literal)
      edit_without_literal(generator, piece);
  }
  if (!piece->literal)
    return;
  if (piece->is_conversion) {
    edit_conversion(generator, piece);
    if (holds_difference)
      add_text(generator, piece, piece->literal_begin, start);
    else
      add_text(generator, piece, piece->literal_end, end);
  } else if (piece->literal_end - piece->literal_begin == piece->bytes.size) {
    rewrite_text(generator, piece);
  }
}

void edit_output(Generator *generator) {
  const Evidence *evidence = generator->evidence;
  for (uint32_t index = 0; evidence->differs && index < evidence->piece_count; index++) {
    const Output *piece = &evidence->pieces[index];
    size_t start = start_of(evidence, piece);
    size_t end = start + piece->bytes.size;
    generator->site = piece->call;
    generator->site_cost = 0;
    if (piece->call->kind != NODE_CALL ||
        !isfinite(generator->request->site_costs[piece->call->id]))
      continue;
    if (start <= evidence->output_offset && evidence->output_offset <= end)
      edit_piece(generator, piece);
    else if (end < evidence->output_offset &&
             end + 4 > evidence->output_offset) // it matched by luck
      delete_print(generator, piece->call);
  }
}
