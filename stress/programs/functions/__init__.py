"""Run a file whose solution is a function, as Programmers and LeetCode do."""
