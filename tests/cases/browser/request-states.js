// The events of an XMLHttpRequest, with microtasks between them, and those of an aborted one.
// on: browser
const watch = (name) => {
  const request = new XMLHttpRequest();
  for (const type of ['readystatechange', 'loadstart', 'load', 'abort', 'loadend']) {
    request.addEventListener(type, () => {
      console.log(name, type, request.readyState, request.status);
      if (type === 'load') queueMicrotask(() => console.log('microtask', request.responseText));
    });
  }
  request.open('GET', 'data:,a%20b');
  request.send();
  return request;
};
watch('aborted').abort();
watch('whole');
