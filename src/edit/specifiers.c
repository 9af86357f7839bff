// Finding where arithmetic types are written, and what each one is the type of. The tree does not
// keep that, so it is read from the tokens.
#include "edit/generator.h"

static bool is_type_keyword(const Program *program, uint32_t token) {
  static const char *const keywords[] = {"int",   "long",   "short",    "char",
                                         "float", "double", "unsigned", "signed"};
  if (token >= program->token_count || program->tokens[token].kind != TOKEN_KEYWORD)
    return false;
  for (size_t index = 0; index < G_N_ELEMENTS(keywords); index++)
    if (token_is(program, token, keywords[index]))
      return true;
  return false;
}

static const Function *function_named(Arena *out, const Program *program, uint32_t token) {
  return token_is(program, token + 1, "(")
             ? tree_find_function(program, bytes_copy(out, token_text(program, token)).data)
             : NULL;
}

// Sets the function and position if the token is in a list of parameters. Returns the token of that
// function's name.
static uint32_t find_heading(Arena *out, const Program *program, uint32_t token,
                             Specifier *specifier) {
  uint32_t position = 1;
  for (int depth = 0;
       token-- > 1 && !token_is(program, token, ";") && !token_is(program, token, "{");) {
    depth += token_nesting(program, token);
    position += !depth && token_is(program, token, ",");
    if (depth > 0) {
      specifier->function = function_named(out, program, token - 1);
      specifier->position = position;
      return token - 1;
    }
  }
  return 0;
}

// The token after the next comma of this declaration, or 0.
static uint32_t next_declarator(const Program *program, uint32_t token) {
  for (int depth = 0; token < program->token_count && !token_is(program, token, ";"); token++) {
    if ((depth += token_nesting(program, token)) < 0)
      break;
    if (!depth && token_is(program, token, ","))
      return token + 1;
  }
  return 0;
}

static bool same_place(Span left, Span right) {
  return span_contains(left, right) && span_contains(right, left);
}

static bool defines(Variable *const *variables, uint32_t count, Span name) {
  for (uint32_t index = 0; index < count; index++)
    if (same_place(variables[index]->span, name))
      return true;
  return false;
}

static bool is_variable(const Program *program, Span name) {
  for (uint32_t index = 0; index < program->function_count; index++)
    if (defines(program->functions[index]->variables, program->functions[index]->variable_count,
                name))
      return true;
  return defines(program->statics, program->static_count, name);
}

// The tree keeps only the type that `sizeof` measures, and not whose it was.
static bool is_measured(const Program *program, Bytes name) {
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    for (uint32_t token = node->kind == NODE_SIZEOF ? tree_token_at(program, node->span)
                                                    : program->token_count;
         token < program->token_count && span_contains(node->span, program->tokens[token].span);
         token++)
      if (bytes_equal(token_text(program, token), name))
        return true;
  }
  return false;
}

static const Node *cast_at(const Program *program, Span parenthesis) {
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    if (node->kind == NODE_CAST && node->spelled == SPELLED_PLAINLY &&
        node->span.file == parenthesis.file && node->span.begin == parenthesis.begin)
      return node;
  }
  return NULL;
}

// `token` is the first after the keywords.
static void read_declarators(Arena *out, const Program *program, uint32_t token,
                             Specifier *specifier, GArray *places) {
  for (; token; token = specifier->function ? 0 : next_declarator(program, token)) {
    while (token_is(program, token, "*") || token_is(program, token, "const"))
      token++;
    if (token >= program->token_count || program->tokens[token].kind != TOKEN_IDENTIFIER) {
      specifier->is_in_tree = false;
      return;
    }
    Span name = program->tokens[token].span;
    const Function *function = function_named(out, program, token);
    g_array_append_val(places, name);
    if (function && places->len == 1 && !specifier->function) {
      specifier->function = function;
      specifier->position = 0;
      specifier->is_prototype = !same_place(function->span, name);
    } else {
      specifier->is_in_tree &=
          is_variable(program, name) && !is_measured(program, token_text(program, token));
    }
  }
}

// Moves past the keywords.
static Specifier read_specifier(Arena *out, const Program *program, uint32_t *token) {
  uint32_t first = *token;
  Specifier specifier = {
      .keywords = program->tokens[first].span, .scalar = SCALAR_I32, .is_in_tree = true};
  for (; is_type_keyword(program, *token); ++*token) {
    specifier.keywords.end = program->tokens[*token].span.end;
    specifier.scalar = token_is(program, *token, "float")    ? SCALAR_F32
                       : token_is(program, *token, "double") ? SCALAR_F64
                       : token_is(program, *token, "char")   ? SCALAR_I8
                       : token_is(program, *token, "short")  ? SCALAR_I16
                       : token_is(program, *token, "long")   ? SCALAR_I64
                                                             : specifier.scalar;
  }
  if (specifier.scalar == SCALAR_I32 && token_is(program, first, "unsigned"))
    specifier.scalar = SCALAR_U32;
  g_autoptr(GArray) places = g_array_new(false, false, sizeof(Span));
  const Node *cast = first && token_is(program, first - 1, "(")
                         ? cast_at(program, program->tokens[first - 1].span)
                         : NULL;
  if (cast) {
    g_array_append_val(places, cast->span);
  } else {
    uint32_t name = find_heading(out, program, first, &specifier);
    specifier.is_prototype =
        specifier.function && !same_place(specifier.function->span, program->tokens[name].span);
    read_declarators(out, program, *token, &specifier, places);
  }
  specifier.count = places->len;
  specifier.places = arena_copy(out, places->data, places->len * sizeof(Span));
  return specifier;
}

void find_specifiers(Arena *out, const Program *program, GArray *specifiers) {
  for (uint32_t token = 0; token < program->token_count; token++) {
    if (!is_type_keyword(program, token))
      continue;
    Specifier specifier = read_specifier(out, program, &token);
    if (!specifier.function || !g_str_equal(specifier.function->name, "main"))
      g_array_append_val(specifiers, specifier);
  }
}
