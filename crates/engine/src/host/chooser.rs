//! The one door that every uncertainty goes through.

use std::hash::{DefaultHasher, Hash, Hasher};
use tickline_trace::{Choices, Departure, Race};

/// More than this from one run cannot be searched anyway.
const MOST_SUGGESTIONS: usize = 512;

/// Another answer that could change the order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Suggestion {
    pub departure: Departure,
    pub usual: u8,
}

/// What one run tells the search.
#[derive(Default)]
pub struct Exploration {
    pub suggestions: Vec<Suggestion>,
    /// Some suggestions were dropped, or the answers cannot all be listed.
    pub is_partial: bool,
    /// Equal for runs in which the loop made the same decisions.
    pub decisions: u64,
}

/// Gives the usual answer to every question, except where its choices say otherwise.
pub struct Chooser {
    pub choices: Choices,
    asked: Vec<u32>,
    decisions: DefaultHasher,
    exploration: Exploration,
}

impl Chooser {
    pub fn new(choices: &[Departure]) -> Self {
        let mut choices = choices.to_vec();
        choices.sort();
        Self { choices, asked: Vec::new(), decisions: DefaultHasher::new(), exploration: Exploration::default() }
    }

    pub fn ask(&mut self, race: Race, usual: u8) -> Departure {
        if self.asked.len() <= race as usize {
            self.asked.resize(race as usize + 1, 0);
        }
        let nth = self.asked[race as usize];
        self.asked[race as usize] += 1;
        match self.choices.binary_search_by_key(&(race, nth), |choice| (choice.race, choice.nth)) {
            Ok(index) => self.choices[index],
            Err(_) => Departure { race, nth, answer: usual },
        }
    }

    pub fn suggest(&mut self, asked: Departure, usual: u8, answer: u8) {
        let suggestion = Suggestion { departure: Departure { answer, ..asked }, usual };
        let suggestions = &mut self.exploration.suggestions;
        if suggestions.len() == MOST_SUGGESTIONS {
            self.exploration.is_partial = true;
        } else if answer != usual && answer != asked.answer && !suggestions.contains(&suggestion) {
            suggestions.push(suggestion);
        }
    }

    pub fn is_full(&self) -> bool {
        self.exploration.is_partial && self.exploration.suggestions.len() == MOST_SUGGESTIONS
    }

    pub fn give_up(&mut self) {
        self.exploration.is_partial = true;
    }

    pub fn decided(&mut self, decision: impl Hash) {
        decision.hash(&mut self.decisions);
    }

    pub fn exploration(&mut self) -> Exploration {
        Exploration { decisions: self.decisions.finish(), ..std::mem::take(&mut self.exploration) }
    }
}
