// Let total[i] be the bombs on cells i and later. Each cell demands a difference between two such
// sums, so the least ones are longest paths, found from the right. They stay below 2^53.
const [cellCount, ...values] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const total = new Array(cellCount + 3).fill(0);
for (let cell = cellCount - 1; cell >= 0; cell--) {
  const firstInReach = Math.max(cell - 1, 0);
  total[firstInReach] = Math.max(total[cell], total[cell + 2] + values[cell]);
}

console.log(total[0]);
console.log(values.map((_, cell) => total[cell] - total[cell + 1]).join(" "));
