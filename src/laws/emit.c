// Laws as a C program. Each becomes a predicate on its variables, and is tried on a sample of the
// assignments that support it. Those are known to meet its guards and to keep every call within
// its domain, which a native run on random values could not tell.
#include "laws/caller.h"

#include <string.h>

enum { CASES = 40 };

typedef struct {
  GString *text;
  Arena *arena;
  const Subject *subject;
  const Data *data;
  const Law *law;
} Emitter;

#define PUT(...) g_string_append_printf(emitter->text, __VA_ARGS__)

static void emit_comparison(Emitter *emitter, const Form *form, const char *base) {
  double tolerance = emitter->subject->options->tolerance;
  for (const Leaf *leaf = form->leaves; leaf < form->leaves + form->leaf_count; leaf++) {
    const char *member = arena_printf(emitter->arena, "%s%s", base, leaf->path);
    PUT("%s", leaf == form->leaves ? "" : " && ");
    if (scalar_is_floating(leaf->type->scalar))
      PUT("law_close(left%s, right%s, %g)", member, member,
          tolerance > 0 ? tolerance : form_tolerance(&(Form){.type = leaf->type}));
    else
      PUT("left%s == right%s", member, member);
  }
}

// Strings and arrays are wrapped in structs, so that every call works on its own copy.
static void emit_sort(Emitter *emitter, uint32_t sort) {
  const Form *form = &emitter->subject->caller->forms[sort];
  const char *type = type_spelling(emitter->arena, form->type);
  if (form->type->count && form->type->scalar)
    type = type_of_scalar(form->type->scalar)->name;
  if (form->kind == FORM_PLAIN)
    PUT("typedef %s Law%u;\n", type, sort);
  else if (form->kind == FORM_STRING)
    PUT("typedef struct { char items[%d]; } Law%u;\n", 4 * MOST_ELEMENTS, sort);
  else
    PUT("typedef struct { int count; %s items[%d]; } Law%u;\n", type, MOST_ELEMENTS + 1, sort);
  PUT("static inline bool law_same%u(Law%u left, Law%u right) {\n", sort, sort, sort);
  if (form->kind == FORM_ARRAY) {
    PUT("  for (int i = 0; i < left.count; i++)\n    if (!(");
    emit_comparison(emitter, form, ".items[i]");
    PUT("))\n      return false;\n  return left.count == right.count");
  } else if (form->kind == FORM_STRING) {
    PUT("  return !__builtin_strcmp(left.items, right.items)");
  } else {
    PUT("  return ");
    emit_comparison(emitter, form, "");
  }
  PUT(";\n}\n\n");
}

static const char *spell_call(const Emitter *emitter, uint32_t function) {
  const Caller *caller = emitter->subject->caller;
  const Record *record = &emitter->subject->functions[function];
  g_autoptr(GString) call = g_string_new(NULL);
  for (uint32_t i = 0; i < record->rows.arity; i++) {
    FormKind kind = caller->forms[record->sorts[i]].kind;
    bool is_address = kind == FORM_PLAIN && caller->callables[function].passing[i] == PASS_ADDRESS;
    g_string_append_printf(call, "%s%sa%u%s", i ? ", " : "", is_address ? "&" : "", i + 1,
                           kind == FORM_PLAIN ? "" : ".items");
    if (kind == FORM_ARRAY)
      g_string_append_printf(call, ", a%u.count", i + 1);
  }
  return arena_printf(emitter->arena, "%s(%s)", record->name, call->str);
}

static void emit_wrapper(Emitter *emitter, uint32_t function) {
  const Callable *callable = &emitter->subject->caller->callables[function];
  const Record *record = &emitter->subject->functions[function];
  uint32_t result = record->sorts[callable->arity];
  PUT("static inline Law%u law_%s(%s", result, record->name, callable->arity ? "" : "void");
  for (uint32_t i = 0; i < callable->arity; i++)
    PUT("%sLaw%u a%u", i ? ", " : "", record->sorts[i], i + 1);
  const char *call = spell_call(emitter, function);
  if (callable->changed >= 0)
    PUT(") {\n  %s;\n  return a%d;\n}\n\n", call, callable->changed + 1);
  else if (emitter->subject->caller->forms[result].kind == FORM_STRING)
    PUT(") {\n  Law%u result;\n  snprintf(result.items, sizeof result.items, \"%%s\", %s);\n"
        "  return result;\n}\n\n",
        result, call);
  else
    PUT(") {\n  return %s%s;\n}\n\n", callable->passing[callable->arity] == PASS_VALUE ? "" : "*",
        call);
}

static void emit_side(Emitter *emitter, const Names *names, bool is_right) {
  const Law *law = emitter->law;
  const char *joint = "";
  PUT("  bool %s = %s", is_right ? "right" : "left", law_side_count(law, is_right) ? "" : "true");
  for (const Atom *atom = law->atoms; atom < law->atoms + law->atom_count; atom++) {
    if (atom->is_right != is_right)
      continue;
    PUT("%slaw_same%u(", joint, law->sorts[atom->result]);
    spell_term(emitter->text, emitter->data, &atom->term, names, "law_");
    PUT(", %s)", names->of[atom->result]);
    joint = " && ";
  }
  PUT(";\n");
}

