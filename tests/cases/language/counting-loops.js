// Loops that only count leave the same values behind, rounding and all.
let sum = 0;
for (let i = 0; i < 2e8; i++) sum += i;
let n = 0;
while (n < 1e8) n++;
let cells = 0;
for (var row = 0; row < 1e4; row++) {
  for (var column = 0; column < 1e4; column++) cells += 2;
}
let unread = 0;
for (let i = 1; i <= 3e7; i++) unread += Math.sqrt(i);
let left = 1e8;
while (left--);
console.log(`${sum} ${n} ${cells} ${row} ${column} ${left}`);
