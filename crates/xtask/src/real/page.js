// The recorder's page: runs each snippet in a fresh iframe, and posts back what it printed.

const SCHEDULERS = [
  { start: "setTimeout", cancel: "clearTimeout", ids: "timer" },
  { start: "setInterval", cancel: "clearInterval", ids: "timer", repeats: true },
  { start: "requestAnimationFrame", cancel: "cancelAnimationFrame", ids: "frame" },
  { start: "requestIdleCallback", cancel: "cancelIdleCallback", ids: "idle" },
];

const show = (value) => (typeof value === "object" && value !== null ? "<object>" : String(value));

/** Its source is evaluated in the frame: an error is reported to the window that the callback belongs to. */
function preceded(callback, before) {
  return function (...values) {
    before();
    return callback.apply(this, values);
  };
}

/** Keeps `pending` up to date. The wrappers queue nothing in the frame, so they change no order. */
function watchCallbacks(frame, precede, pending, changed) {
  for (const { start, cancel, ids, repeats } of SCHEDULERS) {
    const [realStart, realCancel] = [frame[start], frame[cancel]];
    const forget = (id) => {
      pending.delete(`${ids} ${id}`);
      changed();
    };
    frame[start] = (callback, ...rest) => {
      if (typeof callback !== "function") return realStart.call(frame, callback, ...rest);
      const watched = repeats ? callback : precede(callback, () => forget(id));
      const id = realStart.call(frame, watched, ...rest);
      pending.add(`${ids} ${id}`);
      return id;
    };
    frame[cancel] = (id) => {
      realCancel.call(frame, id);
      forget(id);
    };
  }
}

function run({ snippet, html, quietMs, limitMs }) {
  const output = { lines: [], uncaught: false };
  const pending = new Set(["load"]);
  const iframe = document.createElement("iframe");
  const { promise, resolve } = Promise.withResolvers();

  let silence;
  const limit = setTimeout(finish, limitMs, true);
  function finish(unfinished) {
    clearTimeout(limit);
    clearTimeout(silence);
    iframe.remove();
    resolve({ ...output, unfinished });
  }
  function changed() {
    clearTimeout(silence);
    if (pending.size === 0) silence = setTimeout(() => pending.size === 0 && finish(false), quietMs);
  }

  window.watch = (frame, precede) => {
    const print = (...values) => {
      output.lines.push(values.map(show).join(" "));
      changed();
    };
    frame.console.log = frame.console.info = frame.alert = print;
    for (const type of ["error", "unhandledrejection"]) {
      frame.addEventListener(type, () => {
        output.uncaught = true;
      });
    }
    watchCallbacks(frame, precede, pending, changed);
  };
  iframe.onload = () => {
    pending.delete("load");
    changed();
  };

  const source = snippet.source.replace(/<(?=\/script|!--)/gi, "\\x3C");
  const script = `<script${snippet.module ? ' type="module"' : ""}>${source}\n</script>`;
  iframe.srcdoc = `<!doctype html><script>parent.watch(window, ${preceded})</script><body>${html}${script}`;
  document.body.append(iframe);
  return promise;
}

let output = null;
for (;;) {
  const reply = await fetch("/report", { method: "POST", body: JSON.stringify(output) });
  output = await run(await reply.json());
}
