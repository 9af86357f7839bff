// Statements and whole functions to bytecode.
#include "vm/lower.h"

#include <string.h>

static void lower_statement(Lowering *lowering, const Node *node);

// Label 0 is none, and the program's own come next.
static Label named_label(const Node *node) {
  return 1 + node->label;
}

static void end_scope(Lowering *lowering, const Node *scope, const Node *statement) {
  if (!statement || statement->kind != NODE_DECLARATION || lowering->routine->skips_declarations)
    return;
  for (uint32_t index = 0; index < statement->count; index++) {
    const Variable *variable = statement->children[index]->variable;
    if (statement->children[index]->kind == NODE_DECLARE && !variable->is_static &&
        lowering->in_memory[variable->index])
      emit(lowering, scope, (Instruction){.op = OP_END_SCOPE, .a = register_of(variable)});
  }
}

static void lower_block(Lowering *lowering, const Node *block) {
  for (uint32_t index = 0; index < block->count; index++)
    lower_statement(lowering, block->children[index]);
  // An edit joins statements in a block that is not in the text, and so ends no scope.
  bool is_scope = block != lowering->routine->body && block->spelled != SPELLED_NOWHERE;
  for (uint32_t index = 0; is_scope && index < block->count; index++)
    end_scope(lowering, block, block->children[index]);
}

Operand lower_block_value(Lowering *lowering, const Node *node) {
  const Node *block = node->children[0];
  const Node *step = lowering->step;
  Register result = register_new(lowering);
  bool has_value = node->type->kind != TYPE_VOID;
  for (uint32_t index = 0; index + has_value < block->count; index++)
    lower_statement(lowering, block->children[index]);
  if (has_value) {
    const Node *last = block->children[block->count - 1];
    for (; last->kind == NODE_LABEL; last = last->children[0])
      label_bind(lowering, named_label(last));
    emit_step(lowering, last);
    emit_move(lowering, node, result, lower_value(lowering, last->children[0]));
  }
  label_bind(lowering, label_new(lowering));
  lowering->step = step;
  lowering->next_register = result + 1;
  return operand_register(result);
}

static void lower_declare(Lowering *lowering, const Node *node) {
  if (node->kind != NODE_DECLARE)
    lower_effect(lowering, node);
  else
    lower_declaration(lowering, node, node->variable, node->count ? node->children[0] : NULL);
}

static void lower_test(Lowering *lowering, const Node *condition, bool sense, Label label) {
  emit_step(lowering, condition);
  lower_branch(lowering, condition, sense, label);
}

static void lower_if(Lowering *lowering, const Node *node) {
  Label otherwise = label_new(lowering);
  Label done = label_new(lowering);
  lower_test(lowering, node->children[0], false, otherwise);
  lower_statement(lowering, node->children[1]);
  if (node->children[2])
    emit_jump(lowering, node, done);
  label_bind(lowering, otherwise);
  if (node->children[2])
    lower_statement(lowering, node->children[2]);
  label_bind(lowering, done);
}

// The test comes after the body, so that a pass takes one jump.
static void lower_loop(Lowering *lowering, const Node *node) {
  const Node *condition = node_condition(node);
  bool is_for = node->kind == NODE_FOR;
  if (is_for && node->children[0])
    lower_statement(lowering, node->children[0]);
  Label outer_break = lowering->break_label;
  Label outer_continue = lowering->continue_label;
  Label top = label_new(lowering);
  Label test = label_new(lowering);
  lowering->break_label = label_new(lowering);
  lowering->continue_label = label_new(lowering);
  if (node->kind != NODE_DO)
    emit_jump(lowering, node, test);
  label_bind(lowering, top);
  lower_statement(lowering, node->children[node->kind == NODE_DO ? 0 : node->count - 1]);
  label_bind(lowering, lowering->continue_label);
  if (is_for && node->children[2]) {
    emit_step(lowering, node->children[2]);
    lower_effect(lowering, node->children[2]);
  }
  label_bind(lowering, test);
  if (condition) {
    lower_test(lowering, condition, true, top);
  } else {
    emit_step(lowering, node); // so that even `for (;;);` takes steps
    emit_jump(lowering, node, top);
  }
  label_bind(lowering, lowering->break_label);
  lowering->break_label = outer_break;
  lowering->continue_label = outer_continue;
  if (is_for)
    end_scope(lowering, node, node->children[0]);
}

