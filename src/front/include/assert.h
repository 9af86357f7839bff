// No guard: each inclusion looks at NDEBUG again (C17 7.2).
_Noreturn void __darn_assert_fail(const char *);

#undef assert
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __darn_assert_fail(#condition))
#endif

#undef static_assert
#define static_assert _Static_assert
