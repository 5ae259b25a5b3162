// 13549 by 0-1 breadth-first search, run to the end.
#include <bits/stdc++.h>

int times[100001];

int main() {
    int n, k;
    std::cin >> n >> k;
    std::fill(times, times + 100001, INT_MAX);
    std::deque<int> queue{n};
    times[n] = 0;
    while (!queue.empty()) {
        int x = queue.front();
        queue.pop_front();
        if (2 * x <= 100000 && times[x] < times[2 * x]) {
            times[2 * x] = times[x];
            queue.push_front(2 * x);
        }
        for (int to : {x + 1, x - 1}) {
            if (0 <= to && to <= 100000 && times[x] + 1 < times[to]) {
                times[to] = times[x] + 1;
                queue.push_back(to);
            }
        }
    }
    std::cout << times[k] << '\n';
}
