// The last writer of each byte. An object that is only ever written whole costs one number.
#include "trace/graph.h"

#include <string.h>

typedef struct {
  uint64_t address; // of the object that has the slot now
  uint32_t size;
  uint32_t whole; // the writer of each byte whose cell is 0
  uint32_t *cells;
} Shadow;

struct Writers {
  const Vm *vm;
  GArray *shadows; // by slot
};

static void clear_shadow(void *shadow) {
  g_clear_pointer(&((Shadow *)shadow)->cells, g_free);
}

Writers *writers_new(const Vm *vm) {
  Writers *writers = g_new(Writers, 1);
  *writers = (Writers){vm, g_array_new(false, true, sizeof(Shadow))};
  g_array_set_clear_func(writers->shadows, clear_shadow);
  return writers;
}

void writers_free(Writers *writers) {
  g_array_unref(writers->shadows);
  g_free(writers);
}

static Shadow *shadow_of(Writers *writers, uint64_t address, ObjectView *object) {
  if (!vm_object(writers->vm, address, object))
    return NULL;
  if (object->slot >= writers->shadows->len)
    g_array_set_size(writers->shadows, object->slot + 1);
  Shadow *shadow = &g_array_index(writers->shadows, Shadow, object->slot);
  if (shadow->address != object->address) {
    clear_shadow(shadow);
    *shadow = (Shadow){.address = object->address, .size = (uint32_t)object->size};
  }
  return shadow;
}

void writers_set(Writers *writers, const Location *location, uint32_t vertex) {
  ObjectView object;
  Shadow *shadow = shadow_of(writers, location->address, &object);
  if (!shadow)
    return;
  if (location->size >= shadow->size) {
    clear_shadow(shadow);
    shadow->whole = vertex;
    return;
  }
  if (!shadow->cells)
    shadow->cells = g_try_new0(uint32_t, shadow->size);
  uint64_t begin = location->address - shadow->address;
  for (uint64_t at = begin; shadow->cells && at < MIN(begin + location->size, shadow->size); at++)
    shadow->cells[at] = vertex;
}

void writers_find(Writers *writers, const Location *location,
                  void (*found)(void *context, uint32_t vertex, const Variable *variable),
                  void *context) {
  ObjectView object;
  const Shadow *shadow = shadow_of(writers, location->address, &object);
  if (!shadow || (object.birth && object.birth->kind == NODE_STRING))
    return;
  if (!shadow->cells) {
    found(context, shadow->whole, object.variable);
    return;
  }
  uint64_t begin = location->address - shadow->address;
  for (uint64_t at = begin; at < MIN(begin + location->size, shadow->size); at++)
    if (at == begin || shadow->cells[at] != shadow->cells[at - 1])
      found(context, shadow->cells[at] ? shadow->cells[at] : shadow->whole, object.variable);
}

void writers_move(Writers *writers, uint64_t from, uint64_t to) {
  ObjectView object;
  Shadow *shadow = shadow_of(writers, from, &object);
  if (!shadow)
    return;
  Shadow old = *shadow;
  shadow->cells = NULL;
  shadow = shadow_of(writers, to, &object);
  clear_shadow(shadow);
  shadow->whole = old.whole;
  shadow->cells = old.cells ? g_renew(uint32_t, old.cells, shadow->size) : NULL;
  if (shadow->cells && shadow->size > old.size)
    memset(shadow->cells + old.size, 0, (shadow->size - old.size) * sizeof(uint32_t));
}
