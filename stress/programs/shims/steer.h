// Answers a testlib generator's random draws, as steer.py does for Python.
// The request and the record of draws are described in steering.py, which makes all the choices.
#ifndef SULLAE_STEER_H
#define SULLAE_STEER_H
#include <cstdio>
#include <cstdlib>
#include <unistd.h>

namespace sullae {
typedef long long number;
enum { RECORDED = 20000, PALETTES = 16, BOUNDS = 64 };

struct List { number size, *items; };
static number seed, steered, most, to_record, count, palettes, bounds;
static List tape, palette[PALETTES];
static number bound_seen[BOUNDS];
static char record[RECORDED * 42];
static int recorded;

// scanf would take longer than most generators do.
static bool scan(number &value) {
    int next = std::getchar(), sign = 1;
    if (next == '-') sign = -1, next = std::getchar();
    for (value = 0; next >= '0'; next = std::getchar()) value = value * 10 + sign * (next - '0');
    return next != EOF;
}

static bool scan(List &list) {
    if (!scan(list.size)) return false;
    list.items = new number[list.size];
    for (number i = 0; i < list.size; i++)
        if (!scan(list.items[i])) return false;
    return true;
}

static void report() {
    char head[32];
    int length = std::snprintf(head, sizeof head, "%c%lld ", 0, count);
    // If it has closed its output, it runs by its seed.
    if (write(1, head, length) > 0 && write(1, record, recorded + 1) < 0) _exit(1);
}

// One header serves validators and checkers too, and their stdin is not ours to read.
static bool is_steering() {
    static const bool on = std::getenv("SULLAE_STEER") &&
                           scan(seed) && scan(steered) && scan(most) && scan(to_record) && scan(tape);
    if (on && !palettes) {
        while (palettes < PALETTES && scan(palette[palettes])) palettes++;
        std::atexit(report);
    }
    return on;
}

// SplitMix64.
static number uniform(number bound) {
    unsigned long long x = seed = (unsigned long long) seed + 0x9e3779b97f4a7c15ULL;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
    return (x ^ x >> 31) % bound;
}

static number part(number bound, number share) {
    return (bound >> 30) * share + ((bound & ((1 << 30) - 1)) * share >> 30);
}

static number below(number bound) {
    number index = count++, value;
    if (index >= most) {
        report();
        _exit(0);
    }
    if (index < tape.size) {
        value = tape.items[index];
    } else if (index < steered) {
        number turn = 0;
        while (turn < bounds && bound_seen[turn] != bound) turn++;
        if (turn == bounds && bounds < BOUNDS) bound_seen[bounds++] = bound;
        // A shuffle has too many bounds to search through.
        List &chosen = palette[(turn < BOUNDS ? turn : bound) % palettes];
        number *entry = chosen.items + 3 * uniform(chosen.size / 3);
        number low = part(bound, entry[0]), high = part(bound, entry[1]);
        value = low + uniform(high > low ? high - low : 1) + entry[2];
    } else {
        value = uniform(bound);
    }
    value = value < 0 ? 0 : value >= bound ? bound - 1 : value;
    if (index < to_record)
        recorded += std::snprintf(record + recorded, 42, "%lld %lld ", bound, value);
    return value;
}
}  // namespace sullae
#endif
