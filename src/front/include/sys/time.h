#ifndef _SYS_TIME_H
#define _SYS_TIME_H 1

typedef long time_t;
typedef long suseconds_t;

struct timeval {
  time_t tv_sec;
  suseconds_t tv_usec;
};

int gettimeofday(struct timeval *, void *);

#endif