static int lowest_first(const void *left, const void *right) {
  const Case *first = left;
  const Case *second = right;
  return (first->low > second->low) - (first->low < second->low);
}

static void lower_switch(Lowering *lowering, const Node *node) {
  Lowering outer = *lowering;
  const Node *value = node->children[0];
  g_autoptr(GArray) cases = g_array_new(false, false, sizeof(Case));
  Scalar scalar = node_promoted_type(value)->scalar;
  emit_step(lowering, value);
  Register source = register_holding(lowering, value, lower_as(lowering, value, scalar));
  emit(lowering, value, (Instruction){.op = OP_SWITCH, .scalar = scalar, .b = source});
  uint32_t position = lowering->count - 1;
  lowering->next_register = outer.next_register;
  lowering->cases = cases;
  lowering->switch_scalar = scalar;
  lowering->default_label = lowering->break_label = label_new(lowering);
  lower_statement(lowering, node->children[1]);
  label_bind(lowering, lowering->break_label);
  g_array_sort(cases, lowest_first);
  Instruction *instruction = &lowering->instructions[position];
  instruction->target = (int32_t)lowering->default_label;
  instruction->cases = arena_copy(lowering->out, cases->data, cases->len * sizeof(Case));
  instruction->case_count = cases->len;
  lowering->cases = outer.cases;
  lowering->switch_scalar = outer.switch_scalar;
  lowering->default_label = outer.default_label;
  lowering->break_label = outer.break_label;
}

static void bind_label_of(Lowering *lowering, const Node *node) {
  Label label = node->kind == NODE_LABEL ? named_label(node) : label_new(lowering);
  label_bind(lowering, label);
  if (node->kind == NODE_DEFAULT) {
    lowering->default_label = label;
  } else if (node->kind == NODE_CASE && lowering->cases) {
    Case arm = {integer_wrap(lowering->switch_scalar, node->range.low),
                integer_wrap(lowering->switch_scalar, node->range.high), (int32_t)label};
    g_array_append_val(lowering->cases, arm);
  }
}

// `value` is NULL for a bare `return` and for the closing brace.
static void lower_return(Lowering *lowering, const Node *node, const Node *value) {
  const Type *type = lowering->function->type->target;
  Operand result = operand_constant((Value){0});
  if (type_is_record(type)) {
    if (value) {
      Register source = register_holding(lowering, node, lower_value(lowering, value));
      emit(lowering, value,
           (Instruction){.op = OP_COPY, .b = 0, .c = source, .constant = (int64_t)type->size});
    }
    result = operand_register(0);
  } else if (value && type->kind != TYPE_VOID && value->type->kind != TYPE_VOID) {
    result = lower_as(lowering, value, type->scalar);
  } else {
    if (value)
      lower_effect(lowering, value);
    if (strcmp(lowering->function->name, "main") != 0) // C17 5.1.2.2.3
      result.value.tag =
          tag_of_unset((Unset){.kind = UNSET_RESULT, .birth = lowering->function->body->id});
  }
  if (type->kind == TYPE_VOID)
    result.value.tag = 0;
  Register source = register_holding(lowering, node, result);
  emit(lowering, node, (Instruction){.op = OP_RETURN, .scalar = type->scalar, .b = source});
}

