//! The names of SSA values: what each stands for in the regions being read.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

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
}

/// A name that is used before its definition.
#[derive(Clone, Copy)]
pub(super) struct Forward {
    pub placeholder: Value,
    pub first_use: u32,
}

pub(super) struct ValueScopes<'a> {
    tables: [Vec<Option<Binding>>; 4],
    named: FxHashMap<&'a [u8], Slot>,
    /// Numbers from here on are hashed, so that no table outgrows the text.
    number_limit: usize,
    /// The slots that are bound, innermost region last.
    bound: Vec<Slot>,
    /// By name and position in its group.
    pub forward: BTreeMap<(Slot, u32), Forward>,
}

impl<'a> ValueScopes<'a> {
    pub fn new(source_length: usize) -> Self {
        Self {
            tables: Default::default(),
            named: FxHashMap::default(),
            number_limit: source_length / 16 + 256,
            bound: Vec::new(),
            forward: BTreeMap::new(),
        }
    }

    /// The slot of `name`, which is given without its `%`.
    #[inline]
    pub fn slot(&mut self, name: &'a [u8]) -> Slot {
        let (table, digits) = match name {
            [b'a', b'r', b'g', digits @ ..] => (ARGUMENTS, digits),
            _ => (NUMBERED, name),
        };
        match canonical_number(digits).filter(|&number| number < self.number_limit) {
            Some(number) => Slot::new(table, number),
            None => {
                let fresh = Slot::new(NAMED, self.named.len());
                *self.named.entry(name).or_insert(fresh)
            }
        }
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

/// The value of up to nine digits with no needless zero: `%07` is another name than `%7`.
#[inline]
fn canonical_number(digits: &[u8]) -> Option<usize> {
    if matches!(digits, [] | [b'0', _, ..]) || digits.len() > 9 {
        return None;
    }
    digits.iter().try_fold(0, |number, &digit| {
        digit.is_ascii_digit().then(|| number * 10 + usize::from(digit - b'0'))
    })
}
