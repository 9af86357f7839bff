#ifndef _STDARG_H
#define _STDARG_H 1

typedef __builtin_va_list va_list;

void __darn_va_start(void *);
void *__darn_va_arg(void *, void *);
void __darn_va_copy(void *, void *);
void __darn_va_end(void *);

#define va_start(list, last) __darn_va_start(list)
// The null pointer tells the library which type is wanted.
#define va_arg(list, type) (*(__typeof__(type) *)__darn_va_arg(list, (__typeof__(type) *)0))
#define va_copy(to, from) __darn_va_copy(to, from)
#define va_end(list) __darn_va_end(list)

#endif
