//! `Stats` and `Dirent`.

use super::disk::Entry;
use super::with_disk;
use crate::host::{Call, HostRef};
use crate::language::EPOCH_MS;
use crate::node::members::{self, Table};
use rquickjs::{Object, Result, Value};

const FILE_MODE: usize = 0o100_644;
const FOLDER_MODE: usize = 0o040_755;
const BLOCK: usize = 4096;
/// Every file was made and last touched a minute before the virtual clock starts.
const MADE_MS: f64 = EPOCH_MS - 60_000.0;

const KINDS: Table = &[
    ("isFile", |call| has_mode(call, FILE_MODE)),
    ("isDirectory", |call| has_mode(call, FOLDER_MODE)),
    ("isSymbolicLink isBlockDevice isCharacterDevice isFIFO isSocket", |call| call.host.value(false)),
];

fn has_mode<'js>(call: &Call<'js>, mode: usize) -> Result<Value<'js>> {
    call.host.value(members::count(&call.host.get(&call.this, "mode")?) == Some(mode))
}

fn mode(entry: Entry) -> usize {
    if entry == Entry::Folder { FOLDER_MODE } else { FILE_MODE }
}

pub(super) fn class(host: HostRef) -> Result<Value> {
    members::once(host, "Stats", |host| members::class(host, "Stats", None, |_, _| Ok(()), KINDS))
}

pub(super) fn stats(host: HostRef, entry: Entry) -> Result<Value> {
    let stats = members::instance(&class(host)?)?;
    let size = with_disk(host, |disk| disk.content(entry).map_or(BLOCK, <[u8]>::len));
    let inode = if let Entry::File(index) = entry { index + 2 } else { 1 };
    let numbers = [1, mode(entry), 1, 1000, 1000, 0, BLOCK, inode, size, size.div_ceil(BLOCK) * 8];
    let mut named = "dev mode nlink uid gid rdev blksize ino size blocks".split(' ').zip(numbers);
    named.try_for_each(|(name, number)| host.set(&stats, name, number))?;
    let times = ["atime", "mtime", "ctime", "birthtime"];
    times.iter().try_for_each(|name| host.set(&stats, &format!("{name}Ms"), MADE_MS))?;
    for name in times {
        host.define(&stats, name, &host.new_intrinsic("Date", &[host.value(MADE_MS)?])?, host.version() < 22)?;
    }
    Ok(stats.into_value())
}

pub(super) fn dirent<'js>(host: HostRef<'js>, name: &str, entry: Entry, folder: Value<'js>) -> Result<Value<'js>> {
    let class = members::once(host, "Dirent", |host| members::class(host, "Dirent", None, |_, _| Ok(()), KINDS))?;
    let dirent: Object = members::instance(&class)?;
    host.set(&dirent, "name", name)?;
    host.define(&dirent, "mode", &host.value(mode(entry))?, false)?;
    if host.version() >= 20 {
        host.set(&dirent, "parentPath", folder)?;
    }
    Ok(dirent.into_value())
}
