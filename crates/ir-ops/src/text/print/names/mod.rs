//! The names of values and blocks, chosen as MLIR chooses them.
//!
//! A region is numbered whole before the regions inside it, and those are taken last to first. In
//! custom syntax each starts from the counters that its parent region ended with, so siblings
//! reuse numbers. In generic syntax the counters run on.

use std::fmt::{self, Write};

use ir_attrs::{Dictionary, Type};
use rustc_hash::FxHashMap;

use crate::ir::Id;
use crate::{BlockId, Module, Op, Region, RegionId, Value};

mod deferred;
mod elsewhere;

pub(super) use deferred::Local;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// The value lies outside what is being printed.
    Missing,
    /// `%12`
    Number(u32),
    /// `%arg12`
    Argument(u32),
    /// An index into `Names::words`.
    Word(u32),
}

#[derive(Clone, Copy)]
pub(super) struct ValueName {
    pub spelling: Spelling,
    /// The position in a group of several results, or `ALONE`.
    pub member: u32,
}

/// No op has this many results.
pub(super) const ALONE: u32 = u32::MAX >> 2;

impl ValueName {
    /// A name that is missing is 0, so a table of them costs nothing where it is not used.
    #[inline]
    fn to_bits(self) -> u64 {
        let (kind, number) = match self.spelling {
            Spelling::Missing => (0, 0),
            Spelling::Number(number) => (1, number),
            Spelling::Argument(number) => (2, number),
            Spelling::Word(number) => (3, number),
        };
        u64::from(number) << 32 | u64::from((self.member ^ ALONE) << 2 | kind)
    }

    #[inline]
    fn from_bits(bits: u64) -> Self {
        let number = (bits >> 32) as u32;
        let spelling = match bits & 3 {
            0 => Spelling::Missing,
            1 => Spelling::Number(number),
            2 => Spelling::Argument(number),
            _ => Spelling::Word(number),
        };
        Self { spelling, member: (bits as u32 >> 2) ^ ALONE }
    }
}

/// The finished names.
#[derive(Default)]
pub(super) struct Names {
    values: Vec<u64>,
    blocks: Vec<u32>,
    words: Vec<Box<str>>,
    /// The regions whose ops have regions that are not numbered yet.
    deferred: FxHashMap<RegionId, deferred::Scope>,
}

impl Names {
    pub fn of(root: Op<'_>, generic: bool) -> Self {
        let mut namer = Namer::new(root.module());
        namer.number_results(root, generic);
        namer.number_regions(root.regions(), generic);
        namer.names
    }

    #[inline]
    pub fn value(&self, value: Value) -> ValueName {
        ValueName::from_bits(self.values[value.slot()])
    }

    /// Prints the name of `value`, if it has one, and gives its place in its group.
    #[inline(always)]
    pub fn spell_to(&self, p: &mut ir_attrs::Printer<'_>, value: Value) -> Option<u32> {
        let name = self.value(value);
        match name.spelling {
            Spelling::Number(number) => p.text("%").integer(number),
            Spelling::Argument(number) => p.text("%arg").integer(number),
            Spelling::Word(word) => p.text("%").text(self.word(word)),
            Spelling::Missing => return None,
        };
        Some(name.member)
    }

    #[inline]
    fn set(&mut self, value: Value, name: ValueName) {
        self.values[value.slot()] = name.to_bits();
    }

    #[inline]
    fn spell(&mut self, value: Value, spelling: Spelling) {
        self.set(value, ValueName { spelling, member: ALONE });
    }

    #[inline]
    pub fn word(&self, index: u32) -> &str {
        &self.words[index as usize]
    }

    pub fn block(&self, block: BlockId) -> u32 {
        self.blocks[block.slot()]
    }
}

