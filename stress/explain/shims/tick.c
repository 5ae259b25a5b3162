/* Times the marks that ticks.py has put in a C or C++ program. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void sullae_tick(unsigned mark) {
    static long spent[MARKS], counts[MARKS], calls, last, then;
    long before = last;
    last = mark;
    if (!then && ++calls > 64 && calls % 64) return;  // One of the first may take all the time.
    long now = clock() * 1e6 / CLOCKS_PER_SEC;
    if (now < MICROSECONDS) return;
    spent[before] += now - (then ? then : MICROSECONDS);
    counts[mark]++, then = now;
    if (now < 2 * MICROSECONDS) return;
    for (int each = 0; each < MARKS; each++)
        fprintf(stderr, "\nsullae-tick %d %ld %ld\n", each, counts[each], spent[each]);
    _Exit(0);
}
