// The page's load events against a message that the script posts, and a timer set on the way.
// on: browser
document.addEventListener('DOMContentLoaded', () => {
  console.log('content loaded');
  setTimeout(() => console.log('timer'));
});
onload = () => console.log('load');
onmessage = () => console.log('message');
postMessage(0, '*');
