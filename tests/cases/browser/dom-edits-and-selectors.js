// Parsing, selectors, tree edits and the views of attributes.
// on: browser
// html: <ul id="list" class="a b"><li>one<li class=x data-user-id='7'>two &amp; <b>three</b></ul><input value="v">
const log = console.log, items = list.children;
log(items.length, list.innerHTML, document.querySelector('#list > li.x:last-child b').closest('ul').id);
log(document.querySelector('li + li').dataset.userId, document.querySelectorAll('b, [data-user-id="7"]').length);
const fragment = document.createDocumentFragment();
fragment.append('text', items[0].cloneNode(true));
list.insertBefore(fragment, items[1]);
log(items.length, fragment.childNodes.length, list.textContent, document.querySelector('nav'));
list.replaceChild(document.createComment('c'), list.firstChild);
list.lastElementChild.insertAdjacentHTML('beforebegin', '<li hidden><br>new</li>');
list.classList.toggle('a');
list.classList.add('c', 'b');
list.dataset.seenAt = 1;
list.style.backgroundColor = 'red';
list.style.setProperty('width', '5px');
log(list.outerHTML, [...list.classList].join(), list.style.width, list instanceof HTMLElement);
try { list.firstElementChild.appendChild(list); } catch (error) { log(error.name); }
log(document.querySelector('input').value, [...document.getElementsByTagName('li')].map((li) => li.tagName).join());
