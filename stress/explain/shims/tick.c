/* Times the marks that ticks.py has put in a C or C++ program.
   Until MICROSECONDS, a mark that comes often reads the clock only now and then. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static long spent[MARKS], counts[MARKS], visits[MARKS], last, then;

static void tell(void) {
    for (int each = 0; each < MARKS; each++)
        fprintf(stderr, "\nsullae-tick %d %ld %ld\n", each, counts[each], spent[each]);
}

void sullae_tick(unsigned mark) {
    long before = last;
    last = mark;
    if (then < MICROSECONDS && ++visits[before] > 64 && visits[before] % 64) return;
    if (!then) atexit(tell);
    long now = 1 + clock() * 1e6 / CLOCKS_PER_SEC;
    if (then && now > SKIPPED) spent[before] += now - (then > SKIPPED ? then : SKIPPED);
    counts[mark] += then >= MICROSECONDS, then = now;
    if (now > 2 * MICROSECONDS) tell(), _Exit(0);
}
