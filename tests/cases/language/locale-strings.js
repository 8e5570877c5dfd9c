// Dates and numbers in a named locale.
// on: browser node24 node26
const date = new Date(2020, 0, 5, 13, 4, 9);
for (const locale of ['en-US', 'en-GB', 'zh-CN']) {
  console.log(date.toLocaleString(locale), date.toLocaleDateString(locale), date.toLocaleTimeString(locale));
}
console.log(date.toLocaleTimeString('en-US', { hour12: false }), new Date(2020, 0, 5).toLocaleTimeString('en-US'));
console.log([0, 100, 1000, -123456.78951, 1e9, NaN].map((number) => number.toLocaleString('en-US')).join(' '));
