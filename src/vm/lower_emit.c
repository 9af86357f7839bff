// Instructions, labels and temporaries for the function being compiled.
#include "vm/lower.h"

#include <string.h>

static void *grow(Arena *out, const void *items, size_t count, size_t capacity, size_t size) {
  void *larger = arena_allocate(out, capacity * size);
  return count ? memcpy(larger, items, count * size) : larger;
}

Instruction *emit(Lowering *lowering, const Node *node, Instruction instruction) {
  uint32_t count = lowering->count;
  if (count == lowering->capacity) {
    const Node *body = lowering->routine->body;
    uint32_t capacity = count ? 2 * count : 16 + (body->last - body->id);
    lowering->instructions =
        grow(lowering->out, lowering->instructions, count, capacity, sizeof(Instruction));
    lowering->origins = grow(lowering->out, lowering->origins, count, capacity, sizeof(Origin));
    lowering->capacity = capacity;
  }
  instruction.entry = lowering->step_is_pending;
  lowering->step_is_pending = false;
  lowering->instructions[count] = instruction;
  lowering->origins[count] = (Origin){.node = node, .step = lowering->step};
  return &lowering->instructions[lowering->count++];
}

Operand emit_result(Lowering *lowering, const Node *node, Register mark, Instruction instruction) {
  lowering->next_register = mark;
  instruction.a = register_new(lowering);
  emit(lowering, node, instruction);
  return operand_register(instruction.a);
}

void emit_jump(Lowering *lowering, const Node *node, Label label) {
  lowering->failed |= !label;
  emit(lowering, node, (Instruction){.op = OP_JUMP, .target = (int32_t)label});
}

// The last instruction, if it is all that computed the temporary `index`.
static Instruction *sole_writer(Lowering *lowering, Register index) {
  if (index <= lowering->zero || lowering->last_label == lowering->count ||
      lowering->step_is_pending)
    return NULL;
  Instruction *last = &lowering->instructions[lowering->count - 1];
  return op_uses(last->op) & WRITES_A && last->a == index ? last : NULL;
}

// A temporary is used up by this: the instruction that made it may write to `to` in its place.
void emit_move(Lowering *lowering, const Node *node, Register to, Operand operand) {
  if (operand.is_constant) {
    emit(lowering, node, (Instruction){.op = OP_CONSTANT, .a = to, .value = operand.value});
    return;
  }
  if (operand.index == to && to > lowering->zero)
    return;
  Instruction *writer = sole_writer(lowering, operand.index);
  if (writer)
    writer->a = to;
  else
    emit(lowering, node, (Instruction){.op = OP_MOVE, .a = to, .b = operand.index});
}

static void flush_step(Lowering *lowering) {
  if (lowering->step_is_pending)
    emit(lowering, lowering->step, (Instruction){.op = OP_NOTHING});
}

void emit_step(Lowering *lowering, const Node *step) {
  flush_step(lowering);
  lowering->step = step;
  lowering->step_is_pending = lowering->function != lowering->code->program->initializer;
}

Label label_new(Lowering *lowering) {
  if (lowering->label_count == lowering->label_capacity) {
    lowering->label_capacity = 2 * lowering->label_capacity + 32;
    lowering->labels = grow(lowering->out, lowering->labels, lowering->label_count,
                            lowering->label_capacity, sizeof(uint32_t));
  }
  lowering->labels[lowering->label_count] = UINT32_MAX;
  return lowering->label_count++;
}

void label_bind(Lowering *lowering, Label label) {
  flush_step(lowering);
  lowering->labels[label] = lowering->last_label = lowering->count;
}

Register register_new(Lowering *lowering) {
  Routine *routine = lowering->routine;
  routine->register_count = MAX(routine->register_count, lowering->next_register + 1);
  return lowering->next_register++;
}

Register register_holding(Lowering *lowering, const Node *node, Operand operand) {
  if (!operand.is_constant)
    return operand.index;
  if (!operand.value.bits && !operand.value.tag)
    return lowering->zero;
  Register index = register_new(lowering);
  emit_move(lowering, node, index, operand);
  return index;
}

static int32_t distance(Lowering *lowering, uint32_t from, int32_t label) {
  lowering->failed |= lowering->labels[label] == UINT32_MAX;
  return (int32_t)(lowering->labels[label] - from);
}

void emit_finish(Lowering *lowering) {
  for (uint32_t at = 0; at < lowering->count; at++) {
    Instruction *instruction = &lowering->instructions[at];
    if (op_uses(instruction->op) & JUMPS)
      instruction->target = distance(lowering, at, instruction->target);
    for (uint32_t index = 0; instruction->op == OP_SWITCH && index < instruction->case_count;
         index++) {
      Case *arm = (Case *)&instruction->cases[index];
      arm->target = distance(lowering, at, arm->target);
    }
    instruction->a *= sizeof(Value);
    instruction->b *= sizeof(Value);
    instruction->c *= sizeof(Value);
    instruction->entry += 2 * dispatch_handler(instruction);
  }
  lowering->routine->count = lowering->count;
  lowering->routine->instructions = lowering->instructions;
  lowering->routine->origins = lowering->origins;
}
