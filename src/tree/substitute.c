// Overlays: copy the path from a function's body down to each target, and type it again.
#include "tree/tree.h"

typedef struct {
  Arena *out;
  const Substitution *substitutions;
  uint32_t count;
} Rewriting;

// A replacement may wrap its own target, which may hold other targets. `within` is that target.
static const Node *rewrite(const Rewriting *rewriting, const Node *node, const Node *within) {
  bool holds_target = false;
  for (uint32_t index = 0; index < rewriting->count; index++) {
    const Node *target = rewriting->substitutions[index].target;
    if (within && (target == within || !node_contains(within, target->id)))
      continue;
    if (target == node)
      return rewrite(rewriting, rewriting->substitutions[index].replacement, target);
    holds_target |= node_contains(node, target->id);
  }
  if (!holds_target)
    return node;
  const Node **children = ARENA_ARRAY(rewriting->out, const Node *, node->count);
  for (uint32_t index = 0; index < node->count; index++) {
    if (!node->children[index])
      continue;
    children[index] = rewrite(rewriting, node->children[index], within);
    if (!children[index])
      return NULL;
  }
  return tree_make(rewriting->out, node, children, node->count);
}

const Node *tree_substitute(Arena *out, const Function *function, const Substitution *substitutions,
                            uint32_t count) {
  return rewrite(&(Rewriting){out, substitutions, count}, function->body, NULL);
}