/// Names that recur turn up early.
const MOST_REMEMBERED: usize = 4096;

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// Takes the names that an op suggests for its results or its regions' arguments.
///
/// A name that is in use gets a suffix, as in `%cst_0`. A result with no name of its own joins the
/// group of the one before it.
#[derive(Default)]
#[doc(alias = "OpAsmSetValueNameFn")]
pub struct Namer {
    names: Names,
    next: Counters,
    word_indices: FxHashMap<Box<str>, u32>,
    /// By word: whether a value in scope has it.
    is_taken: Vec<bool>,
    /// The words in scope, innermost region last.
    taken: Vec<u32>,
    /// Whether some word could clash with an `%argN`.
    has_argument_words: bool,
    scratch: String,
    /// The word for each kind of op that has been through [`Namer::name_alike`].
    stems: FxHashMap<(usize, Dictionary, Type), u32>,
    /// The word that was asked for last, without any suffix.
    last_stem: Option<u32>,
    /// By a word and a suffix, the two together.
    suffixed: FxHashMap<(u32, u32), u32>,
    /// What has been named, in a namer that is used for one op after another.
    log: Option<Vec<Value>>,
}

impl Namer {
    fn new(module: &Module<'_>) -> Self {
        let mut namer = Self::default();
        let (values, blocks) = module.slot_bounds();
        (namer.names.values, namer.names.blocks) = (vec![0; values], vec![0; blocks]);
        namer
    }

    /// Suggests `name` for `value`. The empty name asks for a number.
    pub fn name(&mut self, value: Value, name: &str) {
        self.scratch.clear();
        self.scratch.push_str(name);
        self.name_from_scratch(value);
    }

    /// Suggests a formatted name, without allocating.
    pub fn name_fmt(&mut self, value: Value, name: fmt::Arguments<'_>) {
        self.scratch.clear();
        if self.scratch.write_fmt(name).is_ok() {
            self.name_from_scratch(value);
        }
    }

    /// Names the one result of `op` by `name`, which may look only at its properties and at the
    /// result's type. That runs once for all ops that agree in those.
    #[doc(hidden)]
    pub fn name_alike(&mut self, op: Op<'_>, name: impl FnOnce(&mut Self)) {
        let row = op.info().map_or(0, |info| std::ptr::from_ref(info).addr());
        let key = (row, op.properties(), op.result_types()[0]);
        if let Some(&stem) = self.stems.get(&key) {
            let spelling = self.unique_word_from(stem);
            return self.names.spell(op.result(0), spelling);
        }
        self.last_stem = None;
        name(self);
        if let Some(stem) = self.last_stem.filter(|_| self.stems.len() < MOST_REMEMBERED) {
            self.stems.insert(key, stem);
        }
    }

    fn name_from_scratch(&mut self, value: Value) {
        let spelling = match self.scratch.is_empty() {
            true => self.next_number(),
            false => self.unique_word(),
        };
        self.names.spell(value, spelling);
    }

    fn next_number(&mut self) -> Spelling {
        self.next.value += 1;
        Spelling::Number(self.next.value - 1)
    }

    fn next_argument(&mut self) -> Spelling {
        let number = self.next.argument;
        let spelling = if self.has_argument_words {
            self.scratch = format!("arg{number}");
            self.unique_word()
        } else {
            Spelling::Argument(number)
        };
        self.next.argument += 1;
        spelling
    }

    /// Takes the name in `scratch`, or the first free one with a suffix.
    fn unique_word(&mut self) -> Spelling {
        sanitize(&mut self.scratch);
        let stem = self.intern_scratch();
        self.last_stem = Some(stem);
        self.unique_word_from(stem)
    }

    fn unique_word_from(&mut self, stem: u32) -> Spelling {
        let mut word = stem;
        while self.is_taken[word as usize] || self.is_argument_in_scope(word) {
            word = self.with_suffix(stem, self.next.conflict);
            self.next.conflict += 1;
        }
        self.is_taken[word as usize] = true;
        self.taken.push(word);
        Spelling::Word(word)
    }

    fn with_suffix(&mut self, stem: u32, suffix: u32) -> u32 {
        if let Some(&word) = self.suffixed.get(&(stem, suffix)) {
            return word;
        }
        self.names.word(stem).clone_into(&mut self.scratch);
        self.scratch.push('_');
        self.scratch.push_str(itoa::Buffer::new().format(suffix));
        let word = self.intern_scratch();
        if self.suffixed.len() < MOST_REMEMBERED {
            self.suffixed.insert((stem, suffix), word);
        }
        word
    }

