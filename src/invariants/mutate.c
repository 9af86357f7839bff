// Fresh inputs near the tests. Changes keep to the shape of an input: a number becomes another
// number, a word another word of the tests, and whole lines are repeated, dropped or borrowed.
#include "invariants/plan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static size_t below(GRand *random, size_t count) {
  return count ? (size_t)g_rand_int_range(random, 0, (gint32)MIN(count, G_MAXINT32)) : 0;
}

// The word or the line around a random byte, without what ends it.
static Bytes pick(GRand *random, Bytes text, const char *separators) {
  size_t begin = below(random, text.size);
  while (begin && !strchr(separators, text.data[begin - 1]))
    begin--;
  size_t end = begin;
  while (end < text.size && !strchr(separators, text.data[end]))
    end++;
  return bytes_slice(text, begin, end);
}

static int64_t number_near(GRand *random, int64_t number) {
  int64_t size = MIN(llabs(number), 1000000) + 2;
  switch (below(random, 8)) {
  case 0:
    return 0;
  case 1:
    return -number;
  case 2:
    return number * 2 + 1;
  case 3:
    return number * 10;
  case 4:
  case 5:
    return number + (below(random, 2) ? 1 : -1);
  default:
    return (int64_t)below(random, (size_t)size * 2);
  }
}

static void change(Arena *out, GRand *random, GString *text, Bytes other) {
  size_t kind = below(random, 8);
  const char *separators = kind < 5 ? " \t\r\n" : "\n";
  Bytes piece = pick(random, (Bytes){text->str, text->len}, separators);
  gssize at = piece.data - text->str;
  Bytes replacement = pick(random, other, separators);
  char *end = NULL;
  long long number = strtoll(piece.data, &end, 10);
  if (kind < 4 && end > piece.data && end <= piece.data + piece.size && number > -INT32_MAX &&
      number < INT32_MAX) {
    piece.size = (size_t)(end - piece.data);
    replacement = bytes_of(arena_printf(out, "%" PRId64, number_near(random, number)));
  } else if (kind == 3 && piece.size && other.size) {
    at += (gssize)below(random, piece.size);
    piece.size = 1;
    replacement = (Bytes){other.data + below(random, other.size), 1};
  } else if (kind == 5) {
    replacement = bytes_of(arena_printf(out, "%.*s\n", BYTES_ARGUMENTS(replacement)));
    piece.size = 0;
  } else if (kind == 6 && at + piece.size < text->len) {
    piece.size++;
    replacement.size = 0;
  }
  g_string_erase(text, at, (gssize)piece.size);
  g_string_insert_len(text, at, replacement.data, (gssize)replacement.size);
}

static const char *const *change_arguments(Arena *out, GRand *random, const Test *test) {
  guint count = g_strv_length((char **)test->arguments);
  const char **arguments = arena_copy(out, test->arguments, (count + 1) * sizeof(char *));
  size_t index = below(random, count);
  g_autoptr(GString) word = g_string_new(arguments[index]);
  change(out, random, word, bytes_of(arguments[below(random, count)]));
  arguments[index] = arena_string(out, g_strstrip(word->str));
  return arguments;
}

Test mutate_test(Arena *out, GRand *random, const GPtrArray *tests) {
  const Test *model = tests->pdata[below(random, tests->len)];
  Test test = {.name = model->name, .arguments = model->arguments};
  g_autoptr(GString) text = g_string_new_len(model->input.data, (gssize)model->input.size);
  for (size_t i = 1 + below(random, 3 + text->len / 40); i > 0; i--) {
    const Test *other = tests->pdata[below(random, tests->len)];
    if (test.arguments && test.arguments[0] && (!model->input.size || below(random, 2)))
      test.arguments = change_arguments(out, random, &test);
    else
      change(out, random, text, other->input);
  }
  test.input = bytes_copy(out, (Bytes){text->str, text->len});
  return test;
}
