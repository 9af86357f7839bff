// Edits as text: statements, with the author's indentation and line endings.
#include "edit/spell.h"

#include <string.h>

static Span line_of(const Speller *speller, uint32_t file, uint32_t offset) {
  const Sources *sources = speller->program->sources;
  return sources_line(sources, file, sources_position(sources, (Span){file, offset, offset}).line);
}

static const char *source_of(const Speller *speller, const Node *node) {
  return sources_file(speller->program->sources, node->span.file)->text.data;
}

static const char *indentation_of(const Speller *speller, const Node *node) {
  const char *line =
      source_of(speller, node) + line_of(speller, node->span.file, node->span.begin).begin;
  return bytes_copy(speller->out, (Bytes){line, strspn(line, " \t")}).data;
}

static const char *ending_of(const Speller *speller, const Node *node) {
  const char *source = source_of(speller, node);
  const char *first = strchr(source, '\n');
  uint32_t end = line_of(speller, node->span.file, node->span.begin).end;
  return source[end] == '\r' || (!source[end] && first && first > source && first[-1] == '\r')
             ? "\r\n"
             : "\n";
}

static bool starts_line(const Speller *speller, const Node *node) {
  return line_of(speller, node->span.file, node->span.begin).begin +
             strlen(indentation_of(speller, node)) ==
         node->span.begin;
}

// Whether only a comment, if anything, follows it on its line.
static bool ends_line(const Speller *speller, const Node *node) {
  const Program *program = speller->program;
  Span after = {node->span.file, node->span.end, node->span.end};
  Span line = line_of(speller, after.file, after.begin);
  uint32_t next = tree_token_at(program, after);
  const char *rest =
      bytes_copy(speller->out,
                 sources_text(program->sources, (Span){after.file, after.begin, line.end}))
          .data;
  return (next == program->token_count || !span_contains(line, program->tokens[next].span)) &&
         (!strstr(rest, "/*") || strstr(rest, "*/"));
}

// One level of indentation, as the function's first statement has it.
static const char *unit_of(const Speller *speller, const Node *node) {
  const Node *body = tree_function_of(speller->program, node->id)->body;
  const char *unit = body->count ? indentation_of(speller, body->children[0]) : "";
  return unit[0] ? unit : "  ";
}

// The statement as it should read where lines start with `indentation`.
static const char *spell_statement(Speller *speller, const Node *node, const char *indentation) {
  Arena *out = speller->out;
  if (node->spelled != SPELLED_NOWHERE) {
    Bytes own = sources_text(speller->program->sources, node->span);
    g_autoptr(GString) text = g_string_new_len(own.data, (gssize)own.size);
    g_string_replace(text, arena_printf(out, "\n%s", indentation_of(speller, node)),
                     arena_printf(out, "\n%s", indentation), 0);
    return arena_string(out, text->str);
  }
  speller->failed |= speller->program->nodes[node->id] == node;
  const char *first = node->count && node->children[0] && node->kind != NODE_BLOCK
                          ? spell_expression(speller, node->children[0], 0)
                          : "";
  const char *text = "{";
  switch (node->kind) {
  case NODE_EVALUATE:
    return arena_printf(out, "%s;", first);
  case NODE_RETURN:
    return arena_printf(out, "return%s%s;", first[0] ? " " : "", first);
  case NODE_BREAK:
    return "break;";
  case NODE_CONTINUE:
    return "continue;";
  case NODE_IF:
    return arena_printf(out, "if%s(%s) %s", speller->gap, first,
                        spell_statement(speller, node->children[1], indentation));
  case NODE_BLOCK:
    for (uint32_t index = 0; index < node->count; index++)
      text = arena_printf(out, "%s %s", text,
                          spell_statement(speller, node->children[index], indentation));
    return arena_printf(out, "%s }", text);
  default:
    speller->failed = true;
    return "";
  }
}

static void insert_at(Speller *speller, const Node *node, uint32_t offset, const char *text) {
  spell_replace(speller, (Span){node->span.file, offset, offset}, text);
}

// What to put between the statement and a new one beside it.
static const char *break_beside(const Speller *speller, const Node *node, const char *indentation) {
  return starts_line(speller, node)
             ? arena_printf(speller->out, "%s%s", ending_of(speller, node), indentation)
             : " ";
}

