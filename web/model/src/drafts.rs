//! Saved snippets. A page only ever writes to a draft that it began itself, so no tab, link or lesson can
//! overwrite earlier work.

use std::cell::Cell;
use tickline_trace::{Runtime, SourceKind};

const PREFIX: &str = "tickline.draft.";
/// In the tab's store: the key of the draft that the tab is on.
const CURRENT: &str = "tickline.current";

pub trait Store {
    fn keys(&self) -> Vec<String>;
    fn read(&self, key: &str) -> Option<String>;
    /// False when the value could not be kept.
    fn write(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub source: String,
    pub kind: SourceKind,
    pub lanes: Vec<Runtime>,
    /// Milliseconds since 1970.
    pub saved: u64,
}

impl Draft {
    /// Version 1: `1 SAVED KIND LANES`, a line break, then the source as it is.
    fn encode(&self) -> String {
        let kind = if self.kind == SourceKind::Module { "module" } else { "script" };
        let lanes: Vec<_> = self.lanes.iter().map(|runtime| runtime.id()).collect();
        format!("1 {} {kind} {}\n{}", self.saved, lanes.join(","), self.source)
    }

    fn decode(text: &str) -> Option<Self> {
        let (header, source) = text.split_once('\n')?;
        let ["1", saved, kind, lanes] = header.split(' ').collect::<Vec<_>>()[..] else { return None };
        Some(Self {
            source: source.into(),
            kind: if kind == "module" { SourceKind::Module } else { SourceKind::Detect },
            lanes: lanes.split(',').filter_map(Runtime::from_id).collect(),
            saved: saved.parse().ok()?,
        })
    }
}

pub struct Drafts<S> {
    shared: S,
    /// Survives a reload of this tab only. It takes the drafts that `shared` refuses.
    tab: S,
    /// Sets this page load's keys apart from every other's.
    page: u32,
    begun: Cell<u32>,
}

impl<S: Store> Drafts<S> {
    pub fn new(shared: S, tab: S, page: u32) -> Self {
        Self { shared, tab, page, begun: Cell::new(0) }
    }

    /// What this tab was on, else the newest draft of any tab.
    pub fn current(&self) -> Option<Draft> {
        let own = self.tab.read(CURRENT).and_then(|key| self.read(&key));
        own.or_else(|| self.list().into_iter().next())
    }

    /// Newest first, each text once, without the blank ones.
    pub fn list(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for draft in self.keys().iter().filter_map(|key| self.read(key)) {
            let at = drafts.partition_point(|other| other.saved >= draft.saved);
            if !draft.source.trim().is_empty() && !drafts[..at].iter().any(|newer| newer.source == draft.source) {
                drafts.retain(|older| older.source != draft.source);
                drafts.insert(at, draft);
            }
        }
        drafts
    }

    /// Leaves the draft in hand as it is: the next save starts another.
    pub fn begin_another(&self) {
        self.begun.set(self.begun.get() + 1);
    }

    /// Makes an earlier draft the one that a reload brings back.
    pub fn turn_to(&self, source: &str) {
        if let Some(key) = self.keys_of(source).next() {
            self.tab.write(CURRENT, &key);
        }
    }

    pub fn save(&self, draft: &Draft) {
        let key = format!("{PREFIX}{}-{}", self.page, self.begun.get());
        let text = draft.encode();
        if self.shared.write(&key, &text) {
            self.tab.remove(&key);
        } else {
            self.tab.write(&key, &text);
        }
        if self.tab.read(CURRENT).as_ref() != Some(&key) {
            self.tab.write(CURRENT, &key);
        }
    }

    /// Whether closing this tab would lose a draft.
    pub fn at_risk(&self) -> bool {
        self.tab.keys().iter().any(|key| key.starts_with(PREFIX))
    }

    pub fn delete(&self, source: &str) {
        for key in self.keys_of(source) {
            self.shared.remove(&key);
            self.tab.remove(&key);
        }
    }

    fn keys_of(&self, source: &str) -> impl Iterator<Item = String> {
        self.keys().into_iter().filter(move |key| self.read(key).is_some_and(|draft| draft.source == source))
    }

