// Answers a testlib generator's random draws, as steer.py does for Python.
// The request and the record of draws are described in steering.py, which makes all the choices.
#ifndef SULLAE_STEER_H
#define SULLAE_STEER_H
#include <unistd.h>

namespace sullae {
enum { PALETTES = 16, BOUNDS = 64, RECENT = 16 };
enum Notable { CONSTANT = -1, POWER = -2, PERFECT_POWER = -3, MULTIPLE = -4 };
enum Mode { OFF, STEERING, BACKWARDS, LISTENING, STEERING_BY_FILES };

static number steered, most, to_record, count, palettes, bounds;
static number shaped, tolerated, failures, blamed, word_count;
static List tape, palette[PALETTES], *words;
static number bound_seen[BOUNDS], recent[RECENT], earlier;
static std::string *record;
static FILE *request_file, *record_file;

// scanf would take longer than most generators do.
static bool scan(number &value) {
    int next = std::getc(request_file), sign = 1;
    if (next == '-') sign = -1, next = std::getc(request_file);
    unsigned long long digits = 0;  // A constant may have too many.
    for (; next >= '0'; next = std::getc(request_file)) digits = digits * 10 + (next - '0');
    value = sign * digits;
    return next != EOF;
}

static bool scan(List &list) {
    if (!scan(list.size)) return false;
    list.items = new number[list.size];
    for (number i = 0; i < list.size; i++)
        if (!scan(list.items[i])) return false;
    return true;
}

static bool scan_request() {
    if (!(scan(seed) && scan(steered) && scan(most) && scan(to_record) && scan(tape))) return false;
    scan(shaped), scan(tolerated), scan(rule_count), scan(word_count);
    for (number i = 0; i < rule_count; i++) scan(rules[i]);
    words = new List[word_count];
    for (number i = 0; i < word_count; i++) scan(words[i]);
    while (palettes < PALETTES && scan(palette[palettes])) palettes++;
    return true;
}

static std::string &printed() {
    static std::string *text = new std::string;  // It must outlive the handlers at exit.
    return *text;
}

static void report() {
    char head[80];
    std::string &all = printed();
    all.append(head, std::snprintf(head, 80, "%c%lld %lld %lld ", 0, count, failures, blamed));
    if (record) all += *record;
    describe_sites(all);
    all += '\0';
    // If the generator has closed stdout, the record is lost, and it is run by its seed alone.
    for (number at = 0, wrote; at < (number) all.size(); at += wrote)
        if ((wrote = write(fileno(record_file), all.data() + at, all.size() - at)) <= 0) return;
}

static void give_up() {
    report();
    _exit(0);
}

// Reads the mode and the request. With no mode, as in a checker, stdin is left alone.
static Mode started() {
    const char *asked = std::getenv("SULLAE_STEER");
    Mode mode = asked ? (Mode) std::atoi(asked) : OFF;
    request_file = stdin, record_file = stdout;
    if (mode == STEERING_BY_FILES)
        mode = STEERING, request_file = std::fopen("input", "r"), record_file = std::fopen("output", "w");
    if (mode == OFF || (mode != LISTENING && !scan_request())) return OFF;
    std::atexit(report);
    return mode;
}

static Mode mode() {
    static const Mode chosen = started();
    return chosen;
}

// The result may have wrapped round, which does no harm.
static unsigned long long notable(number kind, number given, number most) {
    unsigned long long value = 1;
    number steps = 0;
    if (kind == POWER) {
        for (number rest = most; rest >= given; rest /= given) steps++;
        for (steps = uniform(seed, steps + 1); steps; steps--) value *= given;
        return value;
    }
    if (kind == PERFECT_POWER) {
        for (number rest = most; rest >> given; rest >>= given) steps++;
        number least = 1LL << uniform(seed, steps + 1), root = least + uniform(seed, least);
        while (given--) value *= root;
        return value;
    }
    if (kind != MULTIPLE || !earlier) return given;
    value = recent[uniform(seed, clamped(earlier, 0, RECENT))];
    return value * (1 + uniform(seed, given));
}

static number by_entry(const number *entry, number bound, number low) {
    if (entry[0] >= 0) {
        number first = part(bound, entry[0]), end = part(bound, entry[1]);
        return first + uniform(seed, end > first ? end - first : 1) + entry[2];
    }
    number high = low + (bound - 1), most = clamped(low < -high ? -(low + 1) : high, 1, OPEN);
    unsigned long long value = notable(entry[0], entry[1], most) + entry[2];
    if (low < 0 && uniform(seed, 2)) value = -value;
    return (value - low) % bound;
}

static number by_palette(number bound, number low) {
    number turn = 0;
    while (turn < bounds && bound_seen[turn] != bound) turn++;
    if (turn == bounds && bounds < BOUNDS) bound_seen[bounds++] = bound;
    // A shuffle has too many bounds to remember, so later ones choose by the bound itself.
    List &chosen = palette[(turn < BOUNDS ? turn : bound) % palettes];
    number value = by_entry(chosen.items + 3 * uniform(seed, chosen.size / 3), bound, low);
    recent[earlier++ % RECENT] = low + clamped(value, 0, bound - 1);
    return value;
}

static number answer(number bound, Site *site = 0, const Rule *rule = 0, number low = 0) {
    number index = count++, value;
    if (index >= most) give_up();
    if (index < tape.size) value = tape.items[index];
    else if (rule && rule->way != FREE) value = by_rule(*rule, *site, low, bound);
    else if (index < steered) value = by_palette(bound, low);
    else value = uniform(site ? site->seed : seed, bound);
    value = clamped(value, 0, bound - 1);
    if (index < to_record) {
        char both[42];
        if (!record) record = new std::string;
        record->append(both, std::snprintf(both, sizeof both, "%lld %lld ", bound, value));
    }
    return value;
}

static bool has_choices(Site &site) {
    List *rule = rule_of(site);
    return rule && rule->size > RULE_FIELDS;
}

// Draws a value from `low` to `high`. A rule may exceed `high` in a generator, but not in a
// validator.
static number draw(Site &site, number low, number high) {
    List *list = rule_of(site);
    Rule *rule = list ? (Rule *) list->items : 0;
    if (has_choices(site)) {
        number chosen = list->items[RULE_FIELDS + answer(list->size - RULE_FIELDS, &site, rule)];
        return note(site, low, high, site.kind == NUMBER ? clamped(chosen, low, high) : chosen);
    }
    number top = high;
    if (rule && rule->top) top = mode() == BACKWARDS && rule->top > high ? high : rule->top;
    else if (!rule && mode() == BACKWARDS && high - low >= shaped) top = low + shaped - 1;
    if (rule && rule->within && slot_of(rule->within))
        top = clamped(slot_of(rule->within)->value, low, high);
    number from = low;
    if (rule && rule->reach && low <= top) {
        number middle = clamped(0, low, top), distance = rule->reach - 1;
        if (middle - low > distance) from = middle - distance;
        if (top - middle > distance) top = middle + distance;
    }
    return note(site, low, high, from + answer(top < from ? 1 : top - from + 1, &site, rule, from));
}

// Whether we answer this draw. With a shape, an enlarged draw may leave the next one an empty
// range, which is allowed.
static bool answers(number bound) { return mode() == STEERING && (bound > 0 || shaped); }

static number below(number bound) {
    number low = callers_low;
    if (!shaped) return answer(bound, 0, 0, low);
    return draw(site_of(site_id(""), NUMBER, ""), low, low + bound - 1) - low;
}
}  // namespace sullae
#endif
