// Checked reads and writes, and the marks that travel with each byte.
#include "vm/machine.h"

#include <string.h>

enum { GRANULE = 4, EXTENDED_BYTES = 10 };

bool memory_find(const Vm *vm, Access access, Range *range) {
  const Object *object = &vm->objects[access.pointer.bits >> 32 & SLOT_MASK];
  uint64_t offset = (uint32_t)access.pointer.bits;
  uint64_t room = access.is_write ? object->writable : object->size;
  *range = (Range){object, (uint32_t)offset, (uint32_t)access.size};
  return object->key == access.pointer.bits >> 32 && access.size <= room &&
         offset + access.size <= room && tag_allows(access.pointer.tag, offset, access.size);
}

bool memory_reach(Vm *vm, Access access, Range *range) {
  if (!memory_find(vm, access, range))
    return story_access(vm, access);
  const Observer *observer = &vm->observer;
  void (*tell)(void *, const Node *, const Location *) =
      access.is_write ? observer->write : observer->read;
  if (tell && range->object->kind != OBJECT_HIDDEN)
    tell(observer->context, machine_node(vm),
         &(Location){.address = access.pointer.bits, .size = access.size});
  return true;
}

static uint8_t ordinary_mark(const Object *object) {
  return (uint8_t)object->pattern;
}

// How many of the bytes, from the first, are `mark`.
static uint32_t run_of(const uint8_t *marks, uint8_t mark, uint32_t size) {
  const uint64_t word = mark * 0x0101010101010101ULL;
  uint32_t count = 0;
  while (count + sizeof word <= size && !memcmp(marks + count, &word, sizeof word))
    count += sizeof word;
  while (count < size && marks[count] == mark)
    count++;
  return count;
}

// 0 for an initialised byte.
static uint64_t unset_tag(const Vm *vm, const Object *object, uint32_t offset) {
  uint64_t at = (uint64_t)object->base + offset;
  uint8_t mark = vm->space.shadow[at];
  if (mark == ordinary_mark(object) || mark == SHADOW_BOUNDED)
    return 0;
  uint64_t stored = mark == SHADOW_UNSET ? vm->space.tags[at / GRANULE] : 0;
  if ((int64_t)stored < 0)
    return stored;
  UnsetKind kind = object->kind == OBJECT_LOCAL ? UNSET_VARIABLE : UNSET_BLOCK;
  return tag_of_unset((Unset){.kind = kind, .birth = object->birth, .offset = offset});
}

uint64_t memory_first_unset(const Vm *vm, Range range) {
  const uint8_t *marks = vm->space.shadow + range_start(range);
  for (uint32_t at = 0; at < range.size; at++) {
    at += run_of(marks + at, ordinary_mark(range.object), range.size - at);
    if (at < range.size && marks[at] != SHADOW_BOUNDED)
      return unset_tag(vm, range.object, range.offset + at);
  }
  return 0;
}

Bytes vm_peek_bytes(const Vm *vm, uint64_t address, uint64_t most) {
  Range range;
  if (!memory_find(vm, (Access){.pointer.bits = address}, &range))
    return bytes_of("");
  const uint8_t *marks = vm->space.shadow + range_start(range);
  uint32_t room = (uint32_t)MIN(most, range.object->size - range.offset);
  uint32_t size = run_of(marks, ordinary_mark(range.object), room);
  while (size < room && !unset_tag(vm, range.object, range.offset + size))
    size++;
  return (Bytes){(const char *)vm->space.data + range_start(range), size};
}

Value memory_get(const Vm *vm, Range range, Scalar scalar) {
  uint64_t at = range_start(range);
  range.size = MIN(range.size, EXTENDED_BYTES);
  Value value = {.tag = memory_first_unset(vm, range)};
  if (value.tag)
    return value;
  memcpy(&value, vm->space.data + at, range.size);
  // gcc takes a _Bool's byte as it is, and so does the fast loop.
  if (scalar_is_integer(scalar) && scalar != SCALAR_BOOL)
    value.integer = integer_wrap(scalar, value.integer);
  if (scalar == SCALAR_POINTER && at % GRANULE == 0 &&
      run_of(vm->space.shadow + at, SHADOW_BOUNDED, range.size) == range.size)
    value.tag = MAX((int64_t)vm->space.tags[at / GRANULE], 0);
  return value;
}

uint8_t *memory_define(Vm *vm, Range range) {
  uint64_t at = range_start(range);
  space_touch(&vm->space, at, range.size);
  memset(vm->space.shadow + at, ordinary_mark(range.object), range.size);
  return vm->space.data + at;
}

static void set_mark(Vm *vm, uint64_t at, uint8_t mark, uint64_t tag) {
  space_touch(&vm->space, SPACE_TAGS + at / GRANULE * sizeof tag, sizeof tag);
  vm->space.shadow[at] = mark;
  vm->space.tags[at / GRANULE] = tag;
}

void memory_put(Vm *vm, Range range, Scalar scalar, Value value) {
  uint64_t at = range_start(range);
  memcpy(memory_define(vm, range), &value, MIN(range.size, EXTENDED_BYTES));
  bool is_bounded = scalar == SCALAR_POINTER && value.tag && at % GRANULE == 0;
  if (!is_bounded && !value_is_uninitialised(value))
    return;
  uint8_t mark = value_is_uninitialised(value) ? SHADOW_UNSET : SHADOW_BOUNDED;
  for (uint32_t index = 0; index < range.size; index++)
    set_mark(vm, at + index, mark, value.tag);
}

