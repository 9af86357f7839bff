// A report on a class's marks: 100 lines with one mistake, in `median`, for `darn fix` to find.
#include <stdio.h>
#include <string.h>

#define MOST_STUDENTS 100
#define MARKS 3

struct student {
  char name[32];
  int marks[MARKS];
  int total;
};

static int read_students(struct student *students) {
  int count = 0;
  while (count < MOST_STUDENTS && scanf("%31s", students[count].name) == 1) {
    struct student *student = &students[count];
    student->total = 0;
    for (int i = 0; i < MARKS; i++) {
      if (scanf("%d", &student->marks[i]) != 1)
        return count;
      student->total += student->marks[i];
    }
    count++;
  }
  return count;
}

static int comes_before(const struct student *left, const struct student *right) {
  if (left->total != right->total)
    return left->total > right->total;
  return strcmp(left->name, right->name) < 0;
}

static void rank(struct student *students, int count) {
  for (int i = 1; i < count; i++) {
    struct student moved = students[i];
    int place = i;
    while (place > 0 && comes_before(&moved, &students[place - 1])) {
      students[place] = students[place - 1];
      place--;
    }
    students[place] = moved;
  }
}

static char grade(int total) {
  int average = total / MARKS;
  if (average >= 90)
    return 'A';
  if (average >= 75)
    return 'B';
  if (average >= 60)
    return 'C';
  return 'F';
}

static double mean(const struct student *students, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += students[i].total;
  return sum / count;
}

static double median(const struct student *students, int count) {
  int middle = count / 2;
  if (count % 2 == 1)
    return students[middle].total;
  return (students[middle].total + students[middle + 1].total) / 2.0;
}

static int best_mark(const struct student *students, int count, int exam) {
  int best = students[0].marks[exam];
  for (int i = 1; i < count; i++)
    if (students[i].marks[exam] > best)
      best = students[i].marks[exam];
  return best;
}

int main(void) {
  struct student students[MOST_STUDENTS];
  int count = read_students(students);
  if (count == 0) {
    printf("No students\n");
    return 0;
  }
  rank(students, count);
  int passed = 0;
  for (int i = 0; i < count; i++) {
    char letter = grade(students[i].total);
    printf("%2d. %-8s %3d %c\n", i + 1, students[i].name, students[i].total, letter);
    if (letter != 'F')
      passed++;
  }
  printf("Passed: %d of %d\n", passed, count);
  printf("Mean: %.1f, median: %.1f\n", mean(students, count), median(students, count));
  for (int exam = 0; exam < MARKS; exam++)
    printf("Best in exam %d: %d\n", exam + 1, best_mark(students, count, exam));
  return 0;
}
