#include "vm/space.h"

#include <string.h>
#include <sys/mman.h>

#define PAGE_COUNT (SPACE_SIZE >> PAGE_BITS)
#define DATA_PAGES (SPACE_DATA_SIZE >> PAGE_BITS)
#define TABLES_SIZE (PAGE_COUNT * (sizeof(void *) + sizeof(uint32_t) + sizeof(PageState)))
#define MAPPING_SIZE (SPACE_SIZE + PAGE_BYTES + TABLES_SIZE)

struct Picture {
  uint32_t count;
  struct {
    uint32_t page;
    void *image;
  } pages[];
};

void *space_reserve(size_t size) {
  void *start =
      mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED)
    return NULL;
  madvise(start, size, MADV_NOHUGEPAGE); // or a byte would cost two megabytes
  return start;
}

bool space_open(Space *space) {
  uint8_t *start = space_reserve(MAPPING_SIZE);
  if (!start)
    return false;
  *space = (Space){.data = start,
                   .shadow = start + SPACE_SHADOW + SPACE_SKEW,
                   .tags = (uint64_t *)(start + SPACE_TAGS + SPACE_SKEW),
                   .objects = start + SPACE_OBJECTS + SPACE_SKEW,
                   .images = (void **)(start + SPACE_SIZE + PAGE_BYTES)};
  space->touched = (uint32_t *)(space->images + PAGE_COUNT);
  space->states = (PageState *)(space->touched + PAGE_COUNT);
  return true;
}

static uint8_t *page_start(const Space *space, uint64_t page) {
  return space->data + (page << PAGE_BITS) + (page < DATA_PAGES ? 0 : SPACE_SKEW);
}

static void forget_image(Space *space, uint64_t page) {
  if (space->states[page] == PAGE_CLEAN)
    g_atomic_rc_box_release(space->images[page]);
}

void space_close(Space *space) {
  for (uint32_t index = 0; index < space->touched_count; index++)
    forget_image(space, space->touched[index]);
  munmap(space->data, MAPPING_SIZE);
}

void space_reset(Space *space) {
  const uint32_t most_kept = 40000; // beyond this many pages, they go back to the host
  bool gives_back = space->touched_count > most_kept;
  for (uint32_t index = 0; index < space->touched_count; index++) {
    uint32_t page = space->touched[index];
    forget_image(space, page);
    space->states[page] = PAGE_PRISTINE;
    if (!gives_back)
      memset(page_start(space, page), 0, PAGE_BYTES);
  }
  if (gives_back)
    madvise(space->data, SPACE_SIZE + PAGE_BYTES, MADV_DONTNEED);
  space->touched_count = 0;
}

static void set_state(Space *space, uint64_t page, PageState state) {
  if (space->states[page] == PAGE_PRISTINE)
    space->touched[space->touched_count++] = (uint32_t)page;
  forget_image(space, page);
  space->states[page] = state;
}

void space_touch_page(Space *space, uint64_t page) {
  set_state(space, page, PAGE_DIRTY);
  if (page < DATA_PAGES)
    set_state(space, page + DATA_PAGES, PAGE_DIRTY);
}

uint64_t space_fill(Space *space, uint8_t *region, uint64_t at, uint8_t byte, uint64_t size) {
  uint64_t work = 0;
  for (uint64_t end = at + size; at < end; work += 8) {
    uint64_t piece = MIN(end - at, PAGE_BYTES - at % PAGE_BYTES);
    if (byte || space->states[at >> PAGE_BITS] != PAGE_PRISTINE) {
      space_touch(space, at, piece);
      memset(region + at, byte, piece);
      work += piece;
    }
    at += piece;
  }
  return work;
}

Picture *space_picture(Space *space) {
  Picture *picture = g_malloc(sizeof *picture + space->touched_count * sizeof picture->pages[0]);
  picture->count = space->touched_count;
  for (uint32_t index = 0; index < picture->count; index++) {
    uint32_t page = space->touched[index];
    if (space->states[page] == PAGE_DIRTY)
      space->images[page] = g_atomic_rc_box_dup(PAGE_BYTES, page_start(space, page));
    space->states[page] = PAGE_CLEAN;
    picture->pages[index].page = page;
    picture->pages[index].image = g_atomic_rc_box_acquire(space->images[page]);
  }
  return picture;
}

void space_restore(Space *space, const Picture *picture) {
  for (uint32_t index = 0; index < picture->count; index++) {
    uint32_t page = picture->pages[index].page;
    void *image = g_atomic_rc_box_acquire(picture->pages[index].image);
    if (space->states[page] != PAGE_CLEAN || space->images[page] != image)
      memcpy(page_start(space, page), image, PAGE_BYTES);
    set_state(space, page, PAGE_KEPT);
    space->images[page] = image;
  }
  uint32_t kept = 0;
  for (uint32_t index = 0; index < space->touched_count; index++) {
    uint32_t page = space->touched[index];
    if (space->states[page] == PAGE_KEPT) {
      space->states[page] = PAGE_CLEAN;
      space->touched[kept++] = page;
    } else {
      set_state(space, page, PAGE_PRISTINE);
      memset(page_start(space, page), 0, PAGE_BYTES);
    }
  }
  space->touched_count = kept;
}

// Within one run, a page keeps its place in the list.
uint64_t space_picture_size(const Picture *picture, const Picture *earlier) {
  uint64_t size = picture->count * sizeof picture->pages[0];
  for (uint32_t index = 0; index < picture->count; index++)
    if (!earlier || index >= earlier->count ||
        earlier->pages[index].image != picture->pages[index].image)
      size += PAGE_BYTES;
  return size;
}

void space_picture_free(Picture *picture) {
  for (uint32_t index = 0; index < picture->count; index++)
    g_atomic_rc_box_release(picture->pages[index].image);
  g_free(picture);
}
