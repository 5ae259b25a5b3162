#include "testlib.h"
int main() { srand(time(0)); printf("%d\n", 1 + rnd.next(1000000000)); }
