#ifndef _SETJMP_H
#define _SETJMP_H 1

// The library lacks these. They are declared so that the error names the call, not the header.
typedef long jmp_buf[25];

int setjmp(jmp_buf);
_Noreturn void longjmp(jmp_buf, int);

#endif