static uint32_t end_of(const Speller *speller, const Node *node) {
  bool has_lines = starts_line(speller, node) && ends_line(speller, node);
  return has_lines ? line_of(speller, node->span.file, node->span.end).end : node->span.end;
}

// How much deeper than a `case` its statement is.
static const char *depth_under_label(const Speller *speller, const Node *label) {
  if ((label->kind != NODE_CASE && label->kind != NODE_DEFAULT) || !starts_line(speller, label))
    return "";
  const char *outer = indentation_of(speller, label);
  const char *inner = indentation_of(speller, label->children[0]);
  return g_str_has_prefix(inner, outer) ? inner + strlen(outer) : "";
}

static void spell_insertion(Speller *speller, const Change *change) {
  const Node *target = change->target;
  const Node *parent = tree_parent(speller->program, target);
  const char *indentation = indentation_of(speller, target);
  const char *text = spell_statement(speller, change->node, indentation);
  const char *between = break_beside(speller, target, indentation);
  bool needs_braces = parent->kind == NODE_IF || node_is_loop(parent);
  if (needs_braces) {
    const Token *before =
        &speller->program->tokens[tree_token_at(speller->program, target->span) - 1];
    insert_at(speller, target, before->span.end, " {");
  }
  if (change->kind == CHANGE_INSERT_BEFORE)
    insert_at(
        speller, target, target->span.begin,
        arena_printf(speller->out, "%s%s%s", depth_under_label(speller, target), text, between));
  else
    insert_at(speller, target, end_of(speller, target),
              arena_printf(speller->out, "%s%s", between, text));
  if (needs_braces)
    insert_at(speller, target, end_of(speller, target),
              arena_printf(speller->out, "%s}",
                           break_beside(speller, target, indentation_of(speller, parent))));
}

// A comment on the statement's line stays.
static void spell_deletion(Speller *speller, const Node *target) {
  const Program *program = speller->program;
  const Node *parent = tree_parent(program, target);
  const char *source = source_of(speller, target);
  Span span = target->span;
  if (parent->kind == NODE_IF && parent->children[2] == target &&
      tree_parent(program, parent)->kind == NODE_BLOCK) {
    span.begin = program->tokens[tree_token_at(program, span) - 1].span.begin;
  } else if (parent->kind != NODE_BLOCK) {
    spell_replace(speller, span, "{}");
    return;
  }
  uint32_t line_start = line_of(speller, span.file, span.begin).begin;
  uint32_t after = span.end + (uint32_t)strspn(source + span.end, " \t");
  bool is_first = line_start + strspn(source + line_start, " \t") == span.begin;
  bool is_last = after == line_of(speller, span.file, span.end).end;
  if (is_first && is_last)
    span = (Span){span.file, line_start,
                  after + (uint32_t)(source[after] == '\r') + (source[after] != '\0')};
  else if (!is_last)
    span.end = after;
  while (is_last && !is_first && (source[span.begin - 1] == ' ' || source[span.begin - 1] == '\t'))
    span.begin--;
  spell_replace(speller, span, "");
}

static bool precedes_else(const Program *program, const Node *node) {
  uint32_t next = tree_token_at(program, (Span){node->span.file, node->span.end, node->span.end});
  return next < program->token_count &&
         bytes_is(sources_text(program->sources, program->tokens[next].span), "else");
}

