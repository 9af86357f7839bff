// Writing new nodes in the author's manner. Private to edit.
#ifndef DARN_EDIT_SPELL_H
#define DARN_EDIT_SPELL_H

#include "edit/generator.h"

typedef struct {
  Arena *out;
  const Program *program;
  const char *gap; // around operators
  bool failed;
  GArray *replacements;
} Speller;

void spell_replace(Speller *speller, Span span, const char *text);
// In parentheses if it binds less tightly than `least`.
const char *spell_expression(Speller *speller, const Node *node, int least);
void spell_expression_change(Speller *speller, const Node *target, const Node *node);

#endif
