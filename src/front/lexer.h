// Preprocessing tokens (C17 6.4), for text that libclang has not seen or must not see. Others get
// it through front.h.
#ifndef DARN_FRONT_LEXER_H
#define DARN_FRONT_LEXER_H

#include "tree/tree.h"

typedef struct {
  Bytes text;
  const Token *tokens;
  uint32_t count;
} Lexed;

// C's keywords, each between spaces.
extern const char lexer_keywords[];

// Any bytes will do. The spans name `file`.
Lexed lexer_split(Arena *out, Bytes text, uint32_t file);
// Empty past either end.
Bytes lexed_text(const Lexed *lexed, uint32_t index);
bool lexed_is(const Lexed *lexed, uint32_t index, const char *text);
// Whether `#` and then `name` start at `index`.
bool lexed_is_directive(const Lexed *lexed, uint32_t index, const char *name);
// 1 for an opening bracket of any kind, -1 for a closing one, else 0.
int lexed_bracket(const Lexed *lexed, uint32_t index);
// The first token from `index` on that is `text` outside brackets, or closes an earlier bracket.
uint32_t lexed_find(const Lexed *lexed, uint32_t index, const char *text);
// The first token that starts at or after `offset`.
uint32_t lexed_at(const Lexed *lexed, uint32_t offset);

#endif