static void spell_statement_change(Speller *speller, const Node *target, const Node *node) {
  Arena *out = speller->out;
  const char *indentation = indentation_of(speller, target);
  const char *deeper = arena_printf(out, "%s%s", indentation, unit_of(speller, target));
  bool is_made_if = node->kind == NODE_IF && node->spelled == SPELLED_NOWHERE;
  if (is_made_if && !node->children[2] && precedes_else(speller->program, target)) {
    // Without braces the new `if` would take that `else`.
    spell_replace(speller, target->span,
                  arena_printf(out, "{ %s }", spell_statement(speller, node, indentation)));
  } else if (is_made_if && node->children[2] == target) {
    insert_at(speller, target, target->span.begin,
              arena_printf(out, "if%s(%s)%s%s%selse ", speller->gap,
                           spell_expression(speller, node->children[0], 0),
                           break_beside(speller, target, deeper),
                           spell_statement(speller, node->children[1], deeper),
                           break_beside(speller, target, indentation)));
  } else if (is_made_if && node->children[2]) {
    bool is_braced = target->children[1]->kind == NODE_BLOCK;
    const char *otherwise = spell_statement(speller, node->children[2], deeper);
    bool has_lines = ends_line(speller, target);
    insert_at(speller, target,
              has_lines ? line_of(speller, target->span.file, target->span.end).end
                        : target->span.end,
              has_lines ? arena_printf(out, "%s%selse%s%s%s", ending_of(speller, target),
                                       indentation, ending_of(speller, target), deeper, otherwise)
                        : arena_printf(out, is_braced ? " else { %s }" : " else %s", otherwise));
  } else if (is_made_if && node->children[1] == target) {
    insert_at(speller, target, target->span.begin,
              arena_printf(out, "if%s(%s)%s", speller->gap,
                           spell_expression(speller, node->children[0], 0),
                           break_beside(speller, target, deeper)));
    const char *indented = spell_statement(speller, target, deeper);
    if (strchr(indented, '\n'))
      spell_replace(speller, target->span, indented);
  } else {
    spell_replace(speller, target->span, spell_statement(speller, node, indentation));
  }
}

static void spell_change(Speller *speller, const Change *change) {
  switch (change->kind) {
  case CHANGE_REPLACE:
    if (node_is_expression(change->target))
      spell_expression_change(speller, change->target, change->node);
    else
      spell_statement_change(speller, change->target, change->node);
    break;
  case CHANGE_INSERT_BEFORE:
  case CHANGE_INSERT_AFTER:
    spell_insertion(speller, change);
    break;
  case CHANGE_DELETE:
    spell_deletion(speller, change->target);
    break;
  case CHANGE_TEXT:
    spell_replace(speller, change->span, change->text);
    break;
  case CHANGE_OVERLAY:
    break;
  }
}

// A comment that ends a moved statement's line goes with it, if it gets a line of its own.
static bool spell_move(Speller *speller, const Change *removal, const Change *insertion) {
  const Node *own = removal->target;
  if (tree_parent(speller->program, own)->kind != NODE_BLOCK || !starts_line(speller, own) ||
      !ends_line(speller, own) || !starts_line(speller, insertion->target) ||
      !ends_line(speller, insertion->target))
    return false;
  Node *whole = arena_copy(speller->out, own, sizeof *own);
  whole->span.end = end_of(speller, own);
  while (g_ascii_isspace(source_of(speller, own)[whole->span.end - 1]))
    whole->span.end--;
  spell_deletion(speller, whole);
  spell_insertion(speller,
                  &(Change){.kind = insertion->kind, .target = insertion->target, .node = whole});
  return true;
}

static int in_text_order(const void *left, const void *right) {
  Span first = ((const Replacement *)left)->span;
  Span second = ((const Replacement *)right)->span;
  if (first.file != second.file)
    return first.file < second.file ? -1 : 1;
  if (first.begin != second.begin)
    return first.begin < second.begin ? -1 : 1;
  return (first.end > second.end) - (first.end < second.end);
}

bool edit_spell(Arena *out, const Program *program, const Edit *edit, Patch *patch) {
  g_autoptr(GArray) replacements = g_array_new(false, false, sizeof(Replacement));
  Speller speller = {out, program, spell_gap(program), false, replacements};
  bool is_spelled =
      edit->kind == EDIT_MOVE && spell_move(&speller, &edit->changes[0], &edit->changes[1]);
  for (uint32_t index = 0; !is_spelled && index < edit->count; index++)
    spell_change(&speller, &edit->changes[index]);
  g_array_sort(replacements, in_text_order); // stable
  Replacement *sorted =
      arena_copy(out, replacements->data, replacements->len * sizeof(Replacement));
  for (guint index = 0; index < replacements->len; index++) {
    sorted[index].text = bytes_copy(out, sorted[index].text);
    speller.failed |= index && sorted[index - 1].span.file == sorted[index].span.file &&
                      sorted[index - 1].span.end > sorted[index].span.begin;
  }
  *patch = (Patch){replacements->len, sorted};
  return !speller.failed;
}