    fn keys(&self) -> Vec<String> {
        self.tab.keys().into_iter().chain(self.shared.keys()).filter(|key| key.starts_with(PREFIX)).collect()
    }

    fn read(&self, key: &str) -> Option<Draft> {
        Draft::decode(&self.tab.read(key).or_else(|| self.shared.read(key))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{cell::RefCell, collections::BTreeMap};

    #[derive(Default)]
    struct Memory {
        entries: RefCell<BTreeMap<String, String>>,
        full: Cell<bool>,
    }

    impl Store for &Memory {
        fn keys(&self) -> Vec<String> {
            self.entries.borrow().keys().cloned().collect()
        }
        fn read(&self, key: &str) -> Option<String> {
            self.entries.borrow().get(key).cloned()
        }
        fn write(&self, key: &str, value: &str) -> bool {
            if !self.full.get() {
                self.entries.borrow_mut().insert(key.into(), value.into());
            }
            !self.full.get()
        }
        fn remove(&self, key: &str) {
            self.entries.borrow_mut().remove(key);
        }
    }

    fn draft(source: &str, saved: u64) -> Draft {
        Draft { source: source.into(), kind: SourceKind::Detect, lanes: vec![Runtime::Node8], saved }
    }

    fn sources(drafts: &Drafts<&Memory>) -> Vec<String> {
        drafts.list().into_iter().map(|draft| draft.source).collect()
    }

    #[test]
    fn version_1_opens() {
        let stored = "1 1798900000000 module firefox,node11\nconsole.log('你好 🎉')\n\nawait 1\n";
        let expected = Draft {
            source: "console.log('你好 🎉')\n\nawait 1\n".into(),
            kind: SourceKind::Module,
            lanes: vec![Runtime::Firefox, Runtime::Node11],
            saved: 1_798_900_000_000,
        };
        assert_eq!(Draft::decode(stored).as_ref(), Some(&expected));
        assert_eq!(expected.encode(), stored);
    }

    #[test]
    fn two_tabs_keep_their_own_work() {
        let [shared, first_tab, second_tab] = <[Memory; 3]>::default();
        Drafts::new(&shared, &first_tab, 1).save(&draft("first", 1));
        let second = Drafts::new(&shared, &second_tab, 2);
        assert_eq!(second.current(), Some(draft("first", 1)));
        second.save(&draft("second", 2));

        let reloaded = Drafts::new(&shared, &first_tab, 3);
        assert_eq!(reloaded.current(), Some(draft("first", 1)));
        assert_eq!(sources(&reloaded), ["second", "first"]);
    }

    #[test]
    fn typing_updates_one_draft_until_another_is_begun() {
        let [shared, tab] = <[Memory; 2]>::default();
        let drafts = Drafts::new(&shared, &tab, 1);
        for (saved, source) in [(1, "mi"), (2, "mine")] {
            drafts.save(&draft(source, saved));
        }
        for (saved, source) in [(3, "lesson"), (4, " "), (5, "mine")] {
            drafts.begin_another();
            drafts.save(&draft(source, saved));
        }
        assert_eq!(sources(&drafts), ["mine", "lesson"]);
        drafts.delete("mine");
        assert_eq!(sources(&drafts), ["lesson"]);
    }

    #[test]
    fn full_storage_falls_back_on_the_tab() {
        let [shared, tab] = <[Memory; 2]>::default();
        let drafts = Drafts::new(&shared, &tab, 1);
        drafts.save(&draft("short", 1));
        shared.full.set(true);
        drafts.save(&draft("longer", 2));
        assert!(drafts.at_risk());
        assert_eq!(Drafts::new(&shared, &tab, 2).current(), Some(draft("longer", 2)));

        shared.full.set(false);
        drafts.save(&draft("longest", 3));
        assert!(!drafts.at_risk());
        assert_eq!(sources(&drafts), ["longest"]);
    }

    #[test]
    fn a_later_version_is_left_alone() {
        let [shared, tab] = <[Memory; 2]>::default();
        (&shared).write("tickline.draft.9-0", "2 whatever comes next\nx");
        let drafts = Drafts::new(&shared, &tab, 1);
        drafts.delete("x");
        assert_eq!(drafts.current(), None);
        assert_eq!((&shared).keys().len(), 1);
    }
}
