// Everyday syntax and built-ins that the lessons happen not to use. 注释里也会有中文。
'use strict';
/* A block comment. */
const { name = "任务", ...more } = { name: '宏任务 🎉', size: 2 };
const [first, ...others] = [3, 2, 1];
console.log('同步 🎉');
console.log(`${name}：${first}\n`, "第" + 1 + '步', more, others, [...others], 1.5, null, undefined, true, typeof name);

class Task {
  constructor(label) { this.label = label; }
  run() { console.log(this.label, new Date().getTime() - Date.now() <= 0); }
}
setTimeout(Task.prototype.run.bind(new Task('微任务')), 1000 * 2);

for (const item of others.map(n => n * 2).filter(Boolean)) console.log(item);
others.forEach(function (item, index) { others.push.call([], item); console.log(index % 2 ? 'odd' : 'even'); });
console.log(others.join(', '), Math.floor(Math.random() * 1), String(first));
for (var i = 0; i < 10000; i++) { i === 9999 && console.log(i); }

function sleep(ms) {
  var start = Date.now();
  while (Date.now() - start < ms) {}
  const began = new Date();
  while (new Date() - began < ms) {}
}
console.time('sleep');
sleep(20);
console.timeEnd('sleep');
console.error(new Error('失败').message);
