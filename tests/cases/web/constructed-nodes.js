// Nodes made with `new` go into the tree like those that `document` makes.
// on: browser
// html: <p id="out"></p>
const out = document.getElementById('out');
new MutationObserver((records) => console.log('added', records[0].addedNodes.length)).observe(out, { childList: true });
const fragment = new DocumentFragment();
fragment.append(new Text('one '), new Text('two'));
out.appendChild(fragment);
console.log(out.textContent, fragment.childNodes.length);
