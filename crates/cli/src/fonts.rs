//! The system's fonts, in the order that suits the drawing.

use resvg::usvg::fontdb::{Database, FaceInfo, Weight};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver, Group, Node};
use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

pub struct Fonts {
    system: FontdbResolver,
    /// resvg asks again for each frame, and `system` copies the file each time: 20 MB for a Chinese font.
    loaded: Mutex<HashMap<FontKey, Option<FontData>>>,
}

impl Fonts {
    /// `None` on a system with no fonts.
    pub fn load() -> Option<Self> {
        let mut system = Database::new();
        system.load_system_fonts();
        let mut faces: Vec<FaceInfo> = system.faces().cloned().collect();
        // The first face that has a character stands in for a font that lacks it.
        faces.sort_by_key(|face| {
            let is = |word: &str| face.families.iter().any(|(name, _)| name.contains(word));
            (is("Serif"), face.weight != Weight::NORMAL, !is(" SC"), !is("Mono"))
        });
        let mut sorted = Database::new();
        // resvg's last resort, which must exist or the text is dropped.
        sorted.set_serif_family(&faces.first()?.families.first()?.0);
        faces.into_iter().for_each(|face| _ = sorted.push_face_info(face));
        Some(Self { system: FontdbResolver::new(move || sorted), loaded: Mutex::default() })
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.system.select_font(font)
    }

    /// resvg gives up on a line at the first character that no font has, which would lose the Chinese after an emoji.
    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let chinese = || self.system.select_fallback('中', font, used).filter(|_| used.len() == 1);
        self.system.select_fallback(character, font, used).or_else(chinese)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.loaded.lock().ok()?.entry(key).or_insert_with(|| self.system.load(key)).clone()
    }
}

/// Adds the characters that were drawn as a font's "no such glyph" box.
pub fn find_missing(group: &Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            Node::Group(group) => find_missing(group, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                missing.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
            }
            _ => {}
        }
    }
}