Value bits_wrap(const Field *bits, Value value) {
  unsigned unused = 64 - bits->bit_width;
  value.bits <<= unused;
  if (scalar_is_signed(bits->type->scalar))
    value.integer >>= unused;
  else
    value.bits >>= unused;
  return value;
}

Value memory_get_bits(const Vm *vm, Range range, const Field *bits) {
  unsigned __int128 unit = 0;
  memcpy(&unit, vm->space.data + range_start(range), range.size);
  return bits_wrap(bits, (Value){.bits = (uint64_t)(unit >> bits->bit_offset),
                                 .tag = memory_first_unset(vm, range)});
}

// Marks are for whole bytes, so fields that share one with this count as set from now on.
void memory_put_bits(Vm *vm, Range range, const Field *bits, Value value) {
  uint8_t *bytes = memory_define(vm, range);
  unsigned __int128 mask = (((unsigned __int128)1 << bits->bit_width) - 1) << bits->bit_offset;
  unsigned __int128 unit = 0;
  memcpy(&unit, bytes, range.size);
  unit = (unit & ~mask) | ((unsigned __int128)value.bits << bits->bit_offset & mask);
  memcpy(bytes, &unit, range.size);
}

void memory_mark_unfilled(Vm *vm, Range range, NodeId call) {
  const uint32_t most = 64; // a use starts at the start
  range.size = MIN(range.size, most);
  space_touch(&vm->space, range_start(range), range.size);
  for (uint32_t index = range.size; index-- > 0;) {
    uint64_t tag = unset_tag(vm, range.object, range.offset + index);
    Unset unset = tag_unset(tag);
    unset.unfilled = call;
    if (tag)
      set_mark(vm, range_start(range) + index, SHADOW_UNSET, tag_of_unset(unset));
  }
}

bool memory_reset(Vm *vm, const Object *object, bool zeroed) {
  Space *space = &vm->space;
  object_change(vm, object)->pattern = zeroed ? PATTERN_ZEROED : PATTERN_UNSET;
  uint64_t work = space_fill(space, space->shadow, object->base, 0, object->size);
  if (zeroed)
    work += space_fill(space, space->data, object->base, 0, object->size);
  return run_charge(vm, work);
}

bool memory_fill(Vm *vm, Range range, uint8_t byte) {
  Space *space = &vm->space;
  if (!byte && range.size == range.object->size)
    return memory_reset(vm, range.object, true);
  uint64_t at = range_start(range);
  uint64_t work = space_fill(space, space->shadow, at, ordinary_mark(range.object), range.size);
  return run_charge(vm, work + space_fill(space, space->data, at, byte, range.size));
}

// Bytes [index, index + count) of `from` all have one mark.
static void copy_marks(Vm *vm, Range to, Range from, uint32_t index, uint32_t count, bool is_move) {
  uint64_t source = range_start(from) + index;
  uint64_t target = range_start(to) + index;
  uint8_t mark = vm->space.shadow[source];
  bool is_ordinary =
      mark == ordinary_mark(from.object) || (mark == SHADOW_BOUNDED && (source - target) % GRANULE);
  if (is_ordinary || (mark < SHADOW_UNSET && (is_move || to.object == from.object))) {
    memset(vm->space.shadow + target, ordinary_mark(to.object) ^ !is_ordinary, count);
    return;
  }
  Unset unset = {from.object->kind == OBJECT_LOCAL ? UNSET_VARIABLE : UNSET_BLOCK,
                 from.object->birth, 0, 0};
  space_touch(&vm->space, SPACE_TAGS + target / GRANULE * sizeof(uint64_t),
              (count / GRANULE + 2) * sizeof(uint64_t));
  memset(vm->space.shadow + target, MAX(mark, SHADOW_UNSET), count);
  for (uint32_t done = 0; done < count; done += GRANULE - (target + done) % GRANULE) {
    unset.offset = from.offset + index + done;
    vm->space.tags[(target + done) / GRANULE] =
        mark >= SHADOW_UNSET ? vm->space.tags[(source + done) / GRANULE] : tag_of_unset(unset);
  }
}

bool memory_copy(Vm *vm, Range to, Range from, bool is_move) {
  uint64_t source = range_start(from);
  uint64_t target = range_start(to);
  uint32_t size = from.size;
  bool is_ordinary = run_of(vm->space.shadow + source, ordinary_mark(from.object), size) == size;
  if (is_ordinary)
    memory_define(vm, to);
  space_touch(&vm->space, target, size);
  const uint8_t *marks = vm->space.shadow + source;
  bool goes_backwards = target > source && target < source + size;
  for (uint32_t done = 0, count = 1; !is_ordinary && done < size; done += count) {
    count = goes_backwards ? 1 : run_of(marks + done, marks[done], size - done);
    copy_marks(vm, to, from, goes_backwards ? size - 1 - done : done, count, is_move);
  }
  memmove(vm->space.data + target, vm->space.data + source, size);
  return run_charge(vm, (uint64_t)size * (is_ordinary ? 1 : 4));
}
