#include <stdio.h>
#include <stdlib.h>

int n, k;

int less(int a, int b) { return a < b ? a : b; }

int least(int x) {
    if (x <= n || x == 1) return abs(n - x);
    return x % 2 ? 1 + less(least(x - 1), least(x + 1)) : less(x - n, least(x / 2));
}

int main() {
    scanf("%d %d", &n, &k);
    printf("%d\n", least(k));
    return 0;
}
