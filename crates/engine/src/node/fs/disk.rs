//! The in-memory disk: the snippet itself, the files of its `// file:` comments, and what it writes.

use crate::host::HostRef;
use crate::node::main_module::{self, DIRECTORY};
use crate::node::path;
use std::cell::Cell;
use std::collections::BTreeMap;
use tickline_trace::NoteKind;

/// The first descriptor that a script gets.
const FIRST_DESCRIPTOR: usize = 17;
const ENTRY_BYTES: usize = 64;
const DIRECTIVE: &str = "// file:";

/// A system error's code.
pub(super) type Attempt<T> = Result<T, &'static str>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Folder,
    /// An index into the contents, which an open descriptor keeps after the name has gone.
    File(usize),
}

struct Open {
    entry: Entry,
    position: usize,
    reads: bool,
    writes: bool,
    appends: bool,
}

pub(in crate::node) struct Disk {
    entries: BTreeMap<String, Entry>,
    contents: Vec<Vec<u8>>,
    open: Vec<Option<Open>>,
    pub(super) bill: Bill,
}

/// The work done, and the bytes taken and given back, since the host last paid.
#[derive(Default)]
pub(super) struct Bill {
    pub fuel: Cell<u64>,
    pub taken: usize,
    pub freed: usize,
}

impl Disk {
    pub(super) fn new(host: HostRef) -> Self {
        let entries = ["/", DIRECTORY, "/tmp"].map(|folder| (folder.to_owned(), Entry::Folder)).into();
        let mut disk = Self { entries, contents: Vec::new(), open: Vec::new(), bill: Bill::default() };
        let source = host.program.text();
        disk.add_file(main_module::filename(host).to_owned(), source.into());
        for (name, text) in source.lines().filter_map(|line| line.trim().strip_prefix(DIRECTIVE)?.split_once(" =")) {
            let name = path::resolve(name.trim());
            if disk.make_folders(path::split(&name).0).is_ok() && disk.find(&name) != Ok(Entry::Folder) {
                disk.add_file(name, text.trim().replace("\\n", "\n").into());
            }
        }
        disk
    }

    fn add_file(&mut self, name: String, content: Vec<u8>) -> Entry {
        let entry = Entry::File(self.contents.len());
        self.contents.push(content);
        self.insert(name, entry);
        entry
    }

    fn insert(&mut self, name: String, entry: Entry) {
        self.bill.taken += name.len() + ENTRY_BYTES;
        self.entries.insert(name, entry);
    }

    fn get(&self, name: &str) -> Option<Entry> {
        self.bill.fuel.update(|fuel| fuel + 4 + name.len() as u64 / 64);
        self.entries.get(name).copied()
    }

    pub(super) fn find(&self, name: &str) -> Attempt<Entry> {
        let is_below_file =
            || name.match_indices('/').any(|(end, _)| matches!(self.get(&name[..end]), Some(Entry::File(_))));
        self.get(name).ok_or_else(|| if is_below_file() { "ENOTDIR" } else { "ENOENT" })
    }

    fn folder(&self, name: &str) -> Attempt<()> {
        if self.find(name)? == Entry::Folder { Ok(()) } else { Err("ENOTDIR") }
    }

    pub(super) fn content(&self, entry: Entry) -> Attempt<&[u8]> {
        match entry {
            Entry::File(index) => Ok(&self.contents[index]),
            Entry::Folder => Err("EISDIR"),
        }
    }

    /// The paths of everything below a folder.
    fn below(&self, folder: &str) -> Vec<String> {
        let prefix = format!("{}/", folder.trim_end_matches('/'));
        let after = self.entries.range(prefix.clone()..).map(|(name, _)| name);
        let below = after.take_while(|name| name.starts_with(&prefix)).filter(|name| *name != "/");
        below.inspect(|name| self.bill.fuel.update(|fuel| fuel + 16 + name.len() as u64 / 16)).cloned().collect()
    }

    pub(super) fn list(&self, folder: &str) -> Attempt<Vec<(String, Entry)>> {
        self.folder(folder)?;
        let children = self.below(folder).into_iter().filter(|name| path::split(name).0 == folder);
        Ok(children.map(|name| (path::split(&name).1.to_owned(), self.entries[&name])).collect())
    }

    pub(super) fn make_folder(&mut self, name: &str) -> Attempt<()> {
        self.folder(path::split(name).0)?;
        if self.entries.contains_key(name) {
            return Err("EEXIST");
        }
        self.insert(name.to_owned(), Entry::Folder);
        Ok(())
    }

    /// Returns the first folder that it had to make.
    pub(super) fn make_folders(&mut self, name: &str) -> Attempt<Option<String>> {
        let mut first = None;
        for end in name.match_indices('/').map(|(end, _)| end).skip(1).chain([name.len()]) {
            if self.get(&name[..end]) != Some(Entry::Folder) {
                self.make_folder(&name[..end])?;
                first.get_or_insert_with(|| name[..end].to_owned());
            }
        }
        Ok(first)
    }

