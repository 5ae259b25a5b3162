// Arithmetic that ends the run at an overflow. repair/wide_copies.py makes a program call it.
final class SullaeExact {
    // An exception could be caught, so this exits. Its trace starts at the program's own line.
    static int overflow() {
        for (StackTraceElement frame : new Exception().getStackTrace())
            if (!frame.getClassName().endsWith("SullaeExact"))
                System.err.println("overflow at " + frame);
        System.exit(1);
        return 0;
    }

    static int toInt(long a) { return a == (int) a ? (int) a : overflow(); }
    static int toInt(double a) { return Math.abs(a) > Integer.MAX_VALUE + 1.0 ? overflow() : (int) a; }
    static int toInt(int a) { return a; }
    static int toInt(char a) { return a; }
    static int toInt(Object a) { return a instanceof Character ? (Character) a : (Integer) a; }

    static int add(int a, int b) { return toInt((long) a + b); }
    static long add(long a, long b) { return ((a ^ (a + b)) & (b ^ (a + b))) < 0 ? overflow() : a + b; }
    static float add(float a, float b) { return a + b; }
    static double add(double a, double b) { return a + b; }
    static String add(String a, String b) { return a + b; }
    static String add(String a, Object b) { return a + b; }
    static String add(Object a, String b) { return a + b; }

    static int subtract(int a, int b) { return toInt((long) a - b); }
    static long subtract(long a, long b) { return ((a ^ b) & (a ^ (a - b))) < 0 ? overflow() : a - b; }
    static float subtract(float a, float b) { return a - b; }
    static double subtract(double a, double b) { return a - b; }

    static int multiply(int a, int b) { return toInt((long) a * b); }
    static long multiply(long a, long b) {
        return Math.multiplyHigh(a, b) == (a * b) >> 63 ? a * b : overflow();
    }
    static float multiply(float a, float b) { return a * b; }
    static double multiply(double a, double b) { return a * b; }

    // For `a += b` and the like. Each checks the result, and returns `b`.
    static int toAdd(int a, int b) { add(a, b); return b; }
    static long toAdd(int a, long b) { toInt(add(a, b)); return b; }
    static long toAdd(long a, long b) { add(a, b); return b; }
    static double toAdd(double a, double b) { return b; }
    static <T> T toAdd(String a, T b) { return b; }

    static int toSubtract(int a, int b) { subtract(a, b); return b; }
    static long toSubtract(int a, long b) { toInt(subtract(a, b)); return b; }
    static long toSubtract(long a, long b) { subtract(a, b); return b; }
    static double toSubtract(double a, double b) { return b; }

    static int toMultiply(int a, int b) { multiply(a, b); return b; }
    static long toMultiply(int a, long b) { toInt(multiply(a, b)); return b; }
    static long toMultiply(long a, long b) { multiply(a, b); return b; }
    static double toMultiply(double a, double b) { return b; }
}
