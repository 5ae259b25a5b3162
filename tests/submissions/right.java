import java.util.Scanner;

public class Main {
    static int n;

    static int least(int x) {
        if (x <= n || x == 1) return Math.abs(n - x);
        return x % 2 == 1 ? 1 + Math.min(least(x - 1), least(x + 1)) : Math.min(x - n, least(x / 2));
    }

    public static void main(String[] arguments) throws Exception {
        Scanner input = new Scanner(System.in);
        n = input.nextInt();
        System.out.println(least(input.nextInt()));
    }
}
