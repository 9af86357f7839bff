// How each command is called, and examples of it. A test runs every example.
#include "cli/help.h"

#define ON_PROGRAM "FILE.c... [options]"
#define ON_ONE_RUN ON_PROGRAM " [-- ARGUMENTS]"

static const Lesson lessons[] = {
    {"run",
     {ON_ONE_RUN},
     {{"Catch a use of freed memory", "queue/queue.c --test 1"},
      {"Give the program its input from a file", "clock/clock.c --stdin clock/tests/3.in"},
      {"Call one function, with no need of a main",
       "largest/largest.c --call 'largest({5, 9}, 2)'"}}},
    {"test",
     {ON_PROGRAM},
     {{"Run each NAME.in of a folder, and compare with NAME.out",
       "clock/clock.c --tests clock/tests"},
      {"Use the tests beside the program, ignoring white space at line ends",
       "words/words.c --compare trim"}}},
    {"fix",
     {ON_ONE_RUN},
     {{"Find a patch that passes the tests beside the program", "clock/clock.c"},
      {"Give a hint, not the patch", "sort/sort.c --hint 2"},
      {"Say what a value should have been",
       "clock/clock.c --stdin clock/tests/3.in --at 12 --set mins=6"}}},
    {"trace",
     {ON_ONE_RUN},
     {{"Show each step of a run", "clock/clock.c --test 3"},
      {"Follow one value", "sort/sort.c --test 1 --watch 'numbers[0]'"},
      {"Show the whole state at the second visit of a line",
       "sort/sort.c --test 1 --at 9 --visit 2"}}},
    {"why",
     {ON_ONE_RUN},
     {{"Explain the first wrong byte of a test's output", "clock/clock.c --test 3"},
      {"Explain a value at a line", "clock/clock.c --test 3 --at 14 --value mins"}}},
    {"locate",
     {ON_PROGRAM},
     {{"Rank the lines of a program that fails its tests", "clock/clock.c"},
      {"Show the evidence against the two likeliest", "sort/sort.c --top 2 --explain"}}},
    {"open",
     {ON_ONE_RUN},
     {{"Step through a program and its tests in the browser", "sort/sort.c"},
      {"Only print the page's address", "clock/clock.c --no-browser"}}},
    {"input",
     {ON_ONE_RUN, "[options] -- COMMAND..."},
     {{"Find what a Python script cannot read in what was typed",
       "--stdin mass/typed.txt -- python3 mass/mass.py"}}},
    {"invariants",
     {ON_ONE_RUN, "TRACE.dtrace... [options]"},
     {{"Learn from the passing tests, and see what the failing ones break", "meter/meter.c"},
      {"Write what always held as C assertions", "meter/meter.c --emit assert"}}},
    {"laws",
     {ON_PROGRAM, "FOLDER [options]"},
     {{"Find the laws that a file's functions obey", "laws/modular.c"},
      {"Write them as a property test", "laws/modular.c --emit c"}}},
    {"class",
     {"SUBMISSIONS --tests DIR --out REPORT [options]", "--merge [SHARDS...] --out REPORT"},
     {{"Examine a class, with some tests hidden; --timeout is for each submission",
       "class/submissions --tests class/tests --hidden 'secret*' --out report"},
      {"Do half of that work, leaving the other half to another machine",
       "class/submissions --tests class/tests --shard 1/2 --out half"}}},
    {"grade",
     {"SUBMISSION --tests DIR [options]"},
     {{"See what one student is told", "class/submissions/s06 --tests class/tests"},
      {"Write Gradescope's results.json",
       "class/submissions/s02.c --tests class/tests --hidden 'secret*' --format gradescope"}}},
};

const Lesson *help_lesson(const Command *command) {
  for (size_t index = 0; index < G_N_ELEMENTS(lessons); index++)
    if (g_str_equal(lessons[index].command, command->name))
      return &lessons[index];
  static const Lesson plain = {.forms = {"[options]"}};
  return &plain;
}
