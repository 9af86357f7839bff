// Beginners' misreadings of C, each mended wherever the program has it, since whoever holds one
// holds it throughout.
#include "edit/generator.h"

#include <string.h>

// The first token of the name, call, element or parentheses that end at `last`.
static uint32_t operand_start(const Program *program, uint32_t last) {
  uint32_t token = last;
  for (int depth = 0; token; token--) {
    depth += token_nesting(program, token);
    bool goes_on =
        token_is(program, token, "[") || token_is(program, token, ".") ||
        token_is(program, token, "->") || token_is(program, token - 1, ".") ||
        token_is(program, token - 1, "->") ||
        (token_is(program, token, "(") && program->tokens[token - 1].kind == TOKEN_IDENTIFIER);
    if (!depth && !goes_on)
      break;
  }
  return token;
}

// `x^2` for a square. The tree is no help, since `^` binds more loosely than a sum.
static void write_squares(Generator *generator, GArray *changes) {
  const Program *program = generator->program;
  for (uint32_t token = 2; token + 1 < program->token_count; token++) {
    if (!token_is(program, token, "^") || !token_is(program, token + 1, "2"))
      continue;
    uint32_t first = operand_start(program, token - 1);
    Span base = program->tokens[first].span;
    base.end = program->tokens[token - 1].span.end;
    Span whole = {base.file, base.begin, program->tokens[token + 1].span.end};
    if (!first || base.file != program->tokens[token + 1].span.file ||
        (changes->len &&
         span_contains(whole, g_array_index(changes, Change, changes->len - 1).span)))
      continue;
    Bytes text = sources_text(program->sources, base);
    const char *gap = spell_gap(program);
    bool is_divisor = token_is(program, first - 1, "/") || token_is(program, first - 1, "%");
    Change change = writing(whole, arena_printf(generator->out, "%s%.*s%s*%s%.*s%s",
                                                is_divisor ? "(" : "", BYTES_ARGUMENTS(text), gap,
                                                gap, BYTES_ARGUMENTS(text), is_divisor ? ")" : ""));
    g_array_append_val(changes, change);
  }
}

// `sum =+ x` for `sum += x`.
static void turn_assignments(Generator *generator, GArray *changes) {
  const Program *program = generator->program;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    uint32_t token = node->kind == NODE_ASSIGN && !node->operation && node->token.file
                         ? tree_token_at(program, node->token)
                         : 0;
    if (!token || !token_is(program, token + 1, "+"))
      continue;
    Change change = writing(
        (Span){node->token.file, node->token.begin, program->tokens[token + 1].span.end}, "+=");
    g_array_append_val(changes, change);
  }
}

// A value, where the function takes a pointer to one.
static void take_addresses(Generator *generator, GArray *changes) {
  const Program *program = generator->program;
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *call = program->nodes[id];
    const Type *type = node_callee(call) ? node_callee(call)->type : NULL;
    for (uint32_t index = 0; type && index < type->count && index + 1 < call->count; index++) {
      const Node *argument = generator->site = call->children[index + 1];
      const Type *wanted = type->parameters[index];
      if (wanted->kind != TYPE_POINTER || !type_same(wanted->target, argument->type) ||
          !node_is_lvalue(argument))
        continue;
      Change change = replacing(argument, BUILD(generator, KIND(ADDRESS), argument));
      g_array_append_val(changes, change);
    }
  }
}

static bool hides_global(const Program *program, const Variable *variable) {
  for (uint32_t index = 0; index < program->static_count; index++) {
    const Variable *global = program->statics[index];
    if (!global->function && g_str_equal(global->name, variable->name) &&
        type_same(global->type, variable->type))
      return true;
  }
  return false;
}

// With its line, if it has that to itself.
static Span with_own_line(const Program *program, Span span) {
  const char *text = sources_file(program->sources, span.file)->text.data;
  Span line =
      sources_line(program->sources, span.file, sources_position(program->sources, span).line);
  uint32_t end = span.end + (uint32_t)strspn(text + span.end, " \t\r");
  bool is_alone = line.begin + strspn(text + line.begin, " \t") == span.begin && text[end] == '\n';
  return is_alone ? (Span){span.file, line.begin, end + 1} : span;
}

// `main` declares again what the other functions share, and so sets only its own.
static void uncover_globals(Generator *generator, GArray *changes) {
  const Program *program = generator->program;
  const Function *entry = tree_find_function(program, "main");
  for (uint32_t index = 0; entry && index < entry->body->count; index++) {
    const Node *declaration = entry->body->children[index];
    if (declaration->kind != NODE_DECLARATION || declaration->spelled != SPELLED_PLAINLY)
      continue;
    uint32_t hiding = 0; // only those at the start, whose commas follow them
    for (; hiding < declaration->count; hiding++) {
      const Node *declare = declaration->children[hiding];
      if (declare->kind != NODE_DECLARE || (declare->count && declare->children[0]) ||
          declare->variable->type->kind != TYPE_ARITHMETIC ||
          !hides_global(program, declare->variable))
        break;
    }
    Change change = writing(with_own_line(program, declaration->span), "");
    if (hiding && hiding < declaration->count) {
      uint32_t last = tree_token_at(program, declaration->children[hiding - 1]->variable->span);
      change.span.begin = declaration->children[0]->variable->span.begin;
      change.span.end = program->tokens[last + 1].span.end;
      change.span.end +=
          sources_file(program->sources, change.span.file)->text.data[change.span.end] == ' ';
    }
    if (hiding)
      g_array_append_val(changes, change);
  }
}

void edit_slips(Generator *generator) {
  static const struct {
    void (*find)(Generator *generator, GArray *changes);
    EditKind kind;
    double cost;
  } slips[] = {{write_squares, EDIT_OPERATOR, -2.5},
               {turn_assignments, EDIT_OPERATOR, -2.5},
               {take_addresses, EDIT_TYPE, -2},
               {uncover_globals, EDIT_VARIABLE, -1.3}};
  generator->needs_parse = false; // they are too rare to be kept waiting
  generator->site_cost = 0;
  for (size_t index = 0; index < G_N_ELEMENTS(slips); index++) {
    if (!wants(generator, slips[index].kind, slips[index].cost))
      continue;
    g_autoptr(GArray) changes = g_array_new(false, false, sizeof(Change));
    slips[index].find(generator, changes);
    generator->site = generator->program->initializer->body;
    if (changes->len)
      offer(generator, (const Change *)changes->data, changes->len);
  }
}
