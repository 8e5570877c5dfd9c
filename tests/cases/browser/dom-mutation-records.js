// Which changes make a record, and what each says.
// on: browser
// html: <div id="box"><p>a</p></div>
const p = box.firstChild, text = p.firstChild;
new MutationObserver((records) => {
  for (const r of records) console.log(r.type, r.target.nodeName, r.attributeName, r.oldValue, r.addedNodes.length, r.removedNodes.length);
}).observe(box, { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true });
text.data = 'b';
p.textContent = 'c';
p.style.color = 'red';
p.style.color = 'red';
p.classList.add('x');
p.classList.add('x');
p.removeAttribute('none');
box.append(p);
box.innerHTML = '<i></i><i></i>';
