// JSON.parse quotes the text since Node 20, and Firefox gives a line and a column.
const texts = ['', '{ bad json }', 'oops', '{"a":1,}', '{"a":x}', '<!doctype html><html><body>', '{"a":1} x', undefined, {}];
for (const text of [...texts, '{\n  "long enough key": [1, 2, nope, 4, 5, 6, 7]\n}', '{"名字":x}', '{"名字":1 2}']) {
  try {
    JSON.parse(text);
  } catch (error) {
    console.log(error.name + ': ' + error.message);
  }
}
