#ifndef _VALUES_H
#define _VALUES_H 1

#include <float.h>
#include <limits.h>

#define BITSPERBYTE CHAR_BIT
#define MINSHORT SHRT_MIN
#define MININT INT_MIN
#define MINLONG LONG_MIN
#define MAXSHORT SHRT_MAX
#define MAXINT INT_MAX
#define MAXLONG LONG_MAX
#define MINFLOAT FLT_MIN
#define MINDOUBLE DBL_MIN
#define MAXFLOAT FLT_MAX
#define MAXDOUBLE DBL_MAX

#endif
