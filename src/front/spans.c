// Where a cursor lies in the user's text. A token from a macro's argument lies at that argument; a
// token from its body lies at the whole use.
#include "front/parse.h"

typedef void Locator(CXSourceLocation, CXFile *, unsigned *, unsigned *, unsigned *);

static Span locate(Parse *parse, Locator *locator, CXSourceLocation location) {
  CXFile file = NULL;
  unsigned offset = 0;
  locator(location, &file, NULL, NULL, &offset);
  uint32_t number = unit_file_number(parse, file);
  return number ? (Span){number, offset, offset} : (Span){0};
}

static Span token_from(Parse *parse, Span point) {
  const Lexed *lexed = &parse_file(parse, point.file)->lexed;
  uint32_t index = lexed_at(lexed, point.begin);
  if (index == lexed->count)
    return point;
  // To libclang, a line splice just before a token is part of it.
  Span token = lexed->tokens[index].span;
  return token.begin == point.begin || lexed->text.data[point.begin] == '\\' ? token : point;
}

Span span_of_token(Parse *parse, CXSourceLocation location) {
  return token_from(parse, locate(parse, clang->getFileLocation, location));
}

Span span_of_spelling(Parse *parse, CXSourceLocation location) {
  return token_from(parse, locate(parse, clang->getSpellingLocation, location));
}

Span span_of_range(Parse *parse, CXSourceRange range) {
  Span begin = locate(parse, clang->getFileLocation, clang->getRangeStart(range));
  Span end = locate(parse, clang->getFileLocation, clang->getRangeEnd(range));
  return begin.file == end.file && begin.begin <= end.end ? (Span){begin.file, begin.begin, end.end}
                                                          : (Span){0};
}

Span span_of_name(Parse *parse, CXCursor cursor) {
  return span_of_token(parse, clang->getCursorLocation(cursor));
}

// ---- Macro uses ---------------------------------------------------------------------------------

// For cursors of the preprocessor, whose ends are never inside macros.
static Span plain_extent(Parse *parse, CXCursor cursor) {
  CXSourceRange extent = clang->getCursorExtent(cursor);
  Span span = span_of_token(parse, clang->getRangeStart(extent));
  Span end = locate(parse, clang->getFileLocation, clang->getRangeEnd(extent));
  if (end.file == span.file)
    span.end = MAX(span.end, end.end);
  return span;
}

static Macro read_macro(Parse *parse, CXCursor definition, Span extent) {
  const Lexed *lexed = &parse_file(parse, extent.file)->lexed;
  uint32_t name = lexed_at(lexed, extent.begin);
  Macro macro = {.name = clang_text(parse->out, clang->getCursorSpelling(definition)),
                 .span = token_from(parse, extent),
                 .body = {extent.file, extent.end, extent.end}};
  // clang_Cursor_isMacroFunctionLike forgets a macro that is later undefined.
  macro.has_parameters = lexed->text.data[macro.span.end] == '(';
  uint32_t first = macro.has_parameters ? lexed_find(lexed, name + 2, ")") + 1 : name + 1;
  if (first < lexed->count)
    macro.body.begin = MIN(lexed->tokens[first].span.begin, extent.end);
  return macro;
}

void spans_record_macros(Parse *parse) {
  Cursors cursors = parse->unit->cursors;
  for (uint32_t index = 0; index < cursors.count; index++) {
    CXCursor cursor = cursors.items[index];
    if ((cursor.kind != CXCursor_MacroExpansion && cursor.kind != CXCursor_MacroDefinition) ||
        !locate(parse, clang->getFileLocation, clang->getCursorLocation(cursor)).file)
      continue;
    if (cursor.kind == CXCursor_MacroExpansion) {
      MacroUse use = {.span = plain_extent(parse, cursor)};
      g_array_append_val(parse->uses, use);
    } else {
      Macro macro = read_macro(parse, cursor, plain_extent(parse, cursor));
      g_array_append_val(parse->macros, macro);
    }
  }
}

static int compare_spans(const void *left, const void *right) {
  const Span *first = left;
  const Span *second = right;
  if (first->file != second->file)
    return first->file < second->file ? -1 : 1;
  return (first->begin > second->begin) - (first->begin < second->begin);
}

static MacroUse *use_at(const Parse *parse, uint32_t number) {
  return number ? &g_array_index(parse->uses, MacroUse, number - 1) : NULL;
}

static int compare_macros(const void *left, const void *right) {
  return compare_spans(&((const Macro *)left)->span, &((const Macro *)right)->span);
}

static char *name_at(Parse *parse, Span token) {
  return (char *)bytes_copy(parse->scratch, sources_text(parse->sources, token)).data;
}

// libclang records no use inside another macro's body, so we follow the names in those bodies.
static void mark_used(Parse *parse, GHashTable *definitions, GHashTable *used, Span token) {
  char *name = name_at(parse, token);
  if (!g_hash_table_add(used, name))
    return;
  for (GSList *item = g_hash_table_lookup(definitions, name); item; item = item->next) {
    Span body = ((const Macro *)item->data)->body;
    const Lexed *lexed = &parse_file(parse, body.file)->lexed;
    uint32_t end = lexed_at(lexed, body.end);
    for (uint32_t index = lexed_at(lexed, body.begin); index < end; index++)
      mark_used(parse, definitions, used, lexed->tokens[index].span);
  }
}

