//! Version 1 of the link format. Published links depend on every detail here: to change one, add a version.

use super::base62::{self, BLOCK_BYTES, BLOCK_DIGITS};
use super::{LaneChoice, Link, LinkError, MAX_LANES};
use crate::limits::SOURCE_BYTES;
use crate::{Cursor, Departure, Language, Race, Runtime, SourceKind, StepMode, Theme};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

/// The length of the zlib stream comes first, so that a cut link can be told from a damaged one.
const LENGTH_BYTES: usize = 3;
const MAX_SETTINGS_BYTES: usize = 4096;
const MAX_INFLATED_BYTES: usize = SOURCE_BYTES + MAX_SETTINGS_BYTES;

const MODULE: u32 = 1;
const QUIZ: u32 = 1 << 1;
const AUTOPLAY: u32 = 1 << 2;
const EDITABLE: u32 = 1 << 3;
const BY_EVENT: u32 = 1 << 4;

/// A race is stored as its position here, so new ones go at the end.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Race")]
enum WireRace {
    BeforeTimerCall,
    BeforeLoop,
    DuringTurn,
    LateWake,
    SlowIo,
    IoOvertakes,
    FramePhase,
    IdleBeforeFrame,
    FirstPrint,
    TaskBeforeLoad,
    RandomSeed,
}

/// The race, which asking of it, and the answer.
#[derive(Serialize, Deserialize)]
struct WireDeparture(#[serde(with = "WireRace")] Race, u32, u8);

/// A runtime's id, and its departures.
type WireLane<'a> = (&'a str, Vec<WireDeparture>);

/// Everything but the source, which follows it as UTF-8.
#[derive(Serialize, Deserialize)]
struct Settings<'a> {
    flags: u32,
    step: Option<u32>,
    language: &'a str,
    theme: &'a str,
    lanes: Vec<WireLane<'a>>,
}

pub fn encode(link: &Link) -> Result<String, LinkError> {
    let flag = |set: bool, bit: u32| if set { bit } else { 0 };
    let settings = Settings {
        flags: flag(link.kind == SourceKind::Module, MODULE)
            | flag(link.quiz, QUIZ)
            | flag(link.autoplay, AUTOPLAY)
            | flag(link.editable, EDITABLE)
            | flag(link.cursor.is_some_and(|cursor| cursor.mode == StepMode::Event), BY_EVENT),
        step: link.cursor.map(|cursor| cursor.step),
        language: link.language.map_or("", Language::id),
        theme: link.theme.map_or("", Theme::id),
        lanes: (link.lanes.iter())
            .map(|lane| {
                (lane.runtime.id(), lane.choices.iter().map(|d| WireDeparture(d.race, d.nth, d.answer)).collect())
            })
            .collect(),
    };
    let mut plain = postcard::to_allocvec(&settings).map_err(|_| LinkError::Damaged)?;
    if link.source.len() > SOURCE_BYTES || plain.len() > MAX_SETTINGS_BYTES {
        return Err(LinkError::TooLarge);
    }
    check_lane_count(link.lanes.len())?;
    plain.extend(link.source.as_bytes());
    Ok(seal(&plain))
}

fn seal(plain: &[u8]) -> String {
    let stream = miniz_oxide::deflate::compress_to_vec_zlib(plain, 9);
    base62::encode(&[&(stream.len() as u32).to_le_bytes()[..LENGTH_BYTES], &stream].concat())
}

pub fn decode(payload: &str) -> Result<Link, LinkError> {
    let plain = inflate(payload.as_bytes())?;
    let (settings, source): (Settings, _) = postcard::take_from_bytes(&plain).map_err(|error| match error {
        // The checksum held, so an unknown race is a later release's.
        postcard::Error::SerdeDeCustom => LinkError::Newer,
        _ => LinkError::Damaged,
    })?;
    if source.len() > SOURCE_BYTES {
        return Err(LinkError::TooLarge);
    }
    check_lane_count(settings.lanes.len())?;
    let mut lanes = Vec::new();
    for (runtime, departures) in settings.lanes {
        lanes.push(LaneChoice {
            runtime: Runtime::from_id(runtime).ok_or(LinkError::Newer)?,
            choices: departures
                .into_iter()
                .map(|WireDeparture(race, nth, answer)| Departure { race, nth, answer })
                .collect(),
        });
    }
    let has = |bit: u32| settings.flags & bit != 0;
    let mode = if has(BY_EVENT) { StepMode::Event } else { StepMode::Callback };
    Ok(Link {
        source: str::from_utf8(source).map_err(|_| LinkError::Damaged)?.to_owned(),
        kind: if has(MODULE) { SourceKind::Module } else { SourceKind::Detect },
        lanes,
        cursor: settings.step.map(|step| Cursor { mode, step }),
        quiz: has(QUIZ),
        language: Language::from_tag(settings.language),
        theme: Theme::from_id(settings.theme),
        autoplay: has(AUTOPLAY),
        editable: has(EDITABLE),
    })
}

fn check_lane_count(count: usize) -> Result<(), LinkError> {
    if (1..=MAX_LANES).contains(&count) { Ok(()) } else { Err(LinkError::Damaged) }
}

fn inflate(payload: &[u8]) -> Result<Vec<u8>, LinkError> {
    let read = |bytes: usize| {
        let digits = payload.get(..bytes.div_ceil(BLOCK_BYTES) * BLOCK_DIGITS).ok_or(LinkError::Cut)?;
        base62::decode(digits).ok_or(LinkError::Damaged)
    };
    let head = read(LENGTH_BYTES)?;
    // A zlib stream's header starts with this byte. Without it, the length is noise too.
    if head[LENGTH_BYTES] != 0x78 {
        return Err(LinkError::Damaged);
    }
    let end = LENGTH_BYTES + u32::from_le_bytes([head[0], head[1], head[2], 0]) as usize;
    decompress_to_vec_zlib_with_limit(&read(end)?[LENGTH_BYTES..end], MAX_INFLATED_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { LinkError::TooLarge } else { LinkError::Damaged }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_bomb_is_refused_at_the_limit() {
        assert_eq!(decode(&seal(&vec![0; 8 << 20])), Err(LinkError::TooLarge));
    }

    #[test]
    fn unknown_runtimes_and_races_are_a_later_release() {
        assert!(decode(&seal(b"\0\0\0\0\x01\x06node26\x01\x00\0\0")).is_ok());
        assert_eq!(decode(&seal(b"\0\0\0\0\x01\x06node99\0")), Err(LinkError::Newer));
        assert_eq!(decode(&seal(b"\0\0\0\0\x01\x06node26\x01\x7f\0\0")), Err(LinkError::Newer));
    }

    proptest! {
        /// A valid checksum gets the noise past the outer layers.
        #[test]
        fn well_sealed_noise_is_refused_or_usable(noise: Vec<u8>, lane: bool) {
            let head: &[u8] = if lane { b"\0\0\0\0\x01\x06node26" } else { b"" };
            if let Ok(link) = decode(&seal(&[head, &noise].concat())) {
                prop_assert!((1..=MAX_LANES).contains(&link.lanes.len()));
            }
        }
    }
}
