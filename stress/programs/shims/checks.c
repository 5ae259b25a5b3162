/* Reports the checks that a compiler can add where it lacks the sanitizers' library, as MinGW does.
 * The data of each check starts with its place. */
#include <stdio.h>
#include <stdlib.h>

struct place { const char *file; unsigned line, column; };

/* The compiler has its own idea of each function's type, so only the linker sees the real name. */
#define QUOTED(word) #word
#define NAME(prefix, check) QUOTED(prefix) "__ubsan_handle_" #check
#define REPORT(check, what)                                                                     \
    void sullae_##check(struct place *at) __asm__(NAME(__USER_LABEL_PREFIX__, check));          \
    void sullae_##check(struct place *at) {                                                     \
        fprintf(stderr, "%s:%u:%u: runtime error: %s\n", at->file, at->line, at->column, what); \
        fflush(stderr);                                                                         \
        _Exit(1);                                                                               \
    }
REPORT(out_of_bounds_abort, "index out of bounds")
REPORT(add_overflow_abort, "signed integer overflow: in a sum")
REPORT(sub_overflow_abort, "signed integer overflow: in a difference")
REPORT(mul_overflow_abort, "signed integer overflow: in a product")
REPORT(negate_overflow_abort, "signed integer overflow: in a negation")
REPORT(divrem_overflow_abort, "division by zero, or one that overflows")
REPORT(shift_out_of_bounds_abort, "a shift that is too long")
REPORT(missing_return, "execution reached the end of a function without returning a value")
