fn least(n: i32, x: i32) -> i32 {
    if x <= n || x == 1 {
        (n - x).abs()
    } else if x % 2 == 1 {
        1 + least(n, x - 1).min(least(n, x + 1))
    } else {
        (x - n).min(least(n, x / 2))
    }
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let pair: Vec<i32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", least(pair[0], pair[1]));
}
