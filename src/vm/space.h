// The program's whole memory, as lazily zeroed pages that know whether they were written. A reset
// costs the pages touched, and a picture shares every unchanged page with the last. Private to vm.
#ifndef DARN_VM_SPACE_H
#define DARN_VM_SPACE_H

#include "base/base.h"

enum { PAGE_BITS = 12, PAGE_BYTES = 1 << PAGE_BITS, SLOT_BITS = 22, OBJECT_BYTES = 32 };

// The regions, in order: data; a shadow byte for each byte of it; a tag for each four; objects.
#define SPACE_DATA_SIZE (1ULL << 32)
#define SPACE_SHADOW SPACE_DATA_SIZE
#define SPACE_TAGS (2 * SPACE_DATA_SIZE)
#define SPACE_OBJECTS (4 * SPACE_DATA_SIZE)
#define SPACE_SIZE (SPACE_OBJECTS + ((uint64_t)OBJECT_BYTES << SLOT_BITS))
// The regions after the data start half a page late: processors stall on a load whose low address
// bits match a recent store's, and every access goes to the same offset in data and shadow.
#define SPACE_SKEW (PAGE_BYTES / 2)
#define SPACE_SHADOW_DISTANCE (SPACE_SHADOW + SPACE_SKEW)

typedef enum __attribute__((packed)) {
  PAGE_PRISTINE, // all zero
  PAGE_CLEAN,    // equal to its image
  PAGE_DIRTY,
  PAGE_KEPT, // only while a picture is being restored
} PageState;

typedef struct {
  uint8_t *data;
  uint8_t *shadow;
  uint64_t *tags;
  void *objects;
  PageState *states;
  void **images;     // by page; counted references
  uint32_t *touched; // the pages that are not pristine
  uint32_t touched_count;
} Space;

typedef struct Picture Picture;

// Zeroed address space that costs nothing until it is used, or NULL.
void *space_reserve(size_t size);
bool space_open(Space *space);
void space_close(Space *space);
void space_reset(Space *space);
void space_touch_page(Space *space, uint64_t page);

// Call before writing to a range of any region. Touching data touches its shadow.
static inline void space_touch(Space *space, uint64_t at, uint64_t size) {
  for (uint64_t page = at >> PAGE_BITS; page << PAGE_BITS < at + size; page++)
    if (space->states[page] != PAGE_DIRTY)
      space_touch_page(space, page);
}

// Sets bytes of `region`, the data or the shadow. Returns the work done, in bytes.
uint64_t space_fill(Space *space, uint8_t *region, uint64_t at, uint8_t byte, uint64_t size);

Picture *space_picture(Space *space);
void space_restore(Space *space, const Picture *picture);
// Its bytes, but for the pages that it shares with `earlier`, which may be NULL.
uint64_t space_picture_size(const Picture *picture, const Picture *earlier);
void space_picture_free(Picture *picture);

#endif
