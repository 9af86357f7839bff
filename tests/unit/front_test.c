// Edits rest on the front end's spans, so these check them to the byte.
#include "front/front.h"

#include <setjmp.h>

#include <cmocka.h>
#include <string.h>

typedef struct {
  Front *front;
  Sources *sources;
  Program *program;
  Diag error; // the first
} Parsed;

static void parsed_clear(Parsed *parsed) {
  tree_free(parsed->program);
  sources_free(parsed->sources);
  front_free(parsed->front);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parsed, parsed_clear)

// `header`, which may be NULL, is given as "shared.h".
static Parsed parse_with(const FrontOptions *options, Bytes text, const char *header) {
  Parsed parsed = {.front = front_new(options), .sources = sources_new()};
  sources_add(parsed.sources, "absent/program.c", text, true);
  if (header)
    sources_add(parsed.sources, "absent/shared.h", bytes_of(header), false);
  g_autoptr(GArray) errors = g_array_new(false, false, sizeof(Diag));
  parsed.program = front_parse(parsed.front, parsed.sources, errors);
  assert_true(!parsed.program == (errors->len > 0));
  if (errors->len)
    parsed.error = g_array_index(errors, Diag, 0);
  return parsed;
}

static const FrontOptions defaults = {0};

static Parsed parse(const char *text) {
  Parsed parsed = parse_with(&defaults, bytes_of(text), NULL);
  assert_string_equal(parsed.error.message, "");
  return parsed;
}

static void assert_text(const Parsed *parsed, Span span, const char *expected) {
  Bytes text = sources_text(parsed->sources, span);
  g_autofree char *actual = g_strndup(text.data, text.size);
  assert_string_equal(actual, expected);
}

// Lists each node of one kind in preorder: how it is spelled, its text, and its token after an @.
static void assert_nodes(const char *text, NodeKind kind, const char *expected) {
  static const char *const spellings[] = {"plain", "macro", "argument", "nowhere"};
  g_auto(Parsed) parsed = parse(text);
  g_autoptr(GString) list = g_string_new(NULL);
  for (NodeId id = 1; id < parsed.program->initializer->body->id; id++) {
    const Node *node = parsed.program->nodes[id];
    if (node->kind != kind)
      continue;
    Bytes outer = sources_text(parsed.sources, node->outer);
    Bytes token = sources_text(parsed.sources, node->token);
    g_string_append_printf(list, "%s%s %.*s%s%.*s", list->len ? " | " : "",
                           spellings[node->spelled], BYTES_ARGUMENTS(outer), token.size ? " @" : "",
                           BYTES_ARGUMENTS(token));
  }
  assert_string_equal(list->str, expected);
}

static void plain_text(void **state) {
  (void)state;
  const char *text = "\xEF\xBB\xBF// caf\xE9\r\nint f(int a) {\r\n  int *p = &a, (*q)[2];\r\n"
                     "  if (a) a <<\\\r\n= ((a) /* + */ -\r\n 1) ; else return a++;\r\n}";
  assert_nodes(text, NODE_BINARY, "plain ((a) /* + */ -\r\n 1) @-");
  assert_nodes(text, NODE_POSTFIX, "plain a++ @++");
  assert_nodes(text, NODE_DECLARE, "plain *p = &a | plain (*q)[2]");
  assert_nodes(text, NODE_EVALUATE, "plain a <<\\\r\n= ((a) /* + */ -\r\n 1) ;");
  assert_nodes(text, NODE_RETURN, "plain return a++;");
  assert_nodes("struct s { int a; } *p; int f() { return (p) -> a; }", NODE_MEMBER,
               "plain (p) -> a @a");
}

static void macros_without_parameters(void **state) {
  (void)state;
  const char *text = "#define N 10\n#define SUM 1 + 2\n#define LOW (-5)\n"
                     "int f() { return N * SUM, (N) - LOW; }";
  assert_nodes(text, NODE_INTEGER, "macro N | nowhere SUM | nowhere SUM | macro (N) | nowhere LOW");
  assert_nodes(text, NODE_UNARY, "macro LOW");
  assert_nodes(text, NODE_BINARY,
               "plain N * SUM, (N) - LOW @, | plain N * SUM | nowhere N * SUM | "
               "plain (N) - LOW @-");
  assert_nodes("#define EVER while (1)\nvoid f() { EVER; }", NODE_INTEGER, "nowhere EVER");
  assert_nodes("#define HOUR 60;\nvoid f(int a) { a = a / HOUR; }", NODE_BINARY,
               "plain a / HOUR @/");
}

static void macro_arguments(void **state) {
  (void)state;
  assert_nodes("#include <assert.h>\n#define N 3\nvoid f(int a) { assert(a + 1 < N); }",
               NODE_BINARY, "argument a + 1 < N @< | argument a + 1 @+");
  assert_nodes("#define SQUARE(x) x * x\nint f(int a) { return SQUARE(a) - 1; }", NODE_BINARY,
               "plain SQUARE(a) - 1 @- | macro SQUARE(a)");
  const char *loop = "#define EACH(i, n) for (i = 0; i < n; i++)\n"
                     "void f(int a, int b) { EACH(a, b - 1) b--; }";
  assert_nodes(loop, NODE_FOR, "plain EACH(a, b - 1) b--;");
  assert_nodes(loop, NODE_BINARY, "nowhere EACH(a, b - 1) | argument b - 1 @-");
  assert_nodes("#define TWO g(); g()\nvoid g(); void f() { TWO; }", NODE_CALL,
               "nowhere TWO | nowhere TWO");
}

