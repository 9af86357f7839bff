// The streaming comparison must agree with a plain one that tidies both texts whole, however the
// output is cut into pieces.
#include "suite/suite.h"

#include <setjmp.h>

#include <cmocka.h>

static bool matches(Comparison comparison, const char *output, const char *expected, size_t piece) {
  Matcher matcher = {.comparison = comparison, .expected = bytes_of(expected)};
  Bytes whole = bytes_of(output);
  for (size_t size = piece; size <= whole.size; size += piece)
    matcher_advance(&matcher, bytes_slice(whole, 0, size), false);
  matcher_advance(&matcher, whole, true);
  assert_true(matcher.output_matched <= whole.size);
  assert_true(matcher.expected_matched <= matcher.expected.size);
  return !matcher.differs;
}

static char *random_text(GRand *random) {
  static const char *const pieces[] = {"a", "b", " ", "\t", "\n", "\r\n"};
  GString *text = g_string_new(NULL);
  for (int left = g_rand_int_range(random, 0, 6); left > 0; left--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  return g_string_free(text, false);
}

static void check_against_tidying(CompareMode mode, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) untidy = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  int alike = 0;
  for (int round = 0; round < 30000; round++) {
    g_autofree char *output = random_text(random);
    g_autofree char *expected = random_text(random);
    g_autofree char *left = g_regex_replace(untidy, output, -1, 0, replacement, 0, NULL);
    g_autofree char *right = g_regex_replace(untidy, expected, -1, 0, replacement, 0, NULL);
    bool is_alike = mode == COMPARE_WORDS ? g_str_equal(g_strstrip(left), g_strstrip(right))
                                          : g_str_equal(left, right);
    alike += is_alike && !g_str_equal(output, expected);
    if (matches((Comparison){.mode = mode}, output, expected, 1 + round % 4) != is_alike)
      fail_msg("\"%s\" against \"%s\"", g_strescape(output, NULL), g_strescape(expected, NULL));
  }
  assert_true(alike > 10);
}

static void exact_forgives_only_line_endings(void **state G_GNUC_UNUSED) {
  check_against_tidying(COMPARE_EXACT, "\r\n", "\n");
  assert_false(matches((Comparison){0}, "a\r", "a\n", 1));
  assert_false(matches((Comparison){0}, "a\rb", "a\nb", 1));
}

static void trim_forgives_trailing_space(void **state G_GNUC_UNUSED) {
  check_against_tidying(COMPARE_TRIM, "\\s+\\z|[ \t\r]+(?=\n)", "");
}

static void words_forgive_all_spacing(void **state G_GNUC_UNUSED) {
  check_against_tidying(COMPARE_WORDS, "\\s+", " ");
}

static void numbers_match_within_the_tolerance(void **state G_GNUC_UNUSED) {
  static const struct {
    const char *output;
    const char *expected;
    bool is_alike;
  } cases[] = {
      {"0.11", "0.10", true},    {"0.111", "0.10", false}, {"1009\n", "1000\n", true},
      {"1011", "1000", false},   {"-0.00", "0", true},     {"x=1e2m", "x=100.5m", true},
      {"-1", "1", false},        {"nan", "1", false},      {"nan", "nan", true},
      {"id101", "id100", false}, {"1.0 2.0", "1 2", true}, {"1", "1 2", false},
      {"1e999", "1e999", true},  {"", "0", false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    for (CompareMode mode = COMPARE_EXACT; mode <= COMPARE_WORDS; mode++)
      for (size_t piece = 1; piece < 9; piece++)
        if (matches((Comparison){mode, 0.01}, cases[i].output, cases[i].expected, piece) !=
            cases[i].is_alike)
          fail_msg("\"%s\" against \"%s\"", cases[i].output, cases[i].expected);
}

static void a_wrong_byte_is_known_at_once(void **state G_GNUC_UNUSED) {
  for (CompareMode mode = COMPARE_EXACT; mode <= COMPARE_WORDS; mode++) {
    Matcher matcher = {.comparison.mode = mode, .expected = bytes_of("one two\n")};
    matcher_advance(&matcher, bytes_of("one t"), false);
    assert_false(matcher.differs);
    matcher_advance(&matcher, bytes_of("one th"), false);
    assert_true(matcher.differs);
    assert_int_equal(matcher.output_matched, 5);
    assert_int_equal(matcher.expected_matched, 5);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(exact_forgives_only_line_endings),
      cmocka_unit_test(trim_forgives_trailing_space),
      cmocka_unit_test(words_forgive_all_spacing),
      cmocka_unit_test(numbers_match_within_the_tolerance),
      cmocka_unit_test(a_wrong_byte_is_known_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
