// Messages that answer each other, against zero timers set on the way and the reading of a body.
// on: browser
setTimeout(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    console.log('port1', data);
    setTimeout(() => console.log('timer', data));
    port1.postMessage(data + 1);
  };
  port2.onmessage = ({ data }) => console.log('port2', data);
  port2.postMessage(1);
  new Response('body').text().then(console.log);
  setTimeout(() => console.log('timer 0'));
}, 200);
