// Reads commands, each with a number: h hires, l logs hours, p pays, u promotes, r retires.
#include <stdio.h>

enum status { HOURLY, SALARIED, RETIRED };

struct employee {
  enum status status;
  int hours;
  int salary;
  int earned;
};

static void hire(struct employee *e) {
  e->status = HOURLY;
  e->hours = 0;
  e->salary = 0;
  e->earned = 0;
}

static void log_hours(struct employee *e, int hours) {
  e->hours += hours;
}

static int pay(struct employee *e) {
  int amount = 0;
  if (e->status == HOURLY) {
    if (e->hours > 40)
      amount = 800 + 30 * (e->hours - 40);
    else
      amount = 20 * e->hours;
  } else if (e->status == SALARIED) {
    amount = e->salary;
  }
  e->hours = 0;
  e->earned += amount;
  return amount;
}

static void promote(struct employee *e, int raise) {
  if (e->status == HOURLY)
    e->salary = 1000;
  e->salary += raise;
  e->hours = 0;
  e->status = SALARIED;
}

static void retire(struct employee *e) {
  e->status = RETIRED;
  e->hours = 0;
  e->salary = 0;
}

int main(void) {
  struct employee e;
  hire(&e);
  for (;;) {
    char command;
    int number;
    if (scanf(" %c %d", &command, &number) != 2)
      break;
    if (command == 'h')
      hire(&e);
    else if (command == 'l' && e.status == HOURLY && number > 0)
      log_hours(&e, number);
    else if (command == 'p')
      printf("%d\n", pay(&e));
    else if (command == 'u' && e.status != RETIRED && number > 0)
      promote(&e, number);
    else if (command == 'r')
      retire(&e);
  }
  return 0;
}
