// Random numbers, in the sequences that glibc gives. Its own generator keeps host pointers in its
// state, which a snapshot cannot hold, so `rand` is stepped here.
#include "vm/libc/libc.h"

#include <stdlib.h>

// An additive feedback generator: each word is the sum of those 31 and 3 places before it.
static uint32_t next_word(State *state) {
  uint32_t *words = state->random_words;
  unsigned rear = state->random_index;
  state->random_index = (uint8_t)((rear + 1) % RANDOM_WORDS);
  return words[(rear + 3) % RANDOM_WORDS] += words[rear];
}

// The first words come from Park and Miller's generator, and ten rounds are thrown away.
static void seed(State *state, uint32_t number) {
  int64_t word = number ? (int32_t)number : 1;
  for (int index = 0; index < RANDOM_WORDS; index++) {
    state->random_words[index] = (uint32_t)word;
    word = word * 16807 % INT32_MAX;
    word += word < 0 ? INT32_MAX : 0;
  }
  state->is_seeded = true;
  state->random_index = 0;
  for (int index = 0; index < 10 * RANDOM_WORDS; index++)
    next_word(state);
}

static bool run_rand(LibraryCall *call) {
  State *state = libc_state(call);
  if (!state->is_seeded)
    seed(state, 1);
  return libc_return(call, next_word(state) >> 1);
}

static bool run_srand(LibraryCall *call) {
  seed(libc_state(call), (uint32_t)call->arguments[0].bits);
  return true;
}

static bool run_rand_r(LibraryCall *call) {
  Value stored;
  if (!libc_load(call, call->arguments[0], SCALAR_U32, &stored))
    return false;
  unsigned number = (unsigned)stored.bits;
  call->result = value_integer(rand_r(&number));
  return guest_store(call, call->arguments[0], SCALAR_U32, value_integer(number));
}

// The 48-bit generator of POSIX.
static uint64_t next_48(State *state) {
  state->random48 = (state->random48 * 0x5deece66d + 0xb) & ((UINT64_C(1) << 48) - 1);
  return state->random48;
}

static bool run_drand48(LibraryCall *call) {
  call->result.real = (double)next_48(libc_state(call)) * 0x1p-48;
  return true;
}

static bool run_lrand48(LibraryCall *call) {
  return libc_return(call, (int64_t)(next_48(libc_state(call)) >> 17));
}

static bool run_srand48(LibraryCall *call) {
  libc_state(call)->random48 = (call->arguments[0].bits & UINT32_MAX) << 16 | 0x330e;
  return true;
}

const LibraryFunction libc_random_functions[] = {
    {"rand", "i", run_rand, NULL},
    {"srand", "vu", run_srand, NULL},
    {"random", "l", run_rand, NULL},
    {"srandom", "vu", run_srand, NULL},
    {"rand_r", "ip", run_rand_r, NULL},
    {"drand48", "d", run_drand48, NULL},
    {"lrand48", "l", run_lrand48, NULL},
    {"srand48", "vl", run_srand48, NULL},
    {0},
};
