#include "front/lexer.h"

#include <string.h>

const char lexer_keywords[] =
    " auto break case char const continue default do double else enum extern float for goto if"
    " inline int long register restrict return short signed sizeof static struct switch typedef"
    " union unsigned void volatile while _Alignas _Alignof _Atomic _Bool _Complex _Generic"
    " _Imaginary _Noreturn _Static_assert _Thread_local asm typeof ";

// Longest first.
static const char *const punctuators[] = {
    "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "+=",  "-=",  "*=",  "/=", "%=", "&=", "|=", "^=", "##", "<:", ":>", "<%", "%>", "%:",
};

typedef struct {
  Bytes text;
  size_t at;  // never at a line splice
  size_t end; // just past the last byte taken
} Scanner;

// A backslash joins two lines even when blanks follow it, as in gcc.
static void skip_splices(Scanner *scanner) {
  const char *data = scanner->text.data;
  size_t size = scanner->text.size;
  while (scanner->at < size && data[scanner->at] == '\\') {
    size_t at = scanner->at + 1;
    while (at < size && (data[at] == ' ' || data[at] == '\t'))
      at++;
    if (at == size || (data[at] != '\n' && data[at] != '\r'))
      return;
    scanner->at = at + 1 + (data[at] == '\r' && at + 1 < size && data[at + 1] == '\n');
  }
}

static bool is_done(const Scanner *scanner) {
  return scanner->at >= scanner->text.size;
}

static char peek(const Scanner *scanner) {
  return is_done(scanner) ? (char)0 : scanner->text.data[scanner->at];
}

static char take(Scanner *scanner) {
  char byte = peek(scanner);
  if (!is_done(scanner))
    scanner->end = ++scanner->at;
  skip_splices(scanner);
  return byte;
}

static bool accept(Scanner *scanner, const char *text) {
  if (peek(scanner) != text[0])
    return false;
  Scanner ahead = *scanner;
  for (; *text; text++)
    if (take(&ahead) != *text)
      return false;
  *scanner = ahead;
  return true;
}

static bool at_line_end(const Scanner *scanner) {
  return is_done(scanner) || peek(scanner) == '\n' || peek(scanner) == '\r';
}

static void skip_blanks(Scanner *scanner) {
  while (!is_done(scanner)) {
    if ((unsigned char)peek(scanner) <= ' ') {
      take(scanner);
    } else if (accept(scanner, "//")) {
      while (!at_line_end(scanner))
        take(scanner);
    } else if (accept(scanner, "/*")) {
      while (!is_done(scanner) && !accept(scanner, "*/"))
        take(scanner);
    } else {
      return;
    }
  }
}

static bool is_word_byte(char byte) {
  return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (byte & 0x80);
}

static bool is_quote(char byte) {
  return byte == '"' || byte == '\'';
}

static TokenKind scan_quoted(Scanner *scanner) {
  char quote = take(scanner);
  while (!at_line_end(scanner)) {
    char byte = take(scanner);
    if (byte == quote)
      break;
    if (byte == '\\')
      take(scanner);
  }
  return TOKEN_LITERAL;
}

static TokenKind scan_number(Scanner *scanner) {
  while (is_word_byte(peek(scanner)) || peek(scanner) == '.') {
    char letter = g_ascii_tolower(take(scanner));
    if ((letter == 'e' || letter == 'p') && (peek(scanner) == '+' || peek(scanner) == '-'))
      take(scanner);
  }
  return TOKEN_LITERAL;
}

static TokenKind scan_word(Scanner *scanner) {
  char word[20] = " ";
  size_t size = 1;
  while (is_word_byte(peek(scanner))) {
    char byte = take(scanner);
    if (size < sizeof word - 2)
      word[size++] = byte;
  }
  word[size] = ' ';
  if (is_quote(peek(scanner)) && strstr(" L u U u8 ", word))
    return scan_quoted(scanner);
  return strstr(lexer_keywords, word) ? TOKEN_KEYWORD : TOKEN_IDENTIFIER;
}

static TokenKind scan_token(Scanner *scanner) {
  Scanner ahead = *scanner;
  char first = take(&ahead);
  if (g_ascii_isdigit(first) || (first == '.' && g_ascii_isdigit(peek(&ahead))))
    return scan_number(scanner);
  if (is_word_byte(first))
    return scan_word(scanner);
  if (is_quote(first))
    return scan_quoted(scanner);
  for (size_t index = 0; index < G_N_ELEMENTS(punctuators); index++)
    if (accept(scanner, punctuators[index]))
      return TOKEN_PUNCTUATION;
  take(scanner);
  return TOKEN_PUNCTUATION;
}

Lexed lexer_split(Arena *out, Bytes text, uint32_t file) {
  g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
  Scanner scanner = {.text = text};
  accept(&scanner, BYTE_ORDER_MARK);
  skip_splices(&scanner);
  for (skip_blanks(&scanner); !is_done(&scanner); skip_blanks(&scanner)) {
    uint32_t begin = (uint32_t)scanner.at;
    TokenKind kind = scan_token(&scanner);
    Token token = {kind, {file, begin, (uint32_t)scanner.end}};
    g_array_append_val(tokens, token);
  }
  return (Lexed){text, arena_copy(out, tokens->data, tokens->len * sizeof(Token)), tokens->len};
}

Bytes lexed_text(const Lexed *lexed, uint32_t index) {
  if (index >= lexed->count)
    return bytes_of("");
  Span span = lexed->tokens[index].span;
  return bytes_slice(lexed->text, span.begin, span.end);
}

bool lexed_is(const Lexed *lexed, uint32_t index, const char *text) {
  return bytes_is(lexed_text(lexed, index), text);
}

bool lexed_is_directive(const Lexed *lexed, uint32_t index, const char *name) {
  return lexed_is(lexed, index, "#") && lexed_is(lexed, index + 1, name);
}

int lexed_bracket(const Lexed *lexed, uint32_t index) {
  switch (lexed_text(lexed, index).data[0]) {
  case '(':
  case '[':
  case '{':
    return 1;
  case ')':
  case ']':
  case '}':
    return -1;
  default:
    return 0;
  }
}

uint32_t lexed_find(const Lexed *lexed, uint32_t index, const char *text) {
  for (int depth = 0; index < lexed->count; index++) {
    if (!depth && lexed_is(lexed, index, text))
      break;
    depth += lexed_bracket(lexed, index);
    if (depth < 0)
      break;
  }
  return index;
}

uint32_t lexed_at(const Lexed *lexed, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = lexed->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (lexed->tokens[middle].span.begin < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
