// Lvalues, addresses and initialisers to bytecode.
#include "vm/lower.h"

static Operand integer(int64_t value) {
  return operand_constant(value_integer(value));
}

Operand lower_size(Lowering *lowering, const Node *node, const Type *type) {
  if (type->kind == TYPE_VOID || type->kind == TYPE_FUNCTION)
    return integer(1); // GNU C
  if (!type_is_variably_sized(type))
    return integer((int64_t)type->size);
  Operand length = type->length_variable ? operand_register(register_of(type->length_variable))
                                         : integer((int64_t)type->length);
  return lower_binary(lowering, node, OPERATOR_MULTIPLY, SCALAR_I64, length,
                      lower_size(lowering, node, type->target));
}

static Lvalue at_pointer(const Lowering *lowering, const Node *node, Operand pointer) {
  return (Lvalue){.node = node,
                  .base = pointer.is_constant ? lowering->zero : pointer.index,
                  .index = lowering->zero,
                  .constant = pointer.is_constant ? pointer.value.integer : 0};
}

static void emit_access(Lowering *lowering, Op op, Register value, Lvalue lvalue) {
  emit(lowering, lvalue.node,
       (Instruction){.op = op,
                     .scalar = lvalue.node->type->scalar,
                     .sense = lvalue.length > 0,
                     .a = value,
                     .b = lvalue.base,
                     .c = lvalue.index,
                     .constant = lvalue.constant,
                     .limit = lvalue.length ? lvalue.length : INT32_MAX / MAX(lvalue.scale, 1),
                     .scale = lvalue.scale});
  lowering->origins[lowering->count - 1].indexing = lvalue.indexing;
}

Operand lower_address(Lowering *lowering, Lvalue lvalue) {
  if (lvalue.index == lowering->zero && lvalue.base == lowering->zero)
    return integer(lvalue.constant);
  if (lvalue.index == lowering->zero && !lvalue.constant)
    return operand_register(lvalue.base);
  Register result = register_new(lowering);
  emit_access(lowering, OP_OFFSET, result, lvalue);
  return operand_register(result);
}

// Moves `lvalue` on by `count` elements, of which `length` are allowed, or any number if it is 0.
static Lvalue advance(Lowering *lowering, Lvalue lvalue, const Type *element, Operand count,
                      uint64_t length) {
  const Node *node = lvalue.node;
  Operand size = lower_size(lowering, node, element);
  int64_t bytes;
  if (size.is_constant && count.is_constant && (!length || count.value.bits < length) &&
      !__builtin_mul_overflow(count.value.integer, size.value.integer, &bytes) &&
      bytes == (int32_t)bytes) {
    lvalue.constant = (int64_t)((uint64_t)lvalue.constant + bytes);
    return lvalue;
  }
  if (!size.is_constant || size.value.bits > INT32_MAX) {
    count = lower_binary(lowering, node, OPERATOR_MULTIPLY, SCALAR_I64, count, size);
    size = integer(1);
    length = 0;
  }
  if (lvalue.index != lowering->zero)
    lvalue = at_pointer(lowering, node, lower_address(lowering, lvalue));
  lvalue.index = register_holding(lowering, node, count);
  lvalue.scale = (uint32_t)size.value.bits;
  lvalue.length = length * lvalue.scale <= INT32_MAX ? (uint32_t)length : 0;
  lvalue.indexing = node->kind == NODE_INDEX ? node : NULL;
  return lvalue;
}

Operand lower_offset(Lowering *lowering, const Node *node, const Type *target, Operand pointer,
                     Operand count) {
  Lvalue start = at_pointer(lowering, node, pointer);
  return lower_address(lowering, advance(lowering, start, target, count, 0));
}

// A last member of length 0 or 1 is the old way to write a flexible array.
static bool is_flexible(const Node *array) {
  if (array->kind != NODE_MEMBER || array->type->length > 1)
    return false;
  const Type *holder = array->children[0]->type;
  if (!type_is_record(holder))
    holder = holder->target;
  return array->field->offset + array->type->size + 16 > holder->size;
}