static void keep_used_macros(Parse *parse) {
  g_array_sort(parse->macros, compare_macros);
  Macro *macros = (Macro *)parse->macros->data;
  g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t index = 0; index < parse->macros->len; index++) {
    GSList *item = ARENA_NEW(parse->scratch, GSList);
    *item = (GSList){&macros[index], g_hash_table_lookup(definitions, macros[index].name)};
    g_hash_table_insert(definitions, (char *)macros[index].name, item);
  }
  for (uint32_t number = 1; number <= parse->uses->len; number++)
    mark_used(parse, definitions, used, token_from(parse, use_at(parse, number)->span));
  uint32_t kept = 0;
  for (uint32_t index = 0; index < parse->macros->len; index++)
    if (g_hash_table_contains(used, macros[index].name) &&
        (!kept || compare_macros(&macros[kept - 1], &macros[index])))
      macros[kept++] = macros[index];
  g_array_set_size(parse->macros, kept);
}

void spans_order_uses(Parse *parse) {
  keep_used_macros(parse);
  g_array_sort(parse->uses, compare_spans);
  uint32_t kept = 0;
  for (uint32_t number = 1; number <= parse->uses->len; number++) {
    MacroUse use = *use_at(parse, number);
    if (kept && !compare_spans(&use_at(parse, kept)->span, &use.span))
      continue; // a header that was read twice
    use.enclosing = kept;
    while (use.enclosing && !span_contains(use_at(parse, use.enclosing)->span, use.span))
      use.enclosing = use_at(parse, use.enclosing)->enclosing;
    *use_at(parse, ++kept) = use;
  }
  g_array_set_size(parse->uses, kept);
}

const MacroUse *spans_enclosing_use(const Parse *parse, const MacroUse *use) {
  return use_at(parse, use->enclosing);
}

const MacroUse *spans_use_around(const Parse *parse, Span span) {
  uint32_t low = 0;
  uint32_t high = parse->uses->len;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (compare_spans(&use_at(parse, middle + 1)->span, &span) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  const MacroUse *use = use_at(parse, low);
  while (use && !span_contains(use->span, span))
    use = spans_enclosing_use(parse, use);
  return use;
}

// ---- Extents ------------------------------------------------------------------------------------

static bool lies_in_one_argument(Parse *parse, const MacroUse *use, Span span) {
  if (span.begin <= use->span.begin || span.end >= use->span.end || span.begin >= span.end)
    return false;
  Lexed within = parse_file(parse, span.file)->lexed;
  within.count = lexed_at(&within, span.end);
  return lexed_find(&within, lexed_at(&within, span.begin), ",") == within.count;
}

static Span widen_at(Parse *parse, Span span, uint32_t offset) {
  const MacroUse *use = spans_use_around(parse, (Span){span.file, offset, offset + 1});
  for (; use && !lies_in_one_argument(parse, use, span); use = spans_enclosing_use(parse, use)) {
    span.begin = MIN(span.begin, use->span.begin);
    span.end = MAX(span.end, use->span.end);
  }
  return span;
}

Span span_between(Parse *parse, Span begin, Span end) {
  if (!begin.file || begin.file != end.file)
    return (Span){begin.file, begin.begin, begin.begin};
  Span span = widen_at(parse, (Span){begin.file, begin.begin, end.end}, begin.begin);
  span = widen_at(parse, span, end.end - 1);
  span.end = MAX(span.begin, span.end);
  return span;
}

Span span_of(Parse *parse, CXCursor cursor) {
  CXSourceRange extent = clang->getCursorExtent(cursor);
  Span begin = span_of_token(parse, clang->getRangeStart(extent));
  Span end = locate(parse, clang->getFileLocation, clang->getRangeEnd(extent));
  // The end of a macro's body, when the macro is in an argument, is given as the start of its use.
  const MacroUse *use = spans_use_around(parse, (Span){end.file, end.end, end.end + 1});
  if (use && use->span.begin == end.begin) {
    Span spelled = locate(parse, clang->getSpellingLocation, clang->getRangeEnd(extent));
    if (compare_spans(&spelled, &end))
      end = use->span;
  }
  return span_between(parse, begin, end);
}

Span span_with_semicolon(Parse *parse, Span span) {
  const Lexed *lexed = &parse_file(parse, span.file)->lexed;
  uint32_t next = lexed_at(lexed, span.end);
  if (lexed_is(lexed, next, ";"))
    span.end = lexed->tokens[next].span.end;
  return span;
}

// Whether two operands are copies of one argument, and not two parts of one macro within it.
static bool are_copies(const Node *left, const Node *right, bool is_whole_use) {
  return left->span.begin < right->span.end && right->span.begin < left->span.end &&
         left->kind != NODE_ARRAY_LENGTH && (!is_whole_use || node_same(left, right));
}

Span span_around_children(Parse *parse, Span span, Node *const *children, uint32_t count) {
  const MacroUse *use = count ? spans_use_around(parse, span) : NULL;
  if (!use)
    return span;
  bool is_whole_use = span_contains(span, use->span);
  const MacroUse *around = is_whole_use ? spans_enclosing_use(parse, use) : use;
  for (uint32_t index = 0; around && index < count; index++) {
    const Node *child = children[index];
    const Node *previous = index ? children[index - 1] : NULL;
    if (child && (!span_contains(span, child->span) ||
                  (previous && are_copies(previous, child, is_whole_use))))
      return around->span;
  }
  return span;
}