static void emit_value(Emitter *emitter, uint8_t sort, ValueId value) {
  const Caller *caller = emitter->subject->caller;
  const Form *form = &caller->forms[sort];
  const char *text = subject_text(emitter->subject, sort, value);
  size_t count = g_array_index(caller->datums[sort], Bytes, value).size / form->type->size;
  if (form->kind == FORM_ARRAY)
    PUT("{%zu, {%.*s}}", count, count ? (int)strlen(text) - 2 : 1, count ? text + 1 : "0");
  else
    PUT(form->kind == FORM_STRING ? "{%s}" : "%s", text);
}

static bool emit_case(void *context, const ValueId *values) {
  Emitter *emitter = context;
  for (uint32_t i = 0; i < emitter->law->variable_count; i++) {
    PUT("%s", i ? ", " : "    {");
    emit_value(emitter, emitter->law->sorts[i], values[i]);
  }
  PUT("},\n");
  return true;
}

static void emit_law(Emitter *emitter, Evaluator *evaluator, const LawStatement *statement,
                     uint32_t number) {
  const Law *law = emitter->law = statement->law;
  Names names = spell_names(emitter->arena, emitter->data, law);
  PUT("// %s\nstatic bool law_%u(", statement->text, number);
  for (uint32_t i = 0; i < law->variable_count; i++)
    PUT("%sLaw%u %s", i ? ", " : "", law->sorts[i], names.of[i]);
  PUT(") {\n");
  emit_side(emitter, &names, false);
  emit_side(emitter, &names, true);
  PUT("  return %s;\n}\n\nstatic int law_%u_fails(void) {\n  static const struct {",
      law->is_equivalence ? "left == right" : "!left || right", number);
  for (uint32_t i = 0; i < law->variable_count; i++)
    PUT(" Law%u %s;", law->sorts[i], names.of[i]);
  PUT(" } cases[] = {\n");
  evidence_for(evaluator, law, (Asking){CASES, 0, emit_case, emitter, true});
  PUT("  };\n  for (unsigned i = 0; i < sizeof cases / sizeof *cases; i++)\n    if (!law_%u(",
      number);
  for (uint32_t i = 0; i < law->variable_count; i++)
    PUT("%scases[i].%s", i ? ", " : "", names.of[i]);
  PUT("))\n      return law_report(%u, i, \"%s\");\n  return 0;\n}\n\n", number, statement->text);
}

static void emit_preamble(Emitter *emitter) {
  const Sources *sources = emitter->subject->caller->program->sources;
  PUT("// A property test of the laws that `darn laws` found. It exits with 1 if one breaks.\n"
      "#define main law_unused_main\n");
  for (uint32_t file = 1; file <= sources_count(sources); file++) {
    const SourceFile *source = sources_file(sources, file);
    if (source->is_unit && strpbrk(source->path, "\"\r\n"))
      PUT("#error the name of a source file cannot be written in an #include\n");
    else if (source->is_unit)
      PUT("#include \"%s\"\n", source->path);
  }
  PUT("#undef main\n\n#include <stdbool.h>\n#include <stdio.h>\n\n"
      "#define inf __builtin_inf()\n#define nan __builtin_nan(\"\")\n\n"
      "static inline bool law_close(double left, double right, double tolerance) {\n"
      "  double scale = left > 1 ? left : left < -1 ? -left : 1;\n"
      "  double gap = left < right ? right - left : left - right;\n"
      "  return left == right || gap <= 2 * tolerance * scale || (left != left && right != "
      "right);\n"
      "}\n\n"
      "static inline int law_report(int law, unsigned index, const char *text) {\n"
      "  printf(\"law %%d breaks on case %%u: %%s\\n\", law, index + 1, text);\n  return "
      "1;\n}\n\n");
}

const char *laws_emit_c(Arena *out, const Subject *subject, const Laws *laws) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(Data) data = data_new(subject);
  g_auto(Evaluator) evaluator = evaluator_new(data, NULL);
  Emitter *emitter = &(Emitter){text, out, subject, data, NULL};
  emit_preamble(emitter);
  for (uint32_t sort = 0; sort < subject->sort_count; sort++)
    emit_sort(emitter, sort);
  for (uint32_t i = 0; i < subject->function_count; i++)
    emit_wrapper(emitter, i);
  uint32_t count = 0;
  for (uint32_t i = 0; i < laws->count; i++)
    if (laws->laws[i].support)
      emit_law(emitter, &evaluator, &laws->laws[i], ++count);
  PUT("int main(void) {\n  int broken = 0;\n");
  for (uint32_t i = 0; i < count; i++)
    PUT("  broken += law_%u_fails();\n", i + 1);
  PUT("  printf(\"%%d of %u laws break\\n\", broken);\n  return broken > 0;\n}\n", count);
  return arena_string(out, text->str);
}
