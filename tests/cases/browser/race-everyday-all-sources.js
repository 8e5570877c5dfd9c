// One of each kind of callback, as interview questions ask.
// on: browser
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log('message');
setTimeout(() => console.log('timer'));
requestAnimationFrame(() => console.log('frame'));
port2.postMessage(0);
Promise.resolve().then(() => console.log('then'));
