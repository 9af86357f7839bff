#ifndef _UNISTD_H
#define _UNISTD_H 1

#include <__common.h>

typedef long ssize_t;
typedef long off_t;
typedef int pid_t;
typedef unsigned useconds_t;

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

ssize_t read(int, void *, size_t);
ssize_t write(int, const void *, size_t);
int isatty(int);
int unlink(const char *);
unsigned sleep(unsigned);
int usleep(useconds_t);
pid_t getpid(void);
_Noreturn void _exit(int);

#endif
