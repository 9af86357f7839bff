// Taking samples from a run on the machine. A value that is not set, or lies behind a pointer that
// may not be followed, is missing from its sample.
#include "invariants/plan.h"

#include <string.h>

static bool place_of(const Watcher *watcher, const Route *route, Place *place);

static bool value_of(const Watcher *watcher, const Route *route, Value *value) {
  Place place;
  *value = watcher->result;
  return ((!route->holder && !route->variable) ||
          (place_of(watcher, route, &place) && vm_peek(watcher->vm, &place, value))) &&
         !value_is_uninitialised(*value);
}

static bool place_of(const Watcher *watcher, const Route *route, Place *place) {
  if (route->variable)
    return vm_variable_place(watcher->vm, vm_frame_count(watcher->vm) - 1, route->variable, place);
  Value address = watcher->result; // a struct is returned by its address
  if (route->field) {
    if (!place_of(watcher, route->holder, place))
      return false;
    address.bits = place->location.address + route->field->offset;
  } else if (route->holder ? !value_of(watcher, route->holder, &address)
                           : route->type->scalar || value_is_uninitialised(address)) {
    return false;
  }
  *place = (Place){.type = route->type,
                   .location = {.address = address.bits, .size = route->type->size},
                   .bits = route->field && route->field->bit_width ? route->field : NULL};
  return true;
}

// An array's own extent, or from a pointer to the end of its object.
static bool extent_of(const Watcher *watcher, const Route *route, Location *extent) {
  Place place = {0};
  Value pointer;
  if (route->type->kind == TYPE_ARRAY ? !place_of(watcher, route, &place)
                                      : !value_of(watcher, route, &pointer))
    return false;
  *extent = route->type->kind == TYPE_ARRAY ? place.location : (Location){.address = pointer.bits};
  ObjectView object;
  if (!extent->address)
    return true;
  if (!vm_object(watcher->vm, extent->address, &object) || !object.is_live ||
      extent->address - object.address > object.size)
    return false;
  uint64_t rest = object.address + object.size - extent->address;
  extent->size = extent->size ? MIN(extent->size, rest) : rest;
  return true;
}

static Number number_of(Value value, Scalar scalar) {
  return scalar == SCALAR_POINTER ? value.bits : value_number(value, scalar);
}

static Number number_at(const char *bytes, Scalar scalar) {
#define READ(Type) (*(const struct __attribute__((packed, may_alias)) { Type value; } *)bytes).value
  switch (scalar) {
  case SCALAR_I32:
    return READ(int32_t);
  case SCALAR_F64:
    return READ(double);
  case SCALAR_F32:
    return READ(float);
  case SCALAR_I8:
    return READ(int8_t);
  case SCALAR_I16:
    return READ(int16_t);
  case SCALAR_I64:
    return READ(int64_t);
  default: {
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar_size(scalar));
    return bits;
  }
  }
#undef READ
}

// The elements before the first that is not set.
static Sequence *read_elements(const Watcher *watcher, const Probe *probe, Location extent,
                               Bytes set) {
  uint64_t size = probe->element->size;
  bool is_packed = probe->stride == size;
  uint64_t length = (is_packed ? set.size : extent.size) / probe->stride;
  Sequence *sequence = sequence_new((uint32_t)length);
  for (uint32_t i = 0; i < sequence->length; i++) {
    uint64_t offset = i * probe->stride + probe->offset;
    Bytes bytes = is_packed ? (Bytes){set.data + offset, size}
                            : vm_peek_bytes(watcher->vm, extent.address + offset, size);
    if (bytes.size == size)
      sequence->cells[i] = number_at(bytes.data, probe->element->scalar);
    else
      sequence->length = i;
  }
  return sequence;
}

static Datum read_sequence(const Watcher *watcher, Probe *probe, bool is_string) {
  Location extent;
  if (!extent_of(watcher, probe->route, &extent))
    return (Datum){0};
  if (!extent.address)
    return is_string ? datum_of(0) : (Datum){0};
  uint64_t length = extent.size / probe->stride;
  if (!is_string && length > MOST_ELEMENTS)
    return datum_of(length);
  Bytes set = vm_peek_bytes(watcher->vm, extent.address,
                            is_string ? MIN(extent.size, MOST_ELEMENTS) : extent.size);
  if (is_string) {
    const char *end = set.size ? memchr(set.data, 0, set.size) : NULL;
    if (!end)
      return (Datum){0};
    set.size = (size_t)(end - set.data);
  }
  // Padding is never set, so the bytes of an array of structs do not tell whether it has changed.
  if (!probe->datum.is_present || probe->stride != probe->element->size ||
      !bytes_equal(set, (Bytes){probe->bytes->str, probe->bytes->len})) {
    data_clear(&probe->datum, 1);
    probe->datum = is_string ? datum_of_string(set)
                             : datum_of_array(read_elements(watcher, probe, extent, set));
    g_string_append_len(g_string_truncate(probe->bytes, 0), set.data, (gssize)set.size);
  }
  if (!is_string)
    probe->datum.number = length;
  return datum_copy(&probe->datum);
}