    fn is_argument_in_scope(&self, word: u32) -> bool {
        let word = Some(word).filter(|_| self.has_argument_words).map(|it| self.names.word(it));
        let digits = word.and_then(|word| word.strip_prefix("arg"));
        let digits = digits.filter(|digits| *digits == "0" || !digits.starts_with('0'));
        digits.and_then(|digits| digits.parse().ok()).is_some_and(|n: u32| n < self.next.argument)
    }

    fn intern_scratch(&mut self) -> u32 {
        if let Some(&word) = self.word_indices.get(self.scratch.as_str()) {
            return word;
        }
        let word = self.names.words.len() as u32;
        self.has_argument_words |= self.scratch.starts_with("arg");
        self.names.words.push(self.scratch.as_str().into());
        self.word_indices.insert(self.scratch.as_str().into(), word);
        self.is_taken.push(false);
        word
    }

    fn number_regions<'m>(&mut self, regions: impl Iterator<Item = Region<'m>>, generic: bool) {
        let start = (self.next, self.taken.len());
        let mut pending: Vec<_> = regions.map(|region| (region, start)).collect();
        let mut inner = Vec::new();
        while let Some((region, (counters, taken))) = pending.pop() {
            if !generic {
                self.return_to(counters, taken);
            }
            self.number_region(region, generic, &mut inner);
            if !generic && self.log.is_none() && self.defer(region, &inner) {
                inner.clear();
            }
            let end = (self.next, self.taken.len());
            if !generic {
                // Here the order is free, and memory is read fastest from first to last.
                inner.reverse();
            }
            pending.extend(inner.drain(..).map(|region| (region, end)));
        }
    }

    fn return_to(&mut self, counters: Counters, taken: usize) {
        self.next = counters;
        self.taken.drain(taken..).for_each(|word| self.is_taken[word as usize] = false);
    }

    fn number_region<'m>(
        &mut self,
        region: Region<'m>,
        generic: bool,
        inner: &mut Vec<Region<'m>>,
    ) {
        if let Some(info) = region.parent().and_then(Op::info).filter(|_| !generic) {
            info.name_arguments(region, self);
        }
        for (number, block) in (0..).zip(region.blocks()) {
            self.names.blocks[block.id().slot()] = number;
            if let Some(log) = &mut self.log {
                log.extend_from_slice(block.arguments());
            }
            for argument in block.arguments() {
                if self.names.value(*argument).spelling == Spelling::Missing {
                    let spelling =
                        if number == 0 { self.next_argument() } else { self.next_number() };
                    self.names.spell(*argument, spelling);
                }
            }
            for op in block.ops() {
                self.number_results(op, generic);
                if let Some(log) = &mut self.log {
                    op.results().iter().for_each(|&result| log.push(result));
                }
                if op.region_count() > 0 {
                    inner.extend(op.regions());
                }
            }
        }
    }

    #[inline]
    fn number_results(&mut self, op: Op<'_>, generic: bool) {
        let [first, rest @ ..] = op.results() else { return };
        if let Some(info) = op.info().filter(|_| !generic) {
            info.name_results(op, self);
        }
        if self.names.value(*first).spelling == Spelling::Missing {
            let spelling = self.next_number();
            self.names.spell(*first, spelling);
        }
        let (names, mut leader) = (&mut self.names, *first);
        for &result in rest {
            if names.value(result).spelling == Spelling::Missing {
                let name = names.value(leader);
                names.set(leader, ValueName { member: 0, ..name });
                names.set(
                    result,
                    ValueName { member: (result.index() - leader.index()) as u32, ..name },
                );
            } else {
                leader = result;
            }
        }
    }
}

/// Makes `name` one that can follow a `%`, and cannot be taken for a number.
fn sanitize(name: &mut String) {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    if !name.bytes().all(is_plain) {
        let spell = |byte| match byte {
            b' ' => "_".to_owned(),
            _ if is_plain(byte) => char::from(byte).to_string(),
            _ => format!("{byte:X}"),
        };
        *name = name.bytes().map(spell).collect();
    }
    // A byte's hex digits may also come first, and the name would then be read as a number.
    if name.starts_with(|first: char| first.is_ascii_digit()) {
        name.insert(0, '_');
    }
}

impl fmt::Debug for Namer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Namer").finish_non_exhaustive()
    }
}
