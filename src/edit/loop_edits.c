// Edits of a counting loop's header as a whole, where no one part could be changed alone.
#include "edit/generator.h"

typedef struct {
  const Node *start; // the counter's first value
  const Node *test;
  const Node *advance;
  bool rises;
  bool is_strict;
} Counting;

int loop_direction(const Node *loop, const Node *counter) {
  const Node *advance = loop->kind == NODE_FOR ? loop->children[2] : NULL;
  if (!advance || (advance->kind != NODE_PREFIX && advance->kind != NODE_POSTFIX) ||
      !node_same(advance->children[0], counter))
    return 0;
  return advance->operation == OPERATOR_ADD ? 1 : -1;
}

static bool read_header(const Node *loop, Counting *counting) {
  const Node *first = loop->children[0];
  const Node *test = loop->children[1];
  if (!first || first->count != 1 || !test || test->kind != NODE_BINARY ||
      test->operation < OPERATOR_LESS || test->operation > OPERATOR_GREATER_EQUAL ||
      !loop_direction(loop, test->children[0]))
    return false;
  first = first->children[0];
  bool declares = first->kind == NODE_DECLARE && first->count && first->children[0];
  *counting = (Counting){declares                     ? first->children[0]
                         : first->kind == NODE_ASSIGN ? first->children[1]
                                                      : NULL,
                         test, loop->children[2], loop_direction(loop, test->children[0]) > 0,
                         test->operation == OPERATOR_LESS || test->operation == OPERATOR_GREATER};
  return counting->start != NULL;
}

static const Node *build_test(Generator *generator, const Counting *counting, bool rises,
                              bool is_strict, const Node *bound) {
  Operator operation = (rises ? OPERATOR_LESS : OPERATOR_GREATER) + !is_strict;
  return build_binary(generator, operation, counting->test->children[0], bound);
}

void edit_loop(Generator *generator, const Node *loop) {
  Counting counting;
  if (loop->kind != NODE_FOR || !read_header(loop, &counting))
    return;
  const Node *bound = counting.test->children[1];
  int inwards = counting.rises ? -1 : 1; // from the bound
  int shift = counting.is_strict ? -inwards : inwards;
  if (wants(generator, EDIT_RANGE, 0))
    OFFER(generator, replacing(counting.start, build_shifted(generator, counting.start, shift)),
          replacing(counting.test,
                    build_test(generator, &counting, counting.rises, !counting.is_strict, bound)));
  if (!wants(generator, EDIT_RANGE, 0.7))
    return;
  const Node *last =
      counting.is_strict ? build_shifted(generator, bound, inwards) : build_copy(generator, bound);
  const Node *advance = build_operator(generator, counting.advance->kind,
                                       counting.rises ? OPERATOR_SUBTRACT : OPERATOR_ADD,
                                       counting.advance->children[0], NULL);
  OFFER(generator, replacing(counting.start, last),
        replacing(counting.test, build_test(generator, &counting, !counting.rises, false,
                                            build_copy(generator, counting.start))),
        replacing(counting.advance, advance));
}