static Lvalue lower_element(Lowering *lowering, const Node *node, bool for_address) {
  const Node *array = node->children[0];
  const Type *type = array->type;
  bool is_array = type->kind == TYPE_ARRAY && node_is_lvalue(array);
  Lvalue lvalue = is_array ? lower_lvalue(lowering, array, for_address)
                           : at_pointer(lowering, node, lower_value(lowering, array));
  if (lvalue.index != lowering->zero && node_has_effects(node->children[1]))
    lvalue = at_pointer(lowering, node, lower_address(lowering, lvalue));
  lvalue.node = node;
  Operand index = lower_as(lowering, node->children[1], SCALAR_I64);
  uint64_t length = is_array && !is_flexible(array) ? type->length : 0;
  if (is_array && type_is_variably_sized(type)) {
    Operand bound = type->length_variable ? operand_register(register_of(type->length_variable))
                                          : integer((int64_t)length);
    Instruction check = {.op = OP_BOUND, .constant = for_address};
    check.b = register_holding(lowering, node, index);
    check.c = register_holding(lowering, node, bound);
    emit(lowering, node, check);
    length = 0;
  }
  return advance(lowering, lvalue, node->type, index, length ? length + for_address : 0);
}

static Lvalue lower_member(Lowering *lowering, const Node *node, bool for_address) {
  const Node *holder = node->children[0];
  Lvalue lvalue = type_is_record(holder->type) && node_is_lvalue(holder)
                      ? lower_lvalue(lowering, holder, for_address)
                      : at_pointer(lowering, node, lower_value(lowering, holder));
  lvalue.node = node;
  lvalue.constant += (int64_t)node->field->offset;
  lvalue.bits = node->field->bit_width ? node->field : NULL;
  return lvalue;
}

static Lvalue lvalue_of_variable(const Lowering *lowering, const Node *node,
                                 const Variable *variable) {
  if (variable->is_static) {
    uint32_t slot = slot_of_static(lowering->code->program, variable->index);
    return at_pointer(lowering, node, operand_constant(pointer_to(slot)));
  }
  Lvalue lvalue = at_pointer(lowering, node, operand_register(register_of(variable)));
  lvalue.in_register = !lowering->in_memory[variable->index];
  return lvalue;
}

static uint32_t string_slot(Lowering *lowering, const Node *string) {
  Code *code = lowering->code;
  if (string->string.number)
    return slot_of_string(code->program, string->string.number - 1);
  size_t size = code->spare_size + string->string.bytes.size + sizeof(uint64_t);
  if (code->spare_count == SPARE_STRINGS || size > SPARE_STRING_SPACE) {
    lowering->failed = true;
    return 0;
  }
  code->spare_size = (uint32_t)size;
  code->spare_strings[code->spare_count] = string;
  return slot_of_string(code->program, code->program->string_count + code->spare_count++);
}

Lvalue lower_lvalue(Lowering *lowering, const Node *node, bool for_address) {
  switch (node->kind) {
  case NODE_COMPOUND_LITERAL:
    if (!node->variable->is_static)
      lower_declaration(lowering, node, node->variable, node->children[0]);
    return lvalue_of_variable(lowering, node, node->variable);
  case NODE_VARIABLE:
    return lvalue_of_variable(lowering, node, node->variable);
  case NODE_FUNCTION:
    return at_pointer(lowering, node,
                      operand_constant(pointer_to(slot_of_function(node->function->index))));
  case NODE_STRING:
    return at_pointer(lowering, node, operand_constant(pointer_to(string_slot(lowering, node))));
  case NODE_INDEX:
    return lower_element(lowering, node, for_address);
  case NODE_MEMBER:
    return lower_member(lowering, node, for_address);
  default:
    g_assert(node->kind == NODE_DEREFERENCE);
    return at_pointer(lowering, node, lower_value(lowering, node->children[0]));
  }
}

static Instruction on_bits(Lowering *lowering, Op op, Lvalue lvalue, Operand source) {
  return (Instruction){.op = op,
                       .scalar = lvalue.bits->type->scalar,
                       .b = register_holding(lowering, lvalue.node, source),
                       .bits = lvalue.bits};
}

Operand lower_load(Lowering *lowering, Lvalue lvalue) {
  if (lvalue.in_register)
    return operand_register(lvalue.base);
  if (lvalue.bits) {
    Instruction load = on_bits(lowering, OP_LOAD_BITS, lvalue, lower_address(lowering, lvalue));
    return emit_result(lowering, lvalue.node, lowering->next_register, load);
  }
  Register result = register_new(lowering);
  emit_access(lowering, OP_LOAD, result, lvalue);
  return operand_register(result);
}

static bool is_inner_array(const Node *node) {
  return node->type->kind == TYPE_ARRAY && (node->type->length || node->type->length_variable) &&
         (node->kind == NODE_INDEX || (node->kind == NODE_MEMBER && !is_flexible(node)));
}

