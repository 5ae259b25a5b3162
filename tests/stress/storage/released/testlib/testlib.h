// A stand-in for testlib, with one draw.
#include <cstdio>
#include <cstdlib>
#include <ctime>
struct { int next(int n) { return rand() % n; } } rnd;
