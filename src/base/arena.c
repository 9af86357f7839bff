#include "base/base.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>
#include <string.h>

enum { BLOCK_SIZE = 64 * 1024 };

typedef struct Block {
  struct Block *next;
  size_t size;
  size_t used;
  alignas(max_align_t) char bytes[];
} Block;

struct Arena {
  Block *blocks;
};

Arena *arena_new(void) {
  return g_new0(Arena, 1);
}

void arena_clear(Arena *arena) {
  while (arena->blocks && arena->blocks->next) {
    Block *block = arena->blocks;
    arena->blocks = block->next;
    g_free(block);
  }
  if (arena->blocks) {
    arena->blocks->used = 0;
    ASAN_POISON_MEMORY_REGION(arena->blocks->bytes, arena->blocks->size);
  }
}

void arena_free(Arena *arena) {
  if (!arena)
    return;
  arena_clear(arena);
  g_free(arena->blocks);
  g_free(arena);
}

static void *reserve(Arena *arena, size_t size) {
  size_t rounded = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
  Block *block = arena->blocks;
  if (!block || block->size - block->used < rounded) {
    size_t capacity = MAX(rounded, (size_t)BLOCK_SIZE);
    block = g_malloc(sizeof(Block) + capacity);
    *block = (Block){.next = arena->blocks, .size = capacity};
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    arena->blocks = block;
  }
  void *bytes = block->bytes + block->used;
  block->used += rounded;
  ASAN_UNPOISON_MEMORY_REGION(bytes, size);
  return bytes;
}

void *arena_allocate(Arena *arena, size_t size) {
  return memset(reserve(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = reserve(arena, size);
  return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text) {
  return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return arena_string(arena, text);
}
