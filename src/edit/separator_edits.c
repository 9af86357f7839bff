// A separator that is printed after every item where it belongs between them, or before every one.
#include "edit/generator.h"

#include <string.h>

typedef struct {
  const Node *statement;
  const Node *literal; // NULL where the statement prints only the separator
  Bytes rest;          // the literal without it
  Bytes separator;
  bool is_after;
} Split;

static void separate_if(Generator *generator, const Node *condition, const void *context) {
  const Split *split = context;
  if (!split->literal) {
    OFFER(generator,
          replacing(split->statement, build_if(generator, condition, split->statement, NULL)));
    return;
  }
  const Node *print =
      build_if(generator, condition, build_print(generator, split->separator), NULL);
  OFFER(generator, replacing(split->literal, build_string(generator, split->rest)),
        inserting(split->statement, split->is_after, print));
}

// The test that the loop will go round again: its condition, one step on.
static const Node *not_last(Generator *generator, const Node *test) {
  if (!test || test->kind != NODE_BINARY || test->operation < OPERATOR_LESS ||
      test->operation > OPERATOR_GREATER_EQUAL)
    return NULL;
  const Node *counter = test->children[0];
  const Node *bound = test->children[1];
  bool rises = test->operation <= OPERATOR_LESS_EQUAL;
  if (test->operation == OPERATOR_LESS_EQUAL || test->operation == OPERATOR_GREATER_EQUAL)
    return build_binary(generator, rises ? OPERATOR_LESS : OPERATOR_GREATER, counter, bound);
  return build_binary(generator, test->operation, counter,
                      build_shifted(generator, bound, rises ? -1 : 1));
}

static const Node *not_first(Generator *generator, const Node *loop) {
  const Node *start = loop->kind == NODE_FOR && loop->children[0] && loop->children[0]->count
                          ? loop->children[0]->children[0]
                          : NULL;
  if (start && start->kind == NODE_ASSIGN)
    return build_binary(generator, OPERATOR_NOT_EQUAL, start->children[0], start->children[1]);
  if (start && start->kind == NODE_DECLARE && start->count)
    return build_binary(generator, OPERATOR_NOT_EQUAL, build_variable(generator, start->variable),
                        start->children[0]);
  return NULL;
}

static void offer_split(Generator *generator, const Split *split) {
  const Node *loop = loop_of(generator, split->statement);
  bool ends_item = split->is_after || !split->literal;
  if (loop && ends_item && wants(generator, EDIT_SEPARATOR, -1))
    separate_if(generator, not_last(generator, node_condition(loop)), split);
  if (loop && !split->is_after && wants(generator, EDIT_SEPARATOR, -1))
    separate_if(generator, not_first(generator, loop), split);
  each_condition(generator, EDIT_SEPARATOR, 0.5, loop ? node_condition(loop) : NULL, separate_if,
                 split);
}

void edit_separator(Generator *generator, const Output *piece) {
  static const char separators[] = " \t\n,;+";
  const Evidence *evidence = generator->evidence;
  const Node *statement = parent_of(generator, piece->call);
  Bytes separator =
      bytes_slice(evidence->output, evidence->output_offset, evidence->output_offset + 1);
  if (statement->kind != NODE_EVALUATE || piece->is_conversion ||
      !strchr(separators, separator.data[0]))
    return;
  generator->site = statement;
  Bytes text = piece->literal ? string_text(piece->literal) : separator;
  size_t head = piece->literal ? strspn(text.data, separators) : 1;
  size_t tail = text.size;
  while (tail && strchr(separators, text.data[tail - 1]))
    tail--;
  if (head == text.size)
    offer_split(generator, &(Split){.statement = statement});
  if (head < text.size && tail < text.size)
    offer_split(generator, &(Split){statement, piece->literal, bytes_slice(text, 0, tail),
                                    bytes_slice(text, tail, text.size), true});
  if (head && head < text.size)
    offer_split(generator, &(Split){statement, piece->literal, bytes_slice(text, head, text.size),
                                    bytes_slice(text, 0, head), false});
  generator->site = piece->call;
}