    pub(super) fn remove_file(&mut self, name: &str) -> Attempt<()> {
        self.content(self.find(name)?)?;
        self.remove_all(name)
    }

    pub(super) fn remove_folder(&mut self, name: &str) -> Attempt<()> {
        if self.list(name)?.is_empty() { self.remove_all(name) } else { Err("ENOTEMPTY") }
    }

    pub(super) fn remove_all(&mut self, name: &str) -> Attempt<()> {
        self.find(name)?;
        for below in self.below(name) {
            self.entries.remove(&below);
        }
        self.entries.remove(name);
        Ok(())
    }

    pub(super) fn rename(&mut self, from: &str, to: &str) -> Attempt<()> {
        let entry = self.find(from)?;
        self.folder(path::split(to).0)?;
        match self.find(to) {
            _ if from == to => return Ok(()),
            _ if from == "/" || to.starts_with(&format!("{from}/")) => return Err("EINVAL"),
            Ok(_) if entry == Entry::Folder => self.remove_folder(to)?,
            Ok(_) => self.remove_file(to)?,
            Err(_) => {}
        }
        for name in self.below(from).into_iter().chain([from.to_owned()]) {
            if let Some(moved) = self.entries.remove(&name) {
                self.insert(format!("{to}{}", &name[from.len()..]), moved);
            }
        }
        Ok(())
    }

    /// `flags` are Node's: `r`, `w+`, `ax` and so on.
    pub(super) fn open(&mut self, name: &str, flags: &str) -> Attempt<usize> {
        let (creates, is_both) = (!flags.contains('r'), flags.contains('+'));
        let entry = match self.find(name) {
            Ok(_) if flags.contains('x') => return Err("EEXIST"),
            Ok(Entry::Folder) if creates || is_both => return Err("EISDIR"),
            Err(_) if creates => {
                self.folder(path::split(name).0).map(|()| self.add_file(name.to_owned(), Vec::new()))?
            }
            found => found?,
        };
        if let (Entry::File(index), true) = (entry, flags.contains('w')) {
            self.bill.freed += std::mem::take(&mut self.contents[index]).len();
        }
        let (reads, writes, appends) = (!creates || is_both, creates || is_both, flags.contains('a'));
        self.open.push(Some(Open { entry, position: 0, reads, writes, appends }));
        Ok(FIRST_DESCRIPTOR + self.open.len() - 1)
    }

    fn opened(&mut self, descriptor: usize) -> Attempt<&mut Open> {
        self.open.get_mut(descriptor.wrapping_sub(FIRST_DESCRIPTOR)).and_then(Option::as_mut).ok_or("EBADF")
    }

    pub(super) fn entry_of(&mut self, descriptor: usize) -> Attempt<Entry> {
        Ok(self.opened(descriptor)?.entry)
    }

    pub(super) fn close(&mut self, descriptor: usize) -> Attempt<()> {
        self.opened(descriptor)?;
        self.open[descriptor - FIRST_DESCRIPTOR] = None;
        while self.open.pop_if(|open| open.is_none()).is_some() {}
        Ok(())
    }

    /// With no `position`, from the descriptor's own, which then moves.
    pub(super) fn read(&mut self, descriptor: usize, most: usize, position: Option<usize>) -> Attempt<Vec<u8>> {
        let &mut Open { entry, position: own, reads: true, .. } = self.opened(descriptor)? else { return Err("EBADF") };
        let rest = self.content(entry)?.get(position.unwrap_or(own)..).unwrap_or_default();
        let bytes = rest[..most.min(rest.len())].to_vec();
        if position.is_none() {
            self.opened(descriptor)?.position += bytes.len();
        }
        Ok(bytes)
    }

    pub(super) fn write(&mut self, descriptor: usize, bytes: &[u8], position: Option<usize>) -> Attempt<()> {
        let &mut Open { entry: Entry::File(index), position: own, writes: true, appends, .. } =
            self.opened(descriptor)?
        else {
            return Err("EBADF");
        };
        let content = &mut self.contents[index];
        let start = if appends { content.len() } else { position.unwrap_or(own) };
        let end = start + bytes.len();
        self.bill.taken += end.saturating_sub(content.len());
        content.resize(content.len().max(end), 0);
        content[start..end].copy_from_slice(bytes);
        if position.is_none() {
            self.opened(descriptor)?.position = end;
        }
        Ok(())
    }
}

/// Tells the reader that a file is missing here too, and offers the comment that makes it.
pub(super) fn note_missing(host: HostRef, name: &str) {
    let resolved = path::resolve(name);
    let path = resolved.strip_prefix(DIRECTORY).and_then(|rest| rest.strip_prefix('/')).unwrap_or(&resolved);
    // Such a name would not stay inside the comment.
    if name.is_empty() || path.contains(|c: char| c.is_control() || "\u{2028}\u{2029}=<".contains(c)) {
        return;
    }
    let content = if path.ends_with(".json") { "{}" } else { "some text" };
    let fix = host.program.line_at_top(&format!("{DIRECTIVE} {path} = {content}"));
    host.note(NoteKind::MissingFile { path: path.to_owned(), fix });
}