static void lower_simple_statement(Lowering *lowering, const Node *node) {
  emit_step(lowering, node);
  switch (node->kind) {
  case NODE_DECLARATION:
    for (uint32_t index = 0; index < node->count; index++)
      lower_declare(lowering, node->children[index]);
    break;
  case NODE_DECLARE:
    lower_declare(lowering, node);
    break;
  case NODE_EVALUATE:
    lower_effect(lowering, node->children[0]);
    break;
  case NODE_GOTO:
    emit_jump(lowering, node, named_label(node));
    break;
  case NODE_BREAK:
    emit_jump(lowering, node, lowering->break_label);
    break;
  case NODE_CONTINUE:
    emit_jump(lowering, node, lowering->continue_label);
    break;
  default:
    g_assert(node->kind == NODE_RETURN);
    lower_return(lowering, node, node->count ? node->children[0] : NULL);
  }
}

static void lower_statement(Lowering *lowering, const Node *node) {
  Register mark = lowering->next_register;
  for (; node->kind >= NODE_CASE && node->kind <= NODE_LABEL; node = node->children[0])
    bind_label_of(lowering, node);
  if (node->kind == NODE_BLOCK)
    lower_block(lowering, node);
  else if (node->kind == NODE_IF)
    lower_if(lowering, node);
  else if (node_is_loop(node))
    lower_loop(lowering, node);
  else if (node->kind == NODE_SWITCH)
    lower_switch(lowering, node);
  else if (node->kind != NODE_EMPTY)
    lower_simple_statement(lowering, node);
  lowering->next_register = mark;
}

// An edit may take an address that the program did not, so `is_addressed` is not enough.
static void survey(Lowering *lowering, const Node *node, bool in_switch) {
  const Node *held = node->kind == NODE_ADDRESS ? node->children[0] : node;
  bool is_held =
      held->kind == NODE_COMPOUND_LITERAL || (held != node && held->kind == NODE_VARIABLE);
  if (is_held && !held->variable->is_static)
    lowering->in_memory[held->variable->index] = true;
  if (node->kind == NODE_LABEL || (in_switch && node->kind == NODE_DECLARATION))
    lowering->routine->skips_declarations = true;
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index])
      survey(lowering, node->children[index], in_switch || node->kind == NODE_SWITCH);
}

static void lay_out_frame(Lowering *lowering) {
  const uint64_t alignment = 16;
  const Function *function = lowering->function;
  Routine *routine = lowering->routine;
  survey(lowering, routine->body, false);
  routine->is_plain = !routine->skips_declarations && !function->type->is_variadic;
  uint64_t size = 0;
  for (uint32_t index = 0; index < function->variable_count; index++) {
    const Variable *variable = function->variables[index];
    lowering->in_memory[index] |= variable->type->scalar == SCALAR_NONE;
    routine->is_plain &= !lowering->in_memory[index];
    size += MIN(variable->type->size, UINT32_MAX);
  }
  // The return address and the saved frame pointer come first.
  routine->stack_size = 2 * sizeof(void *) + (size + alignment - 1) / alignment * alignment;
  routine->in_memory = lowering->in_memory;
  routine->zero = lowering->zero = 1 + function->variable_count;
  routine->register_count = lowering->next_register = lowering->zero + 1;
}

const Routine *lower_function(Arena *out, Code *code, const Function *function, const Node *body) {
  Routine *routine = ARENA_NEW(out, Routine);
  *routine = (Routine){.function = function, .body = body};
  Lowering lowering = {.out = out,
                       .code = code,
                       .function = function,
                       .routine = routine,
                       .in_memory = ARENA_ARRAY(out, bool, function->variable_count),
                       .step = body};
  lay_out_frame(&lowering);
  for (uint32_t label = 0; label <= function->label_count; label++)
    label_new(&lowering);
  lower_statement(&lowering, body);
  emit_step(&lowering, body);
  lower_return(&lowering, body, NULL);
  emit_finish(&lowering);
  return lowering.failed ? NULL : routine;
}
