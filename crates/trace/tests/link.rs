use proptest::prelude::*;
use tickline_trace::limits::SOURCE_BYTES;
use tickline_trace::*;

/// Written by version 1. It must open, whole, in every later release.
const PUBLISHED: &str = "v1-zxjQfeUOK20fp15XfLaRTAWQ5DhP3IJb0IMuQ5P7GV202I0N8FhOYx0C6OCYBDdgA0NNoky0nQdQ0ZdKuWbC5T50ERSyuno8Rr0zKtQydiWth8nzsuAwMxMF5EkFW7hNKCJ9PEah17I6mfJ83XnR6m0trDqG5lHHm36X3NL6heB27100";

fn sample() -> Link {
    let races = [
        Race::BeforeTimerCall,
        Race::BeforeLoop,
        Race::DuringTurn,
        Race::LateWake,
        Race::SlowIo,
        Race::IoOvertakes,
        Race::FramePhase,
        Race::IdleBeforeFrame,
        Race::FirstPrint,
        Race::TaskBeforeLoad,
        Race::RandomSeed,
    ];
    let choices = (0..).zip(races).map(|(nth, race)| Departure { race, nth, answer: 1 }).collect();
    Link {
        source: "setTimeout(() => console.log('宏任务 🎉'))\r\n".into(),
        kind: SourceKind::Module,
        lanes: vec![Runtime::Firefox.into(), LaneChoice { runtime: Runtime::Node10, choices }],
        cursor: Some(Cursor { mode: StepMode::Event, step: 300 }),
        quiz: true,
        language: Some(Language::Chinese),
        theme: Some(Theme::Dark),
        autoplay: false,
        editable: true,
    }
}

#[test]
fn a_published_link_opens() {
    assert_eq!(Link::decode(PUBLISHED), Ok(sample()), "today's form: {:?}", sample().encode());
}

#[test]
fn every_prefix_is_cut() {
    for end in 2..PUBLISHED.len() {
        assert_eq!(Link::decode(&PUBLISHED[..end]), Err(LinkError::Cut), "{end}");
    }
}

#[test]
fn text_glued_to_the_end_is_ignored() {
    for tail in [").", "。", "?from=timeline", "%20see"] {
        assert_eq!(Link::decode(&format!("#{PUBLISHED}{tail}")), Ok(sample()));
    }
}

#[test]
fn other_fragments_are_named() {
    for (fragment, error) in [
        ("", LinkError::NotALink),
        ("#main", LinkError::NotALink),
        ("very-long", LinkError::NotALink),
        ("v2-abc", LinkError::Newer),
        ("v10-abc", LinkError::Newer),
        ("v1-宏任务宏任务", LinkError::Damaged),
        (&PUBLISHED.replacen(&PUBLISHED[40..44], "0000", 1), LinkError::Damaged),
    ] {
        assert_eq!(Link::decode(fragment), Err(error), "{fragment}");
    }
}

#[test]
fn the_source_limit_is_exact() {
    let largest = Link::new("x".repeat(SOURCE_BYTES));
    assert_eq!(Link::decode(&largest.encode().unwrap()), Ok(largest));
    assert_eq!(Link::new("x".repeat(SOURCE_BYTES + 1)).encode(), Err(LinkError::TooLarge));
}

proptest! {
    #[test]
    fn any_source_returns_as_letters_and_digits(source: String, step: u32, autoplay: bool) {
        let link = Link { cursor: Some(Cursor { mode: StepMode::Callback, step }), autoplay, ..Link::new(source) };
        let fragment = link.encode().unwrap();
        prop_assert!(fragment[3..].bytes().all(|byte| byte.is_ascii_alphanumeric()));
        prop_assert_eq!(Link::decode(&fragment), Ok(link));
    }

    #[test]
    fn an_edit_never_opens_as_something_else(at in 0..PUBLISHED.len(), removed in 0..3_usize, added in "[0-9a-zA-Z%中]{0,3}") {
        let mut fragment = PUBLISHED.to_owned();
        fragment.replace_range(at..(at + removed).min(PUBLISHED.len()), &added);
        if let Ok(link) = Link::decode(&fragment) {
            prop_assert_eq!(link, sample());
        }
    }

    #[test]
    fn noise_is_refused(noise in "v1-[0-9a-zA-Z]{0,200}|.*") {
        prop_assert!(Link::decode(&noise).is_err());
    }
}
