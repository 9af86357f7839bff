#ifndef _ALLOCA_H
#define _ALLOCA_H 1

#include <__common.h>

void *alloca(size_t);

#endif
