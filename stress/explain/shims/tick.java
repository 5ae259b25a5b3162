/** Times the marks that ticks.py has put in a Java program, as tick.c does. */
class SullaeTick {
    static final long[] spent = new long[MARKS], counts = new long[MARKS];
    static long calls, then, started = System.nanoTime();
    static int last;

    static void sullae_tick(int mark) {
        int before = last;
        last = mark;
        if (then == 0 && ++calls > 64 && calls % 64 != 0) return;
        long now = (System.nanoTime() - started) / 1000;
        if (now < MICROSECONDS) return;
        spent[before] += now - (then != 0 ? then : MICROSECONDS);
        counts[mark]++;
        then = now;
        if (now < 2 * MICROSECONDS) return;
        for (int each = 0; each < MARKS; each++)
            System.err.println("\nsullae-tick " + each + " " + counts[each] + " " + spent[each]);
        Runtime.getRuntime().halt(0);
    }
}
