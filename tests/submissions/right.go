package main

import "fmt"

func less(a, b int) int {
	if a < b {
		return a
	}
	return b
}

func least(n, x int) int {
	switch {
	case x <= n:
		return n - x
	case x == 1:
		return 1
	case x%2 == 1:
		return 1 + less(least(n, x-1), least(n, x+1))
	}
	return less(x-n, least(n, x/2))
}

func main() {
	var n, k int
	fmt.Scan(&n, &k)
	fmt.Println(least(n, k))
}
