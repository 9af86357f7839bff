// The stages from sources to program, and what all of them use to fail and to make nodes.
#include "front/parse.h"

#include <string.h>
#include <unistd.h>

Diag *parse_report(Parse *parse, const Diag *diag) {
  parse->failed = true;
  g_array_append_vals(parse->errors, diag, 1);
  return &g_array_index(parse->errors, Diag, parse->errors->len - 1);
}

void *parse_fail(Parse *parse, DiagKind kind, Span span, const char *format, ...) {
  if (parse->failed)
    return NULL;
  Diag diag = {0};
  va_list arguments;
  va_start(arguments, format);
  diag_fail_list(&diag, kind, span, format, arguments);
  va_end(arguments);
  parse_report(parse, &diag);
  return NULL;
}

void *parse_unsupported(Parse *parse, CXCursor cursor, const char *what) {
  return parse_fail(parse, DIAG_UNSUPPORTED, span_of_name(parse, cursor),
                    "darn does not support %s", what);
}

File *parse_file(Parse *parse, uint32_t file) {
  while (parse->files->len <= file) {
    const SourceFile *source = sources_file(parse->sources, parse->files->len);
    File *added = ARENA_NEW(parse->scratch, File);
    added->lexed = lexer_split(parse->scratch, source->text, parse->files->len);
    // With `./`, no name passes for an option, and each is what an #include of it resolves to.
    added->name = arena_printf(parse->scratch, "%s%s", g_path_is_absolute(source->path) ? "" : "./",
                               source->path);
    g_ptr_array_add(parse->files, added);
  }
  return parse->files->pdata[file];
}

bool parse_enter(Parse *parse, CXCursor cursor) {
  if (parse->depth >= parse->options.most_nesting)
    parse_fail(parse, DIAG_NESTING_LIMIT, span_of_name(parse, cursor),
               "the code is nested more than %u levels deep", parse->options.most_nesting);
  parse->depth += !parse->failed;
  return !parse->failed;
}

Node *parse_leave(Parse *parse, Node *node) {
  parse->depth--;
  return parse->failed ? NULL : node;
}

Node *parse_make(Parse *parse, Node model, Node **children, uint32_t count) {
  if (++parse->node_count >= TREE_MOST_NODES)
    parse_fail(parse, DIAG_SOURCE_LIMIT, model.span,
               "the program has more than %d expressions and statements", TREE_MOST_NODES);
  Node *rewritten = parse->failed ? NULL : complex_rewrite(parse, &model, children, count);
  if (rewritten || parse->failed)
    return rewritten;
  if (node_is_expression(&model))
    model.span = span_around_children(parse, model.span, children, count);
  Node *node = tree_make(parse->out, &model, (const Node *const *)children, count);
  // libclang took the function for one that returns int, which is how it was called.
  bool stores = model.kind == NODE_DECLARE || model.kind == NODE_PART;
  for (uint32_t index = 0; (!node || stores) && index < count; index++)
    if (children[index] && children[index]->type == type_of_scalar(SCALAR_NONE))
      return parse_fail(parse, DIAG_COMPILE, children[index]->span,
                        "this uses the result of a function that returns none");
  if (!node)
    parse_fail(parse, DIAG_UNSUPPORTED, model.span,
               "darn does not support this operation on operands of these types");
  return node;
}

static void *copy_pointers(Arena *out, const GPtrArray *array) {
  return arena_copy(out, array->pdata, array->len * sizeof(void *));
}

static void gather_tokens(Parse *parse, Program *program) {
  uint32_t file_count = sources_count(parse->sources);
  for (uint32_t file = 1; file <= file_count; file++)
    program->token_count += parse_file(parse, file)->lexed.count;
  Token *tokens = ARENA_ARRAY(parse->out, Token, program->token_count);
  program->tokens = tokens;
  for (uint32_t file = 1; file <= file_count; file++) {
    const Lexed *lexed = &parse_file(parse, file)->lexed;
    memcpy(tokens, lexed->tokens, lexed->count * sizeof(Token));
    tokens += lexed->count;
  }
}

static Function *add_initializer(Parse *parse) {
  const GPtrArray *declares = parse->static_declares;
  Function *function = ARENA_NEW(parse->out, Function);
  function->name = "";
  function->type = type_function(parse->out, type_of_scalar(SCALAR_NONE), NULL, 0, true, false);
  function->index = parse->functions->len;
  function->body = parse_make(parse, (Node){.kind = NODE_BLOCK, .spelled = SPELLED_NOWHERE},
                              (Node **)declares->pdata, declares->len);
  g_ptr_array_add(parse->functions, function);
  return function;
}

static Program *assemble(Parse *parse) {
  Program *program = ARENA_NEW(parse->out, Program);
  program->arena = parse->out;
  program->sources = parse->sources;
  program->initializer = add_initializer(parse);
  program->function_count = parse->functions->len;
  program->functions = copy_pointers(parse->out, parse->functions);
  program->static_count = parse->statics->len;
  program->statics = copy_pointers(parse->out, parse->statics);
  program->macro_count = parse->macros->len;
  program->macros = arena_copy(parse->out, parse->macros->data, parse->macros->len * sizeof(Macro));
  gather_tokens(parse, program);
  Diag diag = {0};
  if (!parse->failed && !tree_finish(program, &diag))
    parse_report(parse, &diag);
  return parse->failed ? NULL : program;
}

static Program *run_stages(Parse *parse) {
  screen_sources(parse);
  if (parse->failed)
    return NULL;
  for (uint32_t file = 1; file <= sources_count(parse->sources); file++)
    if (sources_file(parse->sources, file)->is_unit)
      unit_parse(parse, file);
  if (parse->failed)
    return NULL;
  spans_order_uses(parse);
  link_units(parse);
  return parse->failed ? NULL : assemble(parse);
}

Program *parse_program(const FrontOptions *options, CXIndex index, const Confinement *confinement,
                       Sources *sources, GArray *errors, GArray *fixits) {
  g_autoptr(Arena) scratch = arena_new();
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
  g_autoptr(GArray) uses = g_array_new(false, false, sizeof(MacroUse));
  g_autoptr(GArray) macros = g_array_new(false, false, sizeof(Macro));
  g_autoptr(GHashTable) external = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  g_autoptr(GPtrArray) statics = g_ptr_array_new();
  g_autoptr(GPtrArray) static_declares = g_ptr_array_new();
  File nowhere = {.lexed.text = bytes_of("")};
  g_ptr_array_add(files, &nowhere);
  Parse parse = {.options = *options,
                 .index = index,
                 .confinement = confinement,
                 .has_own_descriptors = !close_range(~0U, ~0U, CLOSE_RANGE_UNSHARE),
                 .sources = sources,
                 .errors = errors,
                 .fixits = fixits,
                 .scratch = scratch,
                 .out = arena_new(),
                 .files = files,
                 .units = units,
                 .uses = uses,
                 .macros = macros,
                 .external = external,
                 .pending = pending,
                 .functions = functions,
                 .statics = statics,
                 .static_declares = static_declares};
  Program *program = run_stages(&parse);
  if (!program)
    arena_free(parse.out);
  return program;
}
