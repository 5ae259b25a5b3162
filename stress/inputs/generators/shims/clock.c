/* Replaces time() in a generator. With the real one, its seed would change only once a second. */
#define time the_real_time
#include <sys/time.h>
#undef time

#ifdef __cplusplus
extern "C"
#endif
__attribute__((used, externally_visible)) /* Otherwise -fwhole-program would discard it. */
long long time(long long *also) {
    struct timeval now;
    gettimeofday(&now, 0);
    long long changing = (now.tv_sec * 1000000LL + now.tv_usec) % 2147483647;
    return also ? *also = changing : changing;
}

#ifdef _WIN64 /* On Windows, time() is inline, and calls through this pointer. */
long long (*__imp__time64)(long long *) = time;
#endif