bool watcher_locate(const Watcher *watcher, uint32_t variable, Location *location) {
  const Probe *probe = &g_array_index(watcher->site->probes, Probe, variable);
  Place place;
  if (probe->is_sequence)
    return extent_of(watcher, probe->route, location);
  if (!place_of(watcher, probe->route, &place))
    return false;
  *location = place.location;
  return true;
}

// ---- Samples ------------------------------------------------------------------------------------

static void drop_values(Watcher *watcher, guint start) {
  data_clear((Datum *)watcher->values->data + start, watcher->values->len - start);
  g_array_set_size(watcher->values, start);
}

// Leaves the values on the stack, and returns where they start.
static guint take_sample(Watcher *watcher, const Site *site, const Call *call) {
  guint start = watcher->values->len;
  g_array_set_size(watcher->values, start + site->probes->len);
  Datum *stack = (Datum *)watcher->values->data;
  watcher->is_late =
      watcher->is_late || (++watcher->sample_count % 64 == 0 && deadline_passed(watcher->deadline));
  if (watcher->is_late)
    return start;
  for (guint i = 0; i < site->probes->len; i++) {
    Probe *probe = &g_array_index(site->probes, Probe, i);
    Value value;
    if (probe->is_sequence)
      stack[start + i] = read_sequence(watcher, probe, !VARIABLE_AT(site->point, i)->is_array);
    else if (value_of(watcher, probe->route, &value))
      stack[start + i] = datum_of(number_of(value, probe->route->type->scalar));
  }
  watcher->site = site;
  watcher->take(watcher->context, site->point, stack + start, call ? stack + call->start : NULL);
  return start;
}

static void count_open_calls(const Routine *routine, int change) {
  EACH(Link, link, routine->enter.point->links) {
    link->target->open_calls += link->is_writer ? change : 0;
  }
}

// Calls can also end without a return, by `exit` or `longjmp`.
static void unwind(Watcher *watcher, uint32_t depth) {
  for (GArray *calls = watcher->calls; calls->len; g_array_set_size(calls, calls->len - 1)) {
    const Call *call = &g_array_index(calls, Call, calls->len - 1);
    if (call->depth <= depth)
      break;
    count_open_calls(call->routine, -1);
    drop_values(watcher, call->start);
  }
}

static void on_enter(void *context, const Function *function) {
  Watcher *watcher = context;
  const Routine *routine = &watcher->plan->routines[function->index];
  if (!routine->enter.point)
    return;
  Call call = {routine, watcher->call = watcher->call_count++, vm_frame_count(watcher->vm), 0};
  unwind(watcher, call.depth - 1);
  call.start = take_sample(watcher, &routine->enter, NULL);
  count_open_calls(routine, 1);
  g_array_append_val(watcher->calls, call);
}

static void on_leave(void *context, const Function *function, Value result) {
  Watcher *watcher = context;
  const Routine *routine = &watcher->plan->routines[function->index];
  unwind(watcher, vm_frame_count(watcher->vm));
  if (!routine->enter.point || !watcher->calls->len)
    return;
  Call call = g_array_index(watcher->calls, Call, watcher->calls->len - 1);
  g_array_set_size(watcher->calls, watcher->calls->len - 1);
  count_open_calls(routine, -1);
  watcher->result = result;
  watcher->call = call.number;
  take_sample(watcher, &routine->exit, &call);
  drop_values(watcher, call.start);
}

static bool on_step(void *context, const Node *step) {
  Watcher *watcher = context;
  const Site *site = watcher->plan->loops[step->id];
  if (site)
    drop_values(watcher, take_sample(watcher, site, NULL));
  return true;
}

Observer watcher_start(Watcher *watcher) {
  watcher->calls = g_array_new(false, false, sizeof(Call));
  watcher->values = g_array_sized_new(false, true, sizeof(Datum), MOST_VARIABLES);
  return (Observer){.context = watcher,
                    .enter = on_enter,
                    .leave = on_leave,
                    .step = watcher->plan->loop_count ? on_step : NULL};
}

void watcher_finish(Watcher *watcher) {
  unwind(watcher, 0);
  g_array_unref(watcher->calls);
  g_array_unref(watcher->values);
}
