// Capture, target and bubble phases, handlers as attributes, once, signal and the ways to cancel.
// on: browser
// html: <div id="outer" onclick="console.log('attribute', id, event.type); return false"><input id="inner" type="checkbox"></div>
const log = (name) => (event) => console.log(name, event.eventPhase, event.isTrusted, inner.checked);
const controller = new AbortController();
inner.addEventListener('click', log('target'), { once: true });
inner.addEventListener('click', log('target capture'), true);
inner.addEventListener('click', () => inner.click());
inner.onchange = log('change');
addEventListener('click', log('window capture'), { capture: true, signal: controller.signal });
document.addEventListener('click', { handleEvent: (event) => console.log('prevented', event.defaultPrevented) });
inner.click();
console.log(inner.checked);
controller.abort();
outer.onclick = null;
inner.click();
const old = document.createEvent('Event');
old.initEvent('old', true, true);
outer.addEventListener('old', (event) => event.preventDefault());
console.log(inner.dispatchEvent(old), new CustomEvent('x', { detail: 3 }).detail, typeof name, length);
onerror = (message, file, line, column, error) => console.log('onerror', message, error.name);
throw new RangeError('boom');
