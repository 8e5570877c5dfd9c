// A copy keeps its handler attributes, rows get a body, and controls have values and the focus.
// on: browser
// html: <table><tr><td onclick="console.log('cell', event.eventPhase === Event.AT_TARGET)">a</td></tr></table><textarea>text</textarea>
const table = document.querySelector('table'), area = document.querySelector('textarea');
table.cloneNode(true).querySelector('tbody > tr > td').click();
area.focus();
console.log(area.value, document.activeElement === area);
const list = document.body.appendChild(document.createElement('ul'));
for (let count = 0; count < 3; count++) list.innerHTML += `<li>${count}</li>`;
const nodes = list.childNodes;
while (nodes.length > 1) list.removeChild(nodes[0]);
console.log(list.innerText, localStorage.getItem('none'), window.parent !== undefined);
