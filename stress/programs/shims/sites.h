// Sites, which are the places in a program that draw numbers, and the rules that a shape gives
// them. inputs/shapes/rules.py describes the rules, and makes all the choices.
#ifndef SULLAE_SITES_H
#define SULLAE_SITES_H
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace sullae {
typedef long long number;
const number OPEN = 1LL << 62;  // The upper bound of a read that has none.
enum { SITES = 512, RULES = 2 * SITES, PARTS = 64 };

struct List { number size, *items; };
enum Kind { NUMBER, WORD, LENGTH, LETTER, BRANCH, GOES_ON };
enum Way { FREE, RANDOM, STEPPING, SPREAD, EARLIER, SCATTERED, NEAR_ZERO, SYMMETRIC };
struct Rule {
    number site, visits, top, reach, within, way, from, to, offset, step, shift, count, mirrored;
};
const number RULE_FIELDS = sizeof(Rule) / sizeof(number);  // A rule's choices follow its fields.

struct Site {
    number id, kind, visits, low, high, value, greatest, seed, rule;
    char name[32];
};

static number seed, rule_count, site_count, last_width = 1;
static List rules[RULES];
static Site sites[SITES], *by_id[2 * SITES], *last_site;

// SplitMix64.
static number uniform(number &state, number bound) {
    unsigned long long x = state = (unsigned long long) state + 0x9e3779b97f4a7c15ULL;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
    return (x ^ x >> 31) % bound;
}

// bound * share / 2^30, without overflow.
static number part(number bound, number share) {
    return (bound >> 30) * share + ((bound & ((1 << 30) - 1)) * share >> 30);
}

static number clamped(number value, number low, number high) {
    return value < low ? low : value > high ? high : value;
}

// Marks a call into testlib. The outermost call's return address identifies the site.
static number depth, caller, callers_low;
struct Call {
    Call(void *from, number low = 0) {
        if (!depth++) caller = (char *) from - (char *) &uniform, callers_low = low;
    }
    ~Call() { depth--; }
};

// The current site's id. One helper function may read several values, so the id includes the
// value's name, without its digits.
static number site_id(const char *name) {
    unsigned long long id = caller;
    for (; *name; name++)
        if (*name < '0' || *name > '9') id = id * 131 + *name;
    return (id % 1000000007 + 1) * PARTS;
}

static Site *&slot_of(number id) {
    number at = id % (2 * SITES - 3);
    while (by_id[at] && by_id[at]->id != id) at = (at + 1) % (2 * SITES);
    return by_id[at];
}

static Site &site_of(number id, Kind kind, const char *name) {
    Site *&site = slot_of(id);
    if (site) return *site;
    if (site_count == SITES) return sites[SITES - 1];
    site = &sites[site_count++];
    // Addresses differ between compilers, so the seed comes from the order in which sites are met.
    site->id = id, site->kind = kind, site->seed = seed * 1000003 + (site_count << 40);
    while (site->rule < rule_count && rules[site->rule].items[0] != id) site->rule++;
    std::snprintf(site->name, sizeof site->name, "%s", name);
    return *site;
}

// The site's current rule. Its rules are adjacent, and each applies up to its number of visits.
static List *rule_of(Site &site) {
    if (site.rule == rule_count) return 0;
    number visits = ((Rule *) rules[site.rule].items)->visits;
    return &rules[visits && site.visits >= visits ? ++site.rule : site.rule];
}

static number note(Site &site, number low, number high, number value) {
    if (!site.visits++) site.low = low, site.high = high, site.greatest = value;
    if (high > site.high) site.high = high;
    if (value > site.greatest) site.greatest = value;
    last_site = &site;
    return site.value = value;
}

// The rule's next number, from 0 to bound - 1. The caller adds `low` to it.
static number by_rule(const Rule &rule, Site &site, number low, number bound) {
    number first = clamped(part(bound, rule.from), 0, bound - 1), visit = site.visits, value = 0;
    number width = clamped(part(bound, rule.to) - first, 1, bound);
    // For two sites in a row, the second shifts each time that the first has used all its values.
    number period = rule.shift ? last_width : width, turn = visit % period, lap = visit / period;
    if (rule.way == RANDOM) {
        value = uniform(site.seed, width);
    } else if (rule.way == SPREAD && rule.count) {
        visit = clamped(visit, 0, rule.count - 1);
        value = width / rule.count * visit + width % rule.count * visit / rule.count;
    } else if (rule.way == EARLIER) {
        value = uniform(site.seed, visit + 1);
    } else if (rule.way == SCATTERED) {  // Less than half way round, so no pair comes twice.
        number state = seed + turn, reach = width > 2 ? (width - 1) / 2 : 1;
        value = turn + 1 + (uniform(state, reach) + lap) % reach;
    } else if (rule.way == NEAR_ZERO) {
        value = clamped(-low, 0, width - 1) + uniform(site.seed, 10);
    } else if (rule.way == SYMMETRIC) {
        number side = clamped(std::sqrt(rule.count + 0.5), 1, OPEN);
        number row = visit / side, column = visit % side;
        number state = seed + (row * column << 20) + row + column;
        value = row == column || width == 1 ? 0 : 1 + uniform(state, width - 1);
    } else {
        value = turn * rule.step + lap * rule.shift;
    }
    value = first + (value + rule.offset) % (rule.from == rule.to ? bound : width);
    last_width = width;
    return rule.mirrored ? bound - 1 - value : value;
}

static void describe_sites(std::string &record) {
    for (Site *site = sites; site < sites + site_count; site++) {
        char line[200];
        std::snprintf(line, sizeof line, "\n%lld %lld %lld %lld %lld %lld %s", site->id, site->kind,
                      site->visits, site->low, site->high, site->greatest, site->name);
        record += line;
    }
}
}  // namespace sullae
#endif
