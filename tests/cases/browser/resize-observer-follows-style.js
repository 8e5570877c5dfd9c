// A resize observer reports once at first, then once a frame in which the size has changed.
// on: browser
// html: <div id="box" style="width:20px;height:20px"></div>
new ResizeObserver(([entry]) => console.log('width', entry.contentRect.width)).observe(box);
setTimeout(() => {
  box.style.width = '30px';
  box.style.width = '40px';
  requestAnimationFrame(() => console.log('frame'));
}, 400);
