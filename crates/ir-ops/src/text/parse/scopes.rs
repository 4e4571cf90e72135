//! The names of SSA values: what each stands for in the regions being read.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::words::WordMap;
use crate::Value;

/// Stands for one spelling of a name, whatever it is bound to: a table and an index into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot(u32);

/// `%12`, indexed by the number.
const NUMBERED: u32 = 0;
/// `%arg12`, indexed by the number.
const ARGUMENTS: u32 = 1;
/// Any other name, found by hashing.
const NAMED: u32 = 2;

impl Slot {
    fn new(table: u32, index: usize) -> Self {
        Self((index as u32) << 2 | table)
    }
}

/// A run of values with consecutive ids.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub first: Value,
    pub count: u32,
    /// Where the name is defined.
    pub offset: u32,
}

/// A name that is used before its definition.
#[derive(Clone, Copy)]
pub(super) struct Forward {
    pub placeholder: Value,
    pub first_use: u32,
}

/// How a part of the text that was read on its own meets the names around it.
pub(super) struct Boundary {
    /// The offset of every definition in it, at any depth.
    pub defined: Vec<u32>,
    /// What is still bound at its end.
    pub bound: Vec<Binding>,
    /// What it uses but does not define, each with its position in its group.
    pub awaited: Vec<(u32, Forward)>,
}

const RECENT: usize = 256;

#[derive(Clone, Copy)]
struct Recent {
    /// Eight bytes, from the `%` on.
    text: u64,
    slot: Slot,
    length: u32,
}

pub(super) struct ValueScopes<'a> {
    tables: [Vec<Option<Binding>>; 4],
    named: WordMap<'a, Slot>,
    /// Short names with what followed them, which are found with no search for their end.
    recent: Box<[Recent; RECENT]>,
    /// Numbers from here on are hashed, so that no table outgrows the text.
    number_limit: usize,
    /// The slots that are bound, innermost region last.
    bound: Vec<Slot>,
    /// For [`Boundary::defined`], if that is wanted.
    history: Option<Vec<u32>>,
    /// By name and position in its group.
    pub forward: BTreeMap<(Slot, u32), Forward>,
}

impl<'a> ValueScopes<'a> {
    pub fn new(source_length: usize) -> Self {
        Self {
            tables: Default::default(),
            named: WordMap::default(),
            recent: Box::new([Recent { text: 0, slot: Slot(0), length: 0 }; RECENT]),
            number_limit: source_length / 16 + 256,
            bound: Vec::new(),
            history: None,
            forward: BTreeMap::new(),
        }
    }

    /// The slot and the length of the name that `text` starts with, after its `%`.
    #[inline]
    pub fn slot(&mut self, text: &'a [u8]) -> Option<(Slot, usize)> {
        let numbered = match text {
            [b'%', b'a', b'r', b'g', digits @ ..] => leading_number(digits)
                .filter(|&(_, length)| !digits.get(length).is_some_and(|&next| is_name_byte(next)))
                .map(|(number, length)| (ARGUMENTS, number, length + 3)),
            [b'%', digits @ ..] => leading_number(digits).map(|(n, length)| (NUMBERED, n, length)),
            _ => return None,
        };
        match numbered {
            Some((table, number, length)) if number < self.number_limit => {
                Some((Slot::new(table, number), length))
            }
            _ => self.recent_slot(text),
        }
    }

    fn recent_slot(&mut self, text: &'a [u8]) -> Option<(Slot, usize)> {
        let Some(start) = text.first_chunk().copied().map(u64::from_le_bytes) else {
            return self.hashed_slot(text);
        };
        let place = FxBuildHasher.hash_one(start) as usize % RECENT;
        if self.recent[place].text == start {
            return Some((self.recent[place].slot, self.recent[place].length as usize));
        }
        let (slot, length) = self.hashed_slot(text)?;
        if length < size_of::<u64>() - 1 {
            self.recent[place] = Recent { text: start, slot, length: length as u32 };
        }
        Some((slot, length))
    }

    fn hashed_slot(&mut self, text: &'a [u8]) -> Option<(Slot, usize)> {
        let name = Some(name_after(text, 0)).filter(|name| !name.is_empty())?;
        let slot = self.named.get(&text[1..], name.len()).unwrap_or_else(|| {
            let fresh = Slot::new(NAMED, self.named.len());
            self.named.insert(name, fresh);
            fresh
        });
        Some((slot, name.len()))
    }

    /// Whether no name is bound or awaited.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bound.is_empty() && self.forward.is_empty()
    }

    #[inline]
    pub fn get(&self, Slot(slot): Slot) -> Option<Binding> {
        *self.tables[slot as usize & 3].get(slot as usize >> 2)?
    }

    /// Binds a free slot until the current region ends.
    #[inline]
    pub fn bind(&mut self, slot: Slot, binding: Binding) {
        let (table, index) = (&mut self.tables[slot.0 as usize & 3], slot.0 as usize >> 2);
        if index >= table.len() {
            table.resize(index + 64, None);
        }
        table[index] = Some(binding);
        self.bound.push(slot);
        if let Some(history) = &mut self.history {
            history.push(binding.offset);
        }
    }

    /// Whether `slot` is neither bound nor awaited.
    #[inline]
    pub fn is_free(&self, slot: Slot) -> bool {
        self.get(slot).is_none()
            && self.forward.range((slot, 0)..=(slot, u32::MAX)).next().is_none()
    }

    pub fn keep_history(&mut self) {
        self.history = Some(Vec::new());
    }

    /// Forgets all bindings, and tells what they were.
    pub fn take_boundary(&mut self) -> Boundary {
        let bound = self.bound.iter().filter_map(|&slot| self.get(slot)).collect();
        self.leave(0);
        let awaited = std::mem::take(&mut self.forward).into_iter();
        Boundary {
            defined: self.history.replace(Vec::new()).unwrap_or_default(),
            bound,
            awaited: awaited.map(|((_, member), forward)| (member, forward)).collect(),
        }
    }

    /// Starts a region, and returns what [`ValueScopes::leave`] needs.
    pub fn enter(&self) -> usize {
        self.bound.len()
    }

    pub fn leave(&mut self, mark: usize) {
        for Slot(slot) in self.bound.drain(mark..) {
            self.tables[slot as usize & 3][slot as usize >> 2] = None;
        }
    }
}

/// The value and the length of the digits that `text` starts with, if there are one to nine and
/// no needless zero: `%07` is another name than `%7`.
#[inline]
fn leading_number(text: &[u8]) -> Option<(usize, usize)> {
    let (mut number, mut length) = (0, 0);
    while let Some(&digit @ b'0'..=b'9') = text.get(length) {
        if length == 9 || (length == 1 && number == 0) {
            return None;
        }
        (number, length) = (number * 10 + usize::from(digit - b'0'), length + 1);
    }
    (length > 0).then_some((number, length))
}

#[inline]
fn is_name_byte(byte: u8) -> bool {
    static IS_NAME_BYTE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
            byte += 1;
        }
        table
    };
    IS_NAME_BYTE[usize::from(byte)]
}

/// The name after the `%`, `^` or `#` at `sigil`: all digits, or a word that starts with none.
#[inline]
pub(super) fn name_after(source: &[u8], sigil: usize) -> &[u8] {
    let rest = source.get(sigil + 1..).unwrap_or_default();
    let end = match rest.first() {
        Some(b'0'..=b'9') => rest.iter().position(|byte| !byte.is_ascii_digit()),
        _ => rest.iter().position(|&byte| !is_name_byte(byte)),
    };
    &rest[..end.unwrap_or(rest.len())]
}
