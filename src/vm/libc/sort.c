// qsort and bsearch. The comparison is the program's own code, so each function is a state machine
// that returns to ask for a comparison and is entered again with the answer.
//
// qsort is a top-down merge sort that makes the same comparisons as glibc 2.36, so that ties, and
// comparisons that are not consistent, come out as they do there.
#include "vm/libc/libc.h"

// The ranges form a binary tree: the whole array is 1, and the halves of n are 2n and 2n + 1.
typedef struct {
  uint64_t range;
  uint64_t begin;
  uint64_t middle;
  uint64_t end;
  uint64_t left; // the next element of each half
  uint64_t right;
  uint64_t spare; // the hidden block that a merge fills
} Merge;

_Static_assert(sizeof(Merge) <= LIBRARY_SCRATCH * sizeof(Value), "a merge must fit");

static bool check_array(LibraryCall *call, uint32_t index) {
  Value array = call->arguments[index];
  uint64_t count = call->arguments[index + 1].bits;
  uint64_t size = call->arguments[index + 2].bits;
  uint64_t room = guest_room(call, array);
  if (!size || count <= room / size)
    return true;
  if (!room && !guest_read(call, array, size))
    return false;
  Diag *fault = guest_fault(
      call, DIAG_OUT_OF_BOUNDS, "`%s` is given %ld elements of %lu bytes, but `%s` holds only %lu",
      call->function->name, (int64_t)count, size, libc_quote_argument(call, index), room / size);
  diag_help(fault, "after the array come the number of elements, then the size of one");
  return false;
}

// ---- Sorting ------------------------------------------------------------------------------------

static Value element(const LibraryCall *call, Value array, uint64_t index) {
  return guest_offset(array, (int64_t)(index * call->arguments[2].bits));
}

static void enter_range(Merge *merge, uint64_t range, uint64_t count) {
  uint64_t begin = 0;
  for (int bit = 62 - __builtin_clzl(range); bit >= 0; bit--) {
    bool is_right = (range >> bit) & 1;
    begin += is_right ? count / 2 : 0;
    count = is_right ? count - count / 2 : count / 2;
  }
  uint64_t middle = begin + count / 2;
  *merge = (Merge){range, begin, middle, begin + count, begin, middle, merge->spare};
}

// Goes to the first range within `range` to need merging; it is a single element at worst.
static void descend(Merge *merge, uint64_t range, uint64_t count) {
  enter_range(merge, range, count);
  while (merge->end - merge->begin > 2)
    enter_range(merge, merge->range * 2, count);
}

static uint64_t merged_count(const Merge *merge) {
  return (merge->left - merge->begin) + (merge->right - merge->middle);
}

// Moves the next `count` elements of one half to the spare block.
static bool move_out(LibraryCall *call, Merge *merge, uint64_t *next, uint64_t count) {
  Value to = element(call, libc_pointer(merge->spare), merged_count(merge));
  Value from = element(call, call->arguments[0], *next);
  *next += count;
  return guest_copy(call, to, from, count * call->arguments[2].bits);
}

// What is left of the right half is already in place.
static bool finish_merge(LibraryCall *call, Merge *merge) {
  return move_out(call, merge, &merge->left, merge->middle - merge->left) &&
         guest_copy(call, element(call, call->arguments[0], merge->begin),
                    libc_pointer(merge->spare), merged_count(merge) * call->arguments[2].bits);
}

static bool start_sort(LibraryCall *call, Merge *merge) {
  uint64_t count = call->arguments[1].bits;
  Value spare;
  if (!check_array(call, 0) ||
      !guest_allocate(call, count * call->arguments[2].bits, BLOCK_HIDDEN, &spare))
    return false;
  merge->spare = spare.bits;
  descend(merge, 1, count);
  return true;
}

static bool run_qsort(LibraryCall *call) {
  uint64_t count = call->arguments[1].bits;
  if (count < 2 || !call->arguments[2].bits)
    return true;
  Merge merge = {0};
  if (call->resumed) {
    memcpy(&merge, call->scratch, sizeof merge);
    bool is_in_order = (int)call->answer.integer <= 0;
    if (!move_out(call, &merge, is_in_order ? &merge.left : &merge.right, 1))
      return false;
  } else if (!start_sort(call, &merge)) {
    return false;
  }
  while (merge.left == merge.middle || merge.right == merge.end) {
    if (!finish_merge(call, &merge))
      return false;
    if (merge.range == 1)
      return guest_release(call, libc_pointer(merge.spare), BLOCK_HIDDEN);
    if (merge.range % 2)
      enter_range(&merge, merge.range / 2, count);
    else
      descend(&merge, merge.range + 1, count);
  }
  memcpy(call->scratch, &merge, sizeof merge);
  Value pair[] = {element(call, call->arguments[0], merge.left),
                  element(call, call->arguments[0], merge.right)};
  return guest_call_back(call, call->arguments[3], pair, 2);
}

// ---- Searching ----------------------------------------------------------------------------------

static Value middle_element(const LibraryCall *call, uint64_t low, uint64_t high) {
  return guest_offset(call->arguments[1], (int64_t)((low + high) / 2 * call->arguments[3].bits));
}

static bool run_bsearch(LibraryCall *call) {
  uint64_t low = call->resumed ? call->scratch[0].bits : 0;
  uint64_t high = call->resumed ? call->scratch[1].bits : call->arguments[2].bits;
  int order = (int)call->answer.integer;
  if (!call->resumed) {
    if (!check_array(call, 1))
      return false;
  } else if (order < 0) {
    high = (low + high) / 2;
  } else if (order > 0) {
    low = (low + high) / 2 + 1;
  } else {
    call->result = middle_element(call, low, high);
    return true;
  }
  if (low >= high)
    return true;
  call->scratch[0] = (Value){.bits = low};
  call->scratch[1] = (Value){.bits = high};
  Value pair[] = {call->arguments[0], middle_element(call, low, high)};
  return guest_call_back(call, call->arguments[4], pair, 2);
}

const LibraryFunction libc_sort_functions[] = {
    {"qsort", "vpzzp", run_qsort, NULL},
    {"bsearch", "pppzzp", run_bsearch, NULL},
    {0},
};
