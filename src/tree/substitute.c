// Overlays: copy the path from a function's body down to each target, and type it again.
#include "tree/tree.h"

typedef struct {
  Arena *out;
  const Substitution *substitutions;
  uint32_t count;
} Rewriting;

static const Node *rewrite(const Rewriting *rewriting, const Node *node) {
  bool holds_target = false;
  for (uint32_t index = 0; index < rewriting->count; index++) {
    const Substitution *substitution = &rewriting->substitutions[index];
    if (substitution->target == node)
      return substitution->replacement;
    holds_target |= node_contains(node, substitution->target->id);
  }
  if (!holds_target)
    return node;
  const Node **children = ARENA_ARRAY(rewriting->out, const Node *, node->count);
  for (uint32_t index = 0; index < node->count; index++) {
    if (!node->children[index])
      continue;
    children[index] = rewrite(rewriting, node->children[index]);
    if (!children[index])
      return NULL;
  }
  return tree_make(rewriting->out, node, children, node->count);
}

const Node *tree_substitute(Arena *out, const Function *function, const Substitution *substitutions,
                            uint32_t count) {
  return rewrite(&(Rewriting){out, substitutions, count}, function->body);
}
