use std::{collections::BTreeSet, fs};
use tickline_lessons::{DEFAULT_SNIPPET, Group, search, syllabus::Syllabus};
use tickline_trace::{Language, Runtime};

fn groups(language: Language) -> Vec<Group> {
    Syllabus::load().unwrap().groups(language).unwrap()
}

fn found(language: Language, query: &str) -> Vec<String> {
    search(&groups(language), query).into_iter().flat_map(|group| group.lessons).map(|lesson| lesson.id).collect()
}

#[test]
fn every_lesson_has_two_or_three_sentences_in_each_language() {
    for lesson in Language::ALL.into_iter().flat_map(groups).flat_map(|group| group.lessons) {
        let sentences = format!("{} ", lesson.text).replace('。', ". ").matches(". ").count();
        assert!((2..=3).contains(&sentences), "{}: {}", lesson.id, lesson.text);
        assert!(!lesson.text.ends_with('`'), "code is left open in {}: {}", lesson.id, lesson.text);
    }
}

#[test]
fn every_snippet_is_a_lesson() {
    let listed: BTreeSet<_> = Syllabus::load().unwrap().entries.into_iter().map(|entry| entry.file).collect();
    let files = fs::read_dir("snippets").unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    assert_eq!(listed, files.collect());
}

#[test]
fn every_lane_has_a_claim() {
    for entry in Syllabus::load().unwrap().entries {
        for lane in &entry.lanes {
            assert!(entry.claims.iter().any(|claim| claim.on.contains(lane)), "{} on {lane:?}", entry.file);
        }
    }
}

#[test]
fn the_default_snippet_is_a_lesson_on_the_default_lanes() {
    let mut lessons = groups(Language::English).into_iter().flat_map(|group| group.lessons);
    let lesson = lessons.find(|lesson| lesson.source == DEFAULT_SNIPPET).unwrap();
    assert_eq!(lesson.lanes, Runtime::DEFAULT_LANES);
}

#[test]
fn search_needs_every_word_in_any_case() {
    assert_eq!(found(Language::English, "MUTATIONOBSERVER"), ["mutation-observer"]);
    assert_eq!(found(Language::English, " myths  posttask "), ["myth-one-task-queue"]);
    assert_eq!(found(Language::Chinese, "饿死　微任务"), ["starvation"]);
    assert_eq!(search(&groups(Language::English), "no-such-word"), []);
    assert_eq!(search(&groups(Language::English), ""), groups(Language::English));
}
