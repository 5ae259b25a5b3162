// 13549 by breadth-first search, a second at a time, run to the end.
const [n, k] = require("fs").readFileSync("/dev/stdin").toString().split(" ").map(Number);
const times = new Array(100001).fill(-1);
for (let time = 0, now = [n]; now.length; time++) {
  const next = [];
  for (const start of now) {
    for (let x = start; x >= 0 && x <= 100000 && times[x] < 0; x *= 2) {
      times[x] = time;
      next.push(x - 1, x + 1);
    }
  }
  now = next;
}
console.log(times[k]);
