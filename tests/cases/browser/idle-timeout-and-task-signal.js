// An idle callback's timeout runs it on a busy page, and a signal cancels a posted task.
// on: browser
const controller = new AbortController();
scheduler.postTask(() => console.log('never'), { signal: controller.signal }).catch((error) => console.log(error.name));
controller.abort();
requestIdleCallback((deadline) => console.log('idle', deadline.didTimeout), { timeout: 20 });
const end = Date.now() + 80;
while (Date.now() < end);
