// 13549 by 0-1 breadth-first search, run to the end.
import java.util.*;

public class Search {
    static int[] times = new int[100001];

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int n = input.nextInt(), k = input.nextInt();
        Arrays.fill(times, Integer.MAX_VALUE);
        Deque<Integer> queue = new ArrayDeque<>();
        queue.add(n);
        times[n] = 0;
        while (!queue.isEmpty()) {
            int x = queue.poll();
            if (2 * x <= 100000 && times[x] < times[2 * x]) {
                times[2 * x] = times[x];
                queue.addFirst(2 * x);
            }
            for (int to = x + 1; to >= x - 1; to -= 2) {
                if (0 <= to && to <= 100000 && times[x] + 1 < times[to]) {
                    times[to] = times[x] + 1;
                    queue.addLast(to);
                }
            }
        }
        System.out.println(times[k]);
    }
}