Operand lower_read(Lowering *lowering, const Node *node) {
  Register mark = lowering->next_register;
  Lvalue lvalue = lower_lvalue(lowering, node, node->type->kind == TYPE_ARRAY);
  if (node->type->scalar != SCALAR_NONE) {
    if (!lvalue.bits && !lvalue.in_register)
      lowering->next_register = mark;
    return lower_load(lowering, lvalue);
  }
  Operand address = lower_address(lowering, lvalue);
  if (!is_inner_array(node))
    return address;
  Instruction narrow = {.op = OP_NARROW, .b = register_holding(lowering, node, address)};
  narrow.c = register_holding(lowering, node, lower_size(lowering, node, node->type));
  return emit_result(lowering, node, mark, narrow);
}

static Operand copy_to(Lowering *lowering, Lvalue lvalue, Operand source, uint64_t size) {
  Operand address = lower_address(lowering, lvalue);
  Instruction copy = {.op = OP_COPY, .constant = (int64_t)size};
  copy.b = register_holding(lowering, lvalue.node, address);
  copy.c = register_holding(lowering, lvalue.node, source);
  emit(lowering, lvalue.node, copy);
  return address;
}

Operand lower_store(Lowering *lowering, Lvalue lvalue, Operand value) {
  const Node *node = lvalue.node;
  if (lvalue.in_register) {
    emit_move(lowering, node, lvalue.base, value);
    return operand_register(lvalue.base);
  }
  if (node->type->scalar == SCALAR_NONE)
    return copy_to(lowering, lvalue, value, node->type->size);
  if (!lvalue.bits) {
    emit_access(lowering, OP_STORE, register_holding(lowering, node, value), lvalue);
    return value;
  }
  Instruction wrap = on_bits(lowering, OP_WRAP_BITS, lvalue, value);
  value = emit_result(lowering, node, lowering->next_register, wrap);
  Instruction store = on_bits(lowering, OP_STORE_BITS, lvalue, lower_address(lowering, lvalue));
  store.a = value.index;
  emit(lowering, node, store);
  return value;
}

// `lvalue.node` has the type of what is set.
static void initialise(Lowering *lowering, Lvalue lvalue, const Node *source) {
  Register mark = lowering->next_register;
  const Type *type = lvalue.node->type;
  Operand value = lower_as(lowering, source, type->scalar);
  if (type->kind == TYPE_ARRAY) // a flexible one takes the whole string
    copy_to(lowering, lvalue, value,
            type->size ? MIN(type->size, source->type->size) : source->type->size);
  else
    lower_store(lowering, lvalue, value);
  lowering->next_register = mark;
}

static bool mentions(const Node *node, const Variable *variable) {
  if (node->kind == NODE_VARIABLE)
    return node->variable == variable;
  for (uint32_t index = 0; index < node->count; index++)
    if (node->children[index] && mentions(node->children[index], variable))
      return true;
  return false;
}

static void begin_life(Lowering *lowering, const Node *node, const Variable *variable,
                       const Node *initializer) {
  Register own = register_of(variable);
  if (type_is_variably_sized(variable->type)) {
    Register size = register_holding(lowering, node, lower_size(lowering, node, variable->type));
    emit(lowering, node, (Instruction){.op = OP_DECLARE_SIZED, .a = own, .b = size});
  } else if (lowering->in_memory[variable->index]) {
    bool zeroes = initializer && initializer->kind == NODE_INITIALIZER;
    emit(lowering, node, (Instruction){.op = OP_DECLARE, .a = own, .sense = zeroes});
  } else if (!initializer || mentions(initializer, variable)) {
    Value unset = {.tag = tag_of_unset((Unset){.birth = variable->declared})};
    emit_move(lowering, node, own, operand_constant(unset));
  }
}

void lower_declaration(Lowering *lowering, const Node *node, const Variable *variable,
                       const Node *initializer) {
  Register mark = lowering->next_register;
  if (!variable->is_static)
    begin_life(lowering, node, variable, initializer);
  lowering->next_register = mark;
  if (!initializer)
    return;
  Node *named = arena_copy(lowering->out, node, sizeof *node);
  *named = (Node){.kind = NODE_VARIABLE,
                  .spelled = SPELLED_NOWHERE,
                  .id = node->id,
                  .last = node->last,
                  .type = variable->type,
                  .span = node->span,
                  .outer = node->span,
                  .variable = variable};
  Lvalue whole = lvalue_of_variable(lowering, named, variable);
  if (initializer->kind != NODE_INITIALIZER) {
    initialise(lowering, whole, initializer);
    return;
  }
  if (whole.in_register)
    lower_store(lowering, whole, integer(0));
  for (uint32_t index = 0; index < initializer->count; index++) {
    const Node *part = initializer->children[index];
    Lvalue lvalue = whole;
    lvalue.node = part;
    lvalue.constant += (int64_t)part->part.offset;
    lvalue.bits = part->part.bits;
    initialise(lowering, lvalue, part->children[0]);
  }
}
