//! `path`, in its POSIX form.

use super::errors;
use super::main_module::DIRECTORY;
use super::members::{self, Table};
use crate::host::{Call, HostRef};
use rquickjs::{Result, Value};

const FUNCTIONS: Table = &[
    ("resolve", |call| {
        let parts = all(call)?;
        call.host.value(resolve(&parts[parts.iter().rposition(|part| part.starts_with('/')).unwrap_or(0)..].join("/")))
    }),
    ("join", |call| call.host.value(normalize(&all(call)?.join("/")))),
    ("normalize", |call| call.host.value(normalize(&arg(call, 0)?))),
    ("isAbsolute", |call| call.host.value(arg(call, 0)?.starts_with('/'))),
    ("dirname", |call| call.host.value(Some(split(&arg(call, 0)?).0).filter(|name| !name.is_empty()).unwrap_or("."))),
    ("extname", |call| call.host.value(extension(split(&arg(call, 0)?).1))),
    ("basename", |call| {
        let (path, suffix) = (arg(call, 0)?, if call.arg(1).is_undefined() { String::new() } else { arg(call, 1)? });
        let base = split(&path).1;
        call.host.value(base.strip_suffix(&suffix).filter(|rest| !rest.is_empty() || path == suffix).unwrap_or(base))
    }),
    ("relative", |call| {
        let (from, to) = (resolve(&arg(call, 0)?), resolve(&arg(call, 1)?));
        let (from, to) = (segments(&from), segments(&to));
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        call.host.value([&vec![".."; from.len() - shared], &to[shared..]].concat().join("/"))
    }),
    ("parse", |call| {
        let (path, parsed) = (arg(call, 0)?, call.host.object()?);
        let (root, (dir, base)) = (if path.starts_with('/') { "/" } else { "" }, split(&path));
        let (name, ext) = base.split_at(base.len() - extension(base).len());
        members::set_all(
            call.host,
            &parsed,
            &[("root", root), ("dir", dir), ("base", base), ("ext", ext), ("name", name)],
        )?;
        Ok(parsed.into_value())
    }),
];

pub(super) fn module(host: HostRef) -> Result<Value> {
    let path = members::module(host, "path", FUNCTIONS, "format win32 toNamespacedPath@9 matchesGlob@22")?;
    members::set_all(host, &path, &[("sep", "/"), ("delimiter", ":")])?;
    host.set(&path, "posix", path.clone())?;
    Ok(path.into_value())
}

fn arg(call: &Call, index: usize) -> Result<String> {
    errors::string(call.host, "path", &call.arg(index))
}

fn all(call: &Call) -> Result<Vec<String>> {
    (0..call.args.len())
        .map(|index| arg(call, index))
        .filter(|part| !part.as_ref().is_ok_and(String::is_empty))
        .collect()
}

fn segments(path: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." if kept.last().is_some_and(|last| *last != "..") => kept.truncate(kept.len() - 1),
            ".." if path.starts_with('/') => {}
            _ => kept.push(segment),
        }
    }
    kept
}

fn normalize(path: &str) -> String {
    let (body, end) = (segments(path).join("/"), if path.ends_with('/') { "/" } else { "" });
    match (path.starts_with('/'), body.is_empty()) {
        (true, true) => "/".to_owned(),
        (true, false) => format!("/{body}{end}"),
        (false, true) => format!(".{end}"),
        (false, false) => body + end,
    }
}

/// An absolute path with no `.`, `..` or final slash.
pub(super) fn resolve(path: &str) -> String {
    let base = if path.starts_with('/') { "" } else { DIRECTORY };
    format!("/{}", segments(&format!("{base}/{path}")).join("/"))
}

/// Its folder and its last name.
pub(super) fn split(path: &str) -> (&str, &str) {
    match path.trim_end_matches('/').rsplit_once('/') {
        Some(("", base)) => ("/", base),
        Some(parts) => parts,
        None if path.starts_with('/') => ("/", ""),
        None => ("", path.trim_end_matches('/')),
    }
}

fn extension(base: &str) -> &str {
    base.rfind('.').filter(|&dot| dot > 0 && base != "..").map_or("", |dot| &base[dot..])
}
