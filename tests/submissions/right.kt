fun least(n: Int, x: Int): Int = when {
    x <= n || x == 1 -> Math.abs(n - x)
    x % 2 == 1 -> 1 + minOf(least(n, x - 1), least(n, x + 1))
    else -> minOf(x - n, least(n, x / 2))
}

fun main() {
    val (n, k) = readLine()!!.split(" ").map { it.toInt() }
    println(least(n, k))
}
