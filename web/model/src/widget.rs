//! The attributes of `<tickline-embed>`, read as a link. Published posts depend on every name and value here.

use tickline_trace::{Cursor, Language, Link, MAX_LANES, Runtime, SourceKind, StepMode, Theme};

/// An attribute that could not be used, so that its default applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub attribute: &'static str,
    pub value: String,
}

pub fn read(code: String, attribute: &dyn Fn(&str) -> Option<String>) -> (Link, Option<Mistake>) {
    let mut link = Link {
        kind: if attribute("module").is_some() { SourceKind::Module } else { SourceKind::Detect },
        language: attribute("lang").as_deref().and_then(Language::from_tag),
        theme: attribute("theme").as_deref().and_then(Theme::from_id),
        quiz: attribute("quiz").is_some(),
        autoplay: attribute("autoplay").is_some(),
        editable: attribute("editable").is_some(),
        ..Link::new(code)
    };
    let mut mistake = None;
    if let Some(value) = attribute("step") {
        match value.parse() {
            Ok(step) => link.cursor = Some(Cursor { mode: StepMode::Callback, step }),
            Err(_) => mistake = Some(Mistake { attribute: "step", value }),
        }
    }
    if let Some(value) = attribute("runtimes") {
        let ids = value.split([',', ' ']).filter(|id| !id.is_empty());
        let lanes: Option<Vec<_>> = ids.map(|id| Runtime::from_id(&id.to_ascii_lowercase()).map(Into::into)).collect();
        match lanes.filter(|lanes| (1..=MAX_LANES).contains(&lanes.len())) {
            Some(lanes) => link.lanes = lanes,
            None => mistake = Some(Mistake { attribute: "runtimes", value }),
        }
    }
    (link, mistake)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(attributes: &[(&str, &str)]) -> (Link, Option<Mistake>) {
        read("1".into(), &|name| attributes.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).into()))
    }

    #[test]
    fn no_attributes_give_the_defaults() {
        assert_eq!(with(&[]), (Link::new("1"), None));
    }

    #[test]
    fn every_published_attribute_is_read() {
        let values = [("runtimes", "browser, Node8,node26"), ("lang", "zh-CN"), ("theme", "dark"), ("step", "3")];
        let switches = ["autoplay", "quiz", "editable", "module"].map(|name| (name, ""));
        let expected = Link {
            source: "1".into(),
            kind: SourceKind::Module,
            lanes: [Runtime::Chromium, Runtime::Node8, Runtime::Node26].map(Into::into).into(),
            cursor: Some(Cursor { mode: StepMode::Callback, step: 3 }),
            quiz: true,
            language: Some(Language::Chinese),
            theme: Some(Theme::Dark),
            autoplay: true,
            editable: true,
        };
        assert_eq!(with(&[values, switches].concat()), (expected, None));
    }

    #[test]
    fn a_bad_value_is_named_and_left_at_its_default() {
        let too_many = "node,".repeat(MAX_LANES + 1);
        let bad = [("runtimes", "node10,deno"), ("runtimes", ""), ("runtimes", &too_many), ("step", "-1")];
        for (attribute, value) in bad {
            assert_eq!(with(&[(attribute, value)]), (Link::new("1"), Some(Mistake { attribute, value: value.into() })));
        }
    }
}
