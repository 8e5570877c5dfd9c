// Files and folders, blocking and with callbacks, and the errors that they give.
// on: node
const fs = require('fs');
const attempt = (act) => { try { console.log(act()); } catch (error) { console.log(error.message, Object.keys(error)); } };
fs.mkdirSync('box');
fs.writeFileSync('box/b.txt', 'one');
fs.appendFileSync('box/b.txt', Buffer.from(' two'));
fs.copyFileSync('box/b.txt', 'box/a.txt');
attempt(() => [fs.readdirSync('box'), fs.statSync('box/a.txt').size, fs.statSync('box').isDirectory(), fs.existsSync('none')]);
attempt(() => fs.readFileSync('box/a.txt'));
attempt(() => fs.readFileSync('box'));
attempt(() => fs.mkdirSync('box'));
attempt(() => fs.rmdirSync('box'));
attempt(() => fs.renameSync('none', 'other'));
attempt(() => fs.readFileSync('box/a.txt/below'));
fs.open('box/a.txt', 'r+', (error, fd) => fs.write(fd, 'ONE', 0, (error, written) => {
  fs.read(fd, Buffer.alloc(5), 0, 5, 0, (error, count, buffer) => fs.close(fd, (closing) => {
    console.log(error, written, count, buffer.toString(), closing);
    fs.readFile('none.txt', 'utf8', (error, text) => console.log(error, text));
  }));
}));
