// A stand-in for the few calls of testlib that the tests need, with the same names.
#ifndef STAND_IN_TESTLIB_H
#define STAND_IN_TESTLIB_H
#include <cstdlib>
#include <random>

class random_t {
    std::mt19937_64 engine;

public:
    void setSeed(long long seed) { engine.seed(seed); }
    int next(int n) { return engine() % n; }
    long long next(long long n) { return engine() % n; }
    double next() { return (engine() >> 11) / 9007199254740992.0; }
    int next(int from, int to) { return from + (int) next((long long) to - from + 1); }
};

random_t rnd;

void registerGen(int argc, char *argv[], int) { rnd.setSeed(argc > 1 ? std::atoll(argv[1]) : 0); }
#endif
