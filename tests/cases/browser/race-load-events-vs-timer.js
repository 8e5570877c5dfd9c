// The page's load events against a zero timer that the script sets.
// on: browser
console.log(document.readyState);
document.onreadystatechange = () => console.log('state', document.readyState);
document.addEventListener('DOMContentLoaded', () => {
  console.log('content loaded');
  queueMicrotask(() => console.log('microtask'));
});
addEventListener('DOMContentLoaded', () => console.log('bubbled'));
onload = () => console.log('load');
setTimeout(() => console.log('timer'));
