// Calls to bytecode.
#include "vm/lower.h"

// As the caller's declaration says, or else by the default promotions (C17 6.5.2.2).
static Scalar passed_as(const Type *callee, uint32_t index, const Node *argument) {
  Scalar own = node_promoted_type(argument)->scalar;
  if (callee->has_prototype && index < callee->count && own != SCALAR_NONE &&
      callee->parameters[index]->scalar != SCALAR_NONE)
    return callee->parameters[index]->scalar;
  return own == SCALAR_F32 ? SCALAR_F64 : own;
}

static bool is_exact(const Node *call, const Function *function, const Scalar *scalars) {
  if (!function || !function->body || function->parameter_count != call->count - 1 ||
      function->type->target->scalar != call->type->scalar ||
      function->type->target->size != call->type->size)
    return false;
  for (uint32_t index = 0; index < function->parameter_count; index++)
    if (function->variables[index]->type->scalar != scalars[index])
      return false;
  return true;
}

static const CallSite *call_site(Lowering *lowering, const Node *call) {
  const Type *type = node_value_type(call->children[0])->target;
  const Function *function = node_callee(call);
  Scalar *scalars = ARENA_ARRAY(lowering->out, Scalar, call->count);
  for (uint32_t index = 1; index < call->count; index++)
    scalars[index - 1] = passed_as(type, index - 1, call->children[index]);
  CallSite *site = ARENA_NEW(lowering->out, CallSite);
  *site = (CallSite){.function = function ? 1 + function->index : 0,
                     .count = call->count - 1,
                     .scalars = scalars,
                     .is_exact = is_exact(call, function, scalars)};
  return site;
}

// gcc reads a variable that it could keep in a register only once the other arguments are done.
static bool is_read_last(const Lowering *lowering, const Node *argument, Scalar scalar) {
  return argument->kind == NODE_VARIABLE && !argument->variable->is_static &&
         !lowering->in_memory[argument->variable->index] && argument->type->scalar == scalar;
}

Operand lower_call(Lowering *lowering, const Node *call) {
  const CallSite *site = call_site(lowering, call);
  Register pointer = lowering->zero;
  if (!site->function)
    pointer = register_holding(lowering, call, lower_value(lowering, call->children[0]));
  Register window = register_new(lowering);
  for (uint32_t index = 0; index < site->count; index++)
    register_new(lowering);
  for (int pass = 0; pass < 2; pass++) {
    for (uint32_t index = site->count; index > 0; index--) {
      const Node *argument = call->children[index];
      Scalar scalar = site->scalars[index - 1];
      if (is_read_last(lowering, argument, scalar) == pass)
        emit_move(lowering, argument, window + index, lower_as(lowering, argument, scalar));
      lowering->next_register = window + 1 + site->count;
    }
  }
  if (type_is_record(call->type)) {
    lowering->failed |= !call->variable;
    Register result = call->variable ? register_of(call->variable) : 0;
    emit(lowering, call, (Instruction){.op = OP_DECLARE, .a = result});
    emit_move(lowering, call, window, operand_register(result));
  }
  emit(lowering, call,
       (Instruction){
           .op = OP_CALL, .scalar = call->type->scalar, .a = window, .b = pointer, .site = site});
  lowering->next_register = window + 1;
  return operand_register(window);
}
