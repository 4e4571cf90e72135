//! Which word of a triple is which, when some are left out or out of order.

use alloc::vec::Vec;
use core::ops::Range;

use super::arch;
use super::names::{Environment, ObjectFormat, Os, Vendor, Word};

/// Where a word belongs, in the order of a full triple.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Arch,
    Vendor,
    Os,
    Environment,
}

impl Place {
    pub(super) const ALL: [Self; 4] = [Self::Arch, Self::Vendor, Self::Os, Self::Environment];

    pub(super) fn takes(self, word: &str) -> bool {
        match self {
            Self::Arch => arch::read(word).is_some(),
            Self::Vendor => Vendor::spelled(word).is_some(),
            Self::Os => Os::starting(word).is_some(),
            Self::Environment => {
                Environment::starting(word).is_some() || written_format(word).is_some()
            }
        }
    }
}

/// A triple's words, each moved to its [`Place`]. Where the others end up matters too, as only the
/// last word can name the format.
pub(super) struct Arrangement<'t> {
    pub(super) words: Vec<&'t str>,
    is_settled: [bool; 4],
    /// Whether the environment was found behind a word or a gap that fits no place.
    pub(super) is_environment_astray: bool,
}

impl<'t> Arrangement<'t> {
    /// A word that fits where it stands stays there, and each other place gets the first that fits.
    pub(super) fn of(words: &[&'t str]) -> Self {
        let is_settled = Place::ALL.map(|place| {
            words.get(place as usize).is_some_and(|word| match place {
                // A lone format gives way to an environment.
                Place::Environment => Environment::starting(word).is_some(),
                _ => place.takes(word),
            })
        });
        let mut arranged = Self { words: words.into(), is_settled, is_environment_astray: false };
        for place in Place::ALL.into_iter().filter(|&place| !is_settled[place as usize]) {
            arranged.fill(place);
        }
        arranged
    }

    /// The word at `place`, or nothing if none fits.
    pub(super) fn word(&self, place: Place) -> &'t str {
        if self.is_settled[place as usize] { self.words[place as usize] } else { "" }
    }

    fn open_positions(&self, positions: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let is_settled = self.is_settled;
        positions.filter(move |&at| is_settled.get(at) != Some(&true))
    }

    fn fill(&mut self, place: Place) {
        let (goal, open) = (place as usize, self.open_positions(0..self.words.len()));
        let found = open.enumerate().find(|&(_, at)| place.takes(self.words[at]));
        let Some((passed, found)) = found else { return };
        self.is_environment_astray = matches!(place, Place::Environment) && passed > 0;
        if found > goal {
            let word = core::mem::take(&mut self.words[found]);
            self.insert(word, goal);
        }
        for gap in self.open_positions(found..goal) {
            self.insert("", gap);
        }
        self.is_settled[goal] = true;
    }

    /// Each word that is in the way moves on to the next open position, until one fills a gap.
    fn insert(&mut self, mut word: &'t str, position: usize) {
        for at in self.open_positions(position..self.words.len()) {
            word = core::mem::replace(&mut self.words[at], word);
            if word.is_empty() {
                return;
            }
        }
        self.words.push(word);
    }
}

pub(super) fn written_format(word: &str) -> Option<ObjectFormat> {
    ObjectFormat::ending(word).filter(|&format| format != ObjectFormat::DxContainer)
}
