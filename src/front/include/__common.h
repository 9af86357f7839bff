#ifndef _DARN_COMMON_H
#define _DARN_COMMON_H 1

// These headers are the C library as a checked program sees it. They are parsed with every
// program, so they hold only declarations; src/vm/libc defines the functions.
typedef unsigned long size_t;

#undef NULL
#define NULL ((void *)0)

#endif
