// An error reads the same however it reaches the snippet.
const user = {};
const fail = () => Promise.resolve().then(() => user.load());
fail().catch((error) => console.log(error.message));
fail().then(null, (error) => console.log(`${error}`));
fail().catch((error) => ({ reason: error })).then((result) => console.log(result.reason.message));
fail().catch(({ message }) => console.log(message));
(async () => {
  try {
    await fail();
  } catch ({ message }) {
    console.log(message);
  }
})();
try {
  const total = 1;
  total += 1;
} catch (error) {
  console.log(JSON.stringify(error, ['message']));
}
