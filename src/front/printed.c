// libclang's cursors do not say which parts a `for` has or which arm a _Generic selects. Its
// printer does, with macros expanded, so we print the current definition and pair those keywords
// with their cursors in order.
#include "front/parse.h"

#include <string.h>

typedef struct {
  Parse *parse;
  uint32_t next_loop;
  uint32_t next_selection;
} Pairing;

static enum CXChildVisitResult pair(CXCursor cursor, CXCursor parent, CXClientData data) {
  (void)parent;
  Pairing *pairing = data;
  Definition *definition = &pairing->parse->definition;
  bool is_loop = cursor.kind == CXCursor_ForStmt;
  if ((is_loop || cursor.kind == CXCursor_GenericSelectionExpr) &&
      !g_hash_table_contains(definition->printed_tokens, cursor_place(cursor))) {
    uint32_t *next = is_loop ? &pairing->next_loop : &pairing->next_selection;
    while (*next < definition->printed.count &&
           !lexed_is(&definition->printed, *next, is_loop ? "for" : "_Generic"))
      ++*next;
    *next += 2;
    g_hash_table_insert(definition->printed_tokens, cursor_place(cursor), GUINT_TO_POINTER(*next));
  }
  return CXChildVisit_Recurse;
}

// The first printed token inside the cursor's parentheses.
static uint32_t printed_token(Parse *parse, CXCursor cursor) {
  Definition *definition = &parse->definition;
  if (!definition->printed.count) {
    const char *text =
        clang_text(parse->scratch, clang->getCursorPrettyPrinted(definition->cursor, NULL));
    definition->printed = lexer_split(parse->scratch, bytes_of(text), 0);
    clang->visitChildren(definition->cursor, pair, &(Pairing){.parse = parse});
  }
  return GPOINTER_TO_UINT(g_hash_table_lookup(definition->printed_tokens, cursor_place(cursor)));
}

void printed_for_parts(Parse *parse, CXCursor loop, bool present[3]) {
  uint32_t index = printed_token(parse, loop);
  for (int part = 0; part < 3; part++) {
    uint32_t end = lexed_find(&parse->definition.printed, index, ";");
    present[part] = end > index;
    index = end + 1;
  }
}

typedef struct {
  Parse *parse;
  Bytes name;
  const char *meaning;
} TypedefSearch;

static enum CXChildVisitResult find_typedef(CXCursor cursor, CXCursor parent, CXClientData data) {
  TypedefSearch *search = data;
  Arena *scratch = search->parse->scratch;
  if (cursor.kind == CXCursor_TypedefDecl &&
      bytes_is(search->name, clang_text(scratch, clang->getCursorSpelling(cursor)))) {
    CXType type = clang->getCanonicalType(clang->getTypedefDeclUnderlyingType(cursor));
    search->meaning = clang_text(scratch, clang->getTypeSpelling(type));
  }
  bool looks_inside = parent.kind != CXCursor_TranslationUnit ||
                      clang->equalCursors(cursor, search->parse->definition.cursor);
  return looks_inside ? CXChildVisit_Recurse : CXChildVisit_Continue;
}

// The tokens run together, with typedef names replaced by what they stand for.
static char *normal_spelling(Parse *parse, const Lexed *lexed, uint32_t begin, uint32_t end) {
  GString *text = g_string_new(NULL);
  for (uint32_t index = begin; index < end; index++) {
    TypedefSearch search = {parse, lexed_text(lexed, index), NULL};
    bool is_tag = lexed_is(lexed, index - 1, "struct") || lexed_is(lexed, index - 1, "union") ||
                  lexed_is(lexed, index - 1, "enum");
    if (lexed->tokens[index].kind == TOKEN_IDENTIFIER && !is_tag)
      clang->visitChildren(clang->getTranslationUnitCursor(parse->unit->handle), find_typedef,
                           &search);
    Bytes word = search.meaning ? bytes_of(search.meaning) : search.name;
    g_string_append_len(text, word.data, (gssize)word.size);
  }
  g_string_replace(text, " ", "", 0);
  return g_string_free(text, false);
}

static bool names_type(Parse *parse, const char *name, CXType type) {
  const char *spelling = clang_text(parse->scratch, clang->getTypeSpelling(type));
  Lexed lexed = lexer_split(parse->scratch, bytes_of(spelling), 0);
  g_autofree char *normal = normal_spelling(parse, &lexed, 0, lexed.count);
  if (!strcmp(name, normal))
    return true;
  // An enumeration is compatible with the integer type that holds it (C17 6.7.2.2).
  return type.kind == CXType_Enum &&
         names_type(parse, name, clang->getEnumDeclIntegerType(clang->getTypeDeclaration(type)));
}

CXCursor printed_generic_choice(Parse *parse, CXCursor selection) {
  Cursors operands = cursor_operands(parse->scratch, selection);
  CXType control = clang_bare_type(clang->getCursorType(operands.items[0]));
  CXType result = clang->getCursorType(selection);
  uint32_t comma = printed_token(parse, selection);
  const Lexed *printed = &parse->definition.printed;
  uint32_t fallback = 0;
  uint32_t candidates = 0;
  uint32_t candidate = 0;
  bool is_unsure = false;
  for (uint32_t arm = 1; arm < operands.count; arm++) {
    comma = lexed_find(printed, comma, ",") + 1;
    if (!clang->equalTypes(result, clang->getCursorType(operands.items[arm])))
      continue;
    g_autofree char *name = normal_spelling(parse, printed, comma, lexed_find(printed, comma, ":"));
    if (names_type(parse, name, control))
      return operands.items[arm];
    is_unsure |= strstr(name, "typeof") != NULL;
    if (!strcmp(name, "default"))
      fallback = arm;
    candidate = arm;
    candidates++;
  }
  if ((!fallback || is_unsure) && candidates != 1)
    parse_unsupported(parse, selection, "the way that this _Generic names its types");
  return operands.items[fallback ? fallback : candidate];
}