static void tokens_and_macros(void **state) {
  (void)state;
  g_auto(Parsed) parsed = parse_with(
      &defaults, bytes_of("#include \"shared.h\"\nchar *s = SAME(u8\"a\\\"\") + SIZE; // no"),
      "#define BASE 1e+1 /* ten */\r\n#define UNUSED 2\r\n"
      "#define SIZE (int)BASE\r\n#define SAME(x) x");
  const Program *program = parsed.program;
  assert_non_null(program);
  assert_int_equal(program->macro_count, 3);
  assert_text(&parsed, program->macros[0].span, "BASE");
  assert_text(&parsed, program->macros[0].body, "1e+1");
  assert_text(&parsed, program->macros[1].body, "(int)BASE");
  assert_text(&parsed, program->macros[2].body, "x");
  assert_false(program->macros[1].has_parameters);
  assert_true(program->macros[2].has_parameters);
  assert_int_equal(tree_token_at(program, (Span){.file = 2}), 14);
  assert_int_equal(program->tokens[3].kind, TOKEN_KEYWORD);
  assert_text(&parsed, program->tokens[9].span, "u8\"a\\\"\"");
  assert_text(&parsed, program->tokens[17].span, "1e+1");
}

static bool can_be_wrapped(const Program *program, const Node *node) {
  bool is_value = node->kind < NODE_ARRAY_LENGTH && node->kind != NODE_FUNCTION;
  bool is_exact = node->spelled == SPELLED_PLAINLY || node->spelled == SPELLED_AS_MACRO;
  return is_value && is_exact && node->span.file == 1 && tree_parent(program, node);
}

static GString *wrap_expressions(const Program *program) {
  Bytes text = sources_file(program->sources, 1)->text;
  g_autofree int *opened = g_new0(int, text.size + 1);
  g_autofree int *closed = g_new0(int, text.size + 1);
  for (NodeId id = 1; id < program->node_count; id++) {
    const Node *node = program->nodes[id];
    opened[node->span.begin] += can_be_wrapped(program, node);
    closed[node->span.end] += can_be_wrapped(program, node);
  }
  GString *wrapped = g_string_new(NULL);
  for (size_t at = 0; at < text.size; at++) {
    while (closed[at]--)
      g_string_append_c(wrapped, ')');
    while (opened[at]--)
      g_string_append_c(wrapped, '(');
    g_string_append_c(wrapped, text.data[at]);
  }
  return wrapped;
}

// Parentheses around the text of every expression that claims its text must change nothing.
static void spans_hold_whole_expressions(void **state) {
  (void)state;
  static const char *const names[] = {"macros",          "control",      "records",  "initializers",
                                      "variable_arrays", "windows_text", "complex",  "variadic",
                                      "extensions",      "old_style",    "literals", "latin1"};
  const FrontOptions options = {.definitions = (const char *[]){"SCALE=3", NULL}};
  for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = arena_printf(arena, DARN_ROOT "/tests/agree/language/%s.c", names[index]);
    Bytes text;
    assert_true(file_read(arena, path, FRONT_DEFAULT_SOURCE_SIZE, &text, &(Diag){0}));
    g_auto(Parsed) before = parse_with(&options, text, NULL);
    assert_non_null(before.program);
    g_autoptr(GString) wrapped = wrap_expressions(before.program);
    assert_true(wrapped->len > text.size);
    g_auto(Parsed) after = parse_with(&options, (Bytes){wrapped->str, wrapped->len}, NULL);
    assert_string_equal(after.error.message, "");
    assert_int_equal(after.program->node_count, before.program->node_count);
    for (NodeId id = 1; id < before.program->node_count; id++) {
      assert_int_equal(after.program->nodes[id]->kind, before.program->nodes[id]->kind);
      assert_int_equal(after.program->nodes[id]->last, before.program->nodes[id]->last);
    }
  }
}

static DiagKind parse_negations(uint32_t count, uint32_t limit) {
  g_autofree char *signs = g_strnfill(count, '!');
  g_autofree char *text = g_strdup_printf("int f(int a) { return %sa; }", signs);
  const FrontOptions options = {.most_nesting = limit};
  g_auto(Parsed) parsed = parse_with(&options, bytes_of(text), NULL);
  return parsed.error.kind;
}

static void nesting_limit(void **state) {
  (void)state;
  assert_int_equal(parse_negations(18, 20), DIAG_NONE); // with the `return` and the variable
  assert_int_equal(parse_negations(19, 20), DIAG_NESTING_LIMIT);
  assert_int_equal(parse_negations(FRONT_DEFAULT_NESTING - 2, 0), DIAG_NONE);
  assert_int_equal(parse_negations(15000, 0), DIAG_NESTING_LIMIT); // reaches libclang
  assert_int_equal(parse_negations(1000000, 0), DIAG_NESTING_LIMIT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(plain_text),
      cmocka_unit_test(macros_without_parameters),
      cmocka_unit_test(macro_arguments),
      cmocka_unit_test(tokens_and_macros),
      cmocka_unit_test(spans_hold_whole_expressions),
      cmocka_unit_test(nesting_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
