// A file with its globals plays the part of a class, and a switch gives its states.
// $ darn invariants {} --stdin /dev/null
// says: globals of transitions.c
// says: orig(phase) == IDLE ==> phase == SENDING || phase == FAILED
#include <stdlib.h>

enum phase { IDLE, FAILED, WAITING, DONE, SENDING } phase;

void advance(void) {
  switch (phase) {
  case SENDING:
    phase = WAITING;
    break;
  case IDLE:
    phase = rand() % 4 ? SENDING : FAILED;
    break;
  case WAITING:
    phase = DONE;
    break;
  case FAILED:
    phase = IDLE;
    break;
  default:
    phase = IDLE;
  }
}

int main(void) {
  for (;;) {
    advance();
    if (rand() % 500 == 0)
      return 0;
  }
}
