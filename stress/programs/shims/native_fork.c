/* A fork server, preloaded into the user's own binary. It runs before their static initialisers,
 * and each child returns from it into a program that has not yet begun. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static void receive(int requests, void *buffer, size_t length) {
    for (ssize_t got; length; buffer = (char *)buffer + got, length -= got)
        if ((got = read(requests, buffer, length)) <= 0) _exit(0);
}

/* Make the next request the whole of stdin, and empty stdout. */
static void refill(int requests) {
    static char piece[65536];
    uint32_t length;
    receive(requests, &length, sizeof length);
    length = ntohl(length);
    for (size_t at = 0, size; at < length; at += size) {
        size = length - at < sizeof piece ? length - at : sizeof piece;
        receive(requests, piece, size);
        if (pwrite(0, piece, size, at) != (ssize_t)size) _exit(1);
    }
    if (ftruncate(0, length) || ftruncate(1, 0)) _exit(1);
    lseek(0, 0, SEEK_SET);
    lseek(1, 0, SEEK_SET);
}

__attribute__((constructor)) static void serve(void) {
    const size_t limit = atol(getenv("SULLAE_OUTPUT_LIMIT"));
    const int requests = dup(0), replies = dup(1);
    char *output = mmap(NULL, limit, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ssize_t length;

    unsetenv("LD_PRELOAD");
    madvise(output, limit, MADV_DONTFORK);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
    for (int stream = 0; stream < 2; stream++) {
        int file = memfd_create("stream", 0);
        if (dup2(file, stream) < 0) _exit(1);
        close(file);
    }
    if (write(replies, "ready 0 0 0\n", 12) != 12) _exit(1);
    for (;;) {
        refill(requests);
        pid_t child = fork();
        if (child == 0) {
            close(requests);
            close(replies);
            return;
        }
        int status;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
        if ((length = pread(1, output, limit, 0)) < 0) _exit(1);
        long micros = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L +
                      usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        static char header[100], kind[20];
        int code = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
        sprintf(kind, (size_t)length >= limit ? "unsure" : code ? "exit:%d" : "text", code);
        struct iovec reply[] = {{header, 0}, {output, length}};
        reply[0].iov_len = sprintf(header, "%s %ld %ld %zd\n", kind, micros, usage.ru_maxrss, length);
        if (writev(replies, reply, 2) != (ssize_t)reply[0].iov_len + length) _exit(1);
    }
}
