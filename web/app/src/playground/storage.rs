//! Drafts and preferences, in the browser's storage.

use crate::glue;
use tickline_model::drafts::{Drafts, Store};
use tickline_trace::{Language, Theme};

// `web/glue/playground.ts` reads these two before the wasm has loaded.
const LANGUAGE: &str = "tickline.language";
const THEME: &str = "tickline.theme";

pub type Storage = Drafts<glue::Store>;

pub fn drafts() -> Storage {
    let page = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
    Drafts::new(glue::shared_store(), glue::tab_store(), page)
}

pub fn language() -> Option<Language> {
    Language::from_tag(&glue::shared_store().read(LANGUAGE)?)
}

pub fn keep_language(language: Language) {
    glue::shared_store().write(LANGUAGE, language.id());
}

pub fn keep_theme(theme: Theme) {
    glue::shared_store().write(THEME, theme.id());
}

impl Store for glue::Store {
    fn keys(&self) -> Vec<String> {
        self.keys()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.read(key)
    }

    fn write(&self, key: &str, value: &str) -> bool {
        self.write(key, value)
    }

    fn remove(&self, key: &str) {
        self.remove(key);
    }
}
