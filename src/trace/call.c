// Calling one function. A generated unit includes the file that defines it, so that static
// functions, types and macros are in scope, and defines the function that the machine starts with.
#include "trace/trace.h"

#include <string.h>

#define CALL_PATH "<call>"

bool trace_is_generated(const Sources *sources, Span span) {
  const char *path = span.file ? sources_file(sources, span.file)->path : "";
  return path[0] == '<' && g_str_equal(path, CALL_PATH);
}

// Splits what lies between the bracket at `text` and its mate at the commas. Returns what follows
// the mate, or NULL if there is none.
static const char *split_list(Arena *out, const char *text, GPtrArray *items) {
  const char *begin = text + 1;
  uint32_t depth = 0;
  char quote = 0;
  for (const char *at = text; *at; at++) {
    if (quote) {
      if (*at == '\\' && at[1])
        at++;
      else if (*at == quote)
        quote = 0;
      continue;
    }
    if (*at == '"' || *at == '\'')
      quote = *at;
    depth += strchr("([{", *at) != NULL;
    depth -= strchr(")]}", *at) != NULL;
    if (depth > 1 || (depth == 1 && *at != ','))
      continue;
    char *item = g_strstrip((char *)bytes_copy(out, (Bytes){begin, (size_t)(at - begin)}).data);
    if (item[0] || depth)
      g_ptr_array_add(items, item);
    if (!depth)
      return at + 1;
    begin = at + 1;
  }
  return NULL;
}

// Whether the text gives the elements of an array that a parameter of this type points into.
static bool is_array(const Type *type, const char *text) {
  return type->kind == TYPE_POINTER &&
         (text[0] == '{' || (text[0] == '"' && type->target->size == 1));
}

static const char *spell_type(Arena *out, const Type *type) {
  const char *name = type_spelling(out, type);
  return strpbrk(name, "[(") ? arena_printf(out, "__typeof__(%s)", name) : name;
}

// The rows of an array of pointers become arrays of their own.
static const char *spell_elements(Arena *out, const Type *element, const char *text) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  if (element->kind != TYPE_POINTER || text[0] != '{' || !split_list(out, text, items))
    return text;
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint index = 0; index < items->len; index++) {
    const char *item = items->pdata[index];
    g_string_append(list, index ? ", " : "");
    if (is_array(element, item))
      g_string_append_printf(list, item[0] == '{' ? "(%s[])%s" : "(%s[]){%s}",
                             spell_type(out, element->target),
                             spell_elements(out, element->target, item));
    else
      g_string_append(list, item);
  }
  return arena_printf(out, "{%s}", list->str);
}

// Arrays and structs become variables named after their parameters, so that reports can name them.
static void append_call(GString *unit, Arena *out, const Function *function, GPtrArray *arguments) {
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint index = 0; index < arguments->len; index++) {
    const char *text = arguments->pdata[index];
    const Variable *parameter =
        index < function->parameter_count ? function->variables[index] : NULL;
    if (parameter && (is_array(parameter->type, text) || text[0] == '{')) {
      bool has_elements = is_array(parameter->type, text);
      const Type *type = has_elements ? parameter->type->target : parameter->type;
      const char *name = parameter->name[0] && !g_str_equal(parameter->name, function->name)
                             ? parameter->name
                             : arena_printf(out, "argument%u", index + 1);
      g_string_append_printf(unit, "  %s %s%s = %s;\n", spell_type(out, type), name,
                             has_elements ? "[]" : "", spell_elements(out, type, text));
      text = name;
    }
    g_string_append_printf(list, "%s%s", index ? ", " : "", text);
  }
  g_string_append_printf(unit, "  %s(%s);\n", function->name, list->str);
}

const Function *trace_find_function(const Program *program, const char *name, Diag *diag) {
  const Function *function = tree_find_function(program, name);
  if (function && function != program->initializer)
    return function;
  g_autoptr(GString) list = g_string_new(NULL);
  for (uint32_t index = 0; index < program->function_count; index++)
    if (program->functions[index]->body &&
        trace_step_is_shown(program, program->functions[index]->body))
      g_string_append_printf(list, "%s%s", list->len ? ", " : "", program->functions[index]->name);
  diag_fail(diag, DIAG_USAGE, (Span){0}, "the program defines no function `%s`", name);
  if (list->len)
    diag_help(diag, "its functions are %s", list->str);
  return NULL;
}

static const Function *parse_call(Arena *out, const Program *program, const char *call,
                                  GPtrArray *arguments, Diag *diag) {
  const char *open = strchr(call, '(');
  const char *rest = open ? split_list(out, open, arguments) : NULL;
  if (!rest || rest[-1] != ')' || rest[strspn(rest, " ;\n")]) {
    diag_fail(diag, DIAG_USAGE, (Span){0}, "`%s` is not a call", call);
    diag_help(diag, "write it as in --call 'largest({9, 5, 6}, 3)'");
    return NULL;
  }
  char *name = (char *)bytes_copy(out, (Bytes){call, (size_t)(open - call)}).data;
  const Function *function = trace_find_function(program, g_strstrip(name), diag);
  if (!function || arguments->len == function->parameter_count ||
      (arguments->len > function->parameter_count && function->type->is_variadic))
    return function;
  diag_fail(diag, DIAG_USAGE, function->span, "`%s` takes %u argument%s, but the call gives %u",
            function->name, function->parameter_count, function->parameter_count == 1 ? "" : "s",
            arguments->len);
  return NULL;
}

Sources *trace_call_sources(const Program *program, const char *call, Diag *diag) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) arguments = g_ptr_array_new();
  const Function *function = parse_call(arena, program, call, arguments, diag);
  if (!function)
    return NULL;
  // A function in a header is taken to belong to the first unit.
  uint32_t home = function->span.file;
  if (!sources_file(program->sources, home)->is_unit)
    home = 1;
  Sources *sources = sources_new();
  for (uint32_t file = 1; file <= sources_count(program->sources); file++) {
    const SourceFile *source = sources_file(program->sources, file);
    sources_add(sources, source->path, source->text, source->is_unit && file != home);
  }
  g_autoptr(GString) unit = g_string_new(NULL);
  g_string_printf(unit,
                  "#include \"%s\"\n#ifndef NULL\n#define NULL ((void *)0)\n#endif\n"
                  "int " VM_ENTRY_NAME "(void) {\n",
                  sources_file(sources, home)->path);
  append_call(unit, arena, function, arguments);
  g_string_append(unit, "  return 0;\n}\n");
  sources_add(sources, CALL_PATH, (Bytes){unit->str, unit->len}, true);
  return sources;
}
