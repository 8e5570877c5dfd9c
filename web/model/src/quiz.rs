//! Guess the order: a lane's output lines, shuffled, and the marking of a guess.

use crate::Lane;
use std::ops::RangeInclusive;
use tickline_trace::Line;

/// How many output lines make a puzzle.
pub const PUZZLE_LINES: RangeInclusive<usize> = 2..=40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right {
        order: usize,
    },
    /// `order` is the one that the guess follows furthest, and `line` is where it leaves it.
    Wrong {
        order: usize,
        line: usize,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quiz {
    pub lane: usize,
    /// Indices into the usual order's lines, as the reader has arranged them. Empty if they make no puzzle.
    pub guess: Vec<usize>,
    pub verdict: Option<Verdict>,
}

fn usual_lines(lane: &Lane) -> &[Line] {
    lane.orders.first().map_or(&[], |usual| &usual.trace().console)
}

impl Quiz {
    pub(crate) fn new(lane: usize, lanes: &[Lane]) -> Self {
        let lane = lane.min(lanes.len() - 1);
        let lines = usual_lines(&lanes[lane]);
        let guess = if PUZZLE_LINES.contains(&lines.len()) { shuffled(lines) } else { Vec::new() };
        Self { lane, guess, verdict: None }
    }

    /// The lines as the reader has arranged them.
    pub fn texts<'a>(&self, lanes: &'a [Lane]) -> Vec<&'a str> {
        let lines = usual_lines(&lanes[self.lane]);
        self.guess.iter().map(|&index| lines[index].text.as_str()).collect()
    }

    pub(crate) fn shift(&mut self, from: usize, to: usize) {
        if from.max(to) < self.guess.len() {
            let line = self.guess.remove(from);
            self.guess.insert(to, line);
        }
    }

    pub(crate) fn mark(&self, lanes: &[Lane]) -> Verdict {
        mark(&self.texts(lanes), lanes[self.lane].orders.iter().map(|order| &order.trace().console[..]))
    }
}

/// Indices into `lines`, mixed the same way every time, and never left as they were printed.
fn shuffled(lines: &[Line]) -> Vec<usize> {
    let mut guess: Vec<usize> = (0..lines.len()).collect();
    let bytes = lines.iter().flat_map(|line| line.text.bytes());
    let mut seed = bytes.fold(1u32, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    for last in (1..guess.len()).rev() {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        guess.swap(last, (seed >> 16) as usize % (last + 1));
    }
    if !guess.is_empty() && guess.iter().zip(lines).all(|(&index, line)| lines[index].text == line.text) {
        guess.rotate_left(1);
    }
    guess
}

/// Marks a guess against every order that the runtime can print. Lines that read the same are interchangeable.
fn mark<'a>(guess: &[&str], orders: impl Iterator<Item = &'a [Line]>) -> Verdict {
    let (mut nearest, mut furthest) = (0, 0);
    for (order, lines) in orders.enumerate() {
        let agreed = guess.iter().zip(lines).take_while(|(text, line)| **text == line.text).count();
        if agreed == guess.len() && agreed == lines.len() {
            return Verdict::Right { order };
        }
        if agreed > furthest && agreed < lines.len() && agreed < guess.len() {
            (nearest, furthest) = (order, agreed);
        }
    }
    Verdict::Wrong { order: nearest, line: furthest }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickline_trace::Level;

    fn lines(texts: &str) -> Vec<Line> {
        texts.split(' ').map(|text| Line { level: Level::Log, text: text.into() }).collect()
    }

    fn verdict(guess: &str, orders: &[&str]) -> Verdict {
        let orders: Vec<_> = orders.iter().map(|order| lines(order)).collect();
        mark(&guess.split(' ').collect::<Vec<_>>(), orders.iter().map(Vec::as_slice))
    }

    #[test]
    fn any_possible_order_is_right() {
        assert_eq!(verdict("a b c", &["a b c", "b a c"]), Verdict::Right { order: 0 });
        assert_eq!(verdict("b a c", &["a b c", "b a c"]), Verdict::Right { order: 1 });
    }

    #[test]
    fn the_mistake_is_found_in_the_nearest_order() {
        assert_eq!(verdict("b c a", &["a b c", "b a c"]), Verdict::Wrong { order: 1, line: 1 });
        assert_eq!(verdict("c b a", &["a b c", "b a c"]), Verdict::Wrong { order: 0, line: 0 });
        assert_eq!(verdict("b a", &["a b", "b"]), Verdict::Wrong { order: 0, line: 0 });
    }

    #[test]
    fn a_puzzle_has_every_line_and_does_not_start_solved() {
        for texts in ["a b", "b a", "1 2", "x x y", "one two three four five"] {
            let lines = lines(texts);
            let mut guess = shuffled(&lines);
            assert_ne!(guess.iter().map(|&index| lines[index].clone()).collect::<Vec<_>>(), lines);
            guess.sort_unstable();
            assert_eq!(guess, (0..lines.len()).collect::<Vec<_>>());
        }
    }
}
