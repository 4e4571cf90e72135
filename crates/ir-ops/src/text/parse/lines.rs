//! An op whose line was read before, but for the names of its values, is recognised and not parsed.
//!
//! A line is learned from what the real parser makes of it, the second time that it is met. It has to
//! be one whole op with no regions or successors, and name its operands and nothing else. A hook
//! could put its place or its operands' names into the op, so it must first give the same op twice,
//! with other names.

use std::ops::Range;

use ir_attrs::{Thresholds, Type};
use smallvec::SmallVec;

use super::OpParser;
use super::scopes::name_after;
use crate::ir::{Attributes, DeclaredRun, OpName};
use crate::{Loc, OpId, Value};

const SLOTS: usize = 1024;
/// A shorter text is over before the table would pay.
const SHORTEST_TEXT: usize = 16 << 10;
const LONGEST_LINE: usize = 320;
const MOST_OPERANDS: usize = 8;
/// A hit saves about twice what a miss costs. This much may be lost on the ops of one name, and
/// then so many of them are not tried.
const MOST_LOSS: i16 = 64;
const PAUSE: i16 = 2048;
const WORD: usize = size_of::<u64>();

#[derive(Default)]
pub(super) struct Lines<'c> {
    /// By slot, the hash of the last line that was not recognised.
    seen: Vec<u32>,
    known: Vec<Option<Box<Known<'c>>>>,
    /// By the hash of an op's name, what trying its lines has gained. Far below 0, it counts a pause.
    gains: Vec<i16>,
    /// The line that was scanned last, without its names. Each `%` ends a word.
    words: Vec<u64>,
    /// What those names stand for.
    values: Vec<Value>,
    /// Whether an op has had a `loc(...)` after it, which is no part of its line.
    pub has_locations: bool,
}

struct Known<'c> {
    words: SmallVec<[u64; 12]>,
    default_dialect: &'static str,
    /// The [`Follower`]s before which the op is known to end.
    followers: u8,
    /// Whether a hook or a directive has read it. That may merge operands which have one name.
    has_hook: bool,
    /// Where it was learned.
    text: Range<usize>,
    name: OpName<'c>,
    attributes: Attributes,
    /// With the [`OpParser::parts_read`] of the module that holds the run.
    declared: Option<(u32, DeclaredRun)>,
    /// Each with its position among the names.
    operands: SmallVec<[(usize, Type); 3]>,
    results: SmallVec<[Type; 2]>,
}

/// What comes after a line. Syntax that is optional may take some of these for its own.
#[derive(Clone, Copy)]
enum Follower {
    Location = 1,
    RegionEnd = 2,
    Results = 4,
    GenericOp = 8,
    CustomOp = 16,
}

/// A line that is worth learning.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    slot: usize,
    start: usize,
    end: usize,
}

impl Lines<'_> {
    pub fn for_source(length: usize, thresholds: Thresholds) -> Self {
        let slots = if length < SHORTEST_TEXT { thresholds.choose(0, 16) } else { SLOTS };
        let known = std::iter::repeat_with(|| None).take(slots).collect();
        Self { seen: vec![0; slots], known, gains: vec![0; slots.min(256)], ..Self::default() }
    }
}

impl Known<'_> {
    fn gives_the_op_of(&self, other: &Self) -> bool {
        (self.name, self.attributes) == (other.name, other.attributes)
            && (&self.operands, &self.results) == (&other.operands, &other.results)
    }
}

fn names(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    memchr::memchr_iter(b'%', line).map(|sigil| name_after(line, sigil))
}

/// The high bit of the first byte of `word` that is `byte`, and perhaps of later ones.
#[inline(always)]
fn find(word: u64, byte: u8) -> u64 {
    let [ones, highs, wanted] = [1, 0x80, byte].map(|each| u64::from_le_bytes([each; WORD]));
    let rest = word ^ wanted;
    rest.wrapping_sub(ones) & !rest & highs
}

/// Of the start of the op's name with which `text` begins.
#[inline]
fn name_hash(text: &[u8]) -> Option<usize> {
    let start = u128::from_le_bytes(*text.first_chunk()?);
    let ends = |word: u128| u128::from(find(word as u64, b' ') | find(word as u64, b'('));
    let ends = ends(start) | ends(start >> 64) << 64;
    let name = start & (ends ^ ends.wrapping_sub(1));
    Some((mix(mix(0, name as u64), (name >> 64) as u64) >> 56) as usize)
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

fn has_repeats(values: &[Value]) -> bool {
    (1..values.len()).any(|at| values[..at].contains(&values[at]))
}

impl<'c> OpParser<'_, 'c> {
    /// Makes the op that comes next, after its results' names, if its line is known.
    #[inline]
    pub(super) fn recall_line(&mut self) -> Result<OpId, Option<Candidate>> {
        let name = name_hash(self.rest()).ok_or(None)? & self.lines.gains.len().wrapping_sub(1);
        let gain = self.lines.gains.get_mut(name).ok_or(None)?;
        if *gain < -MOST_LOSS {
            *gain = if *gain < -MOST_LOSS - PAUSE { -MOST_LOSS / 2 } else { *gain - 1 };
            return Err(None);
        }
        let outcome = self.try_line();
        let gain = &mut self.lines.gains[name];
        *gain = if outcome.is_ok() { MOST_LOSS.min(*gain + 2) } else { *gain - 1 };
        outcome
    }

    #[inline(never)]
    fn try_line(&mut self) -> Result<OpId, Option<Candidate>> {
        let (start, end) = (self.offset(), self.line_end().ok_or(None)?);
        let hash = self.scan_line(start, end).ok_or(None)?;
        let slot = (hash >> 32) as usize & (self.lines.known.len() - 1);
        let candidate = Candidate { slot, start, end };
        if self.known_line(slot).is_some() {
            return self.make_known(candidate).ok_or_else(|| {
                self.seek(start);
                Some(candidate)
            });
        }
        let is_second = std::mem::replace(&mut self.lines.seen[slot], hash as u32) == hash as u32;
        Err(is_second.then_some(candidate))
    }

    /// Where the op that starts here ends, if it is all on this line.
    #[inline]
    fn line_end(&self) -> Option<usize> {
        let rest = self.rest();
        let mut line = &rest[..memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST_LINE)])?];
        if self.lines.has_locations {
            let mut openings = memchr::memrchr_iter(b'(', line);
            let before = openings.find_map(|at| line[..at].strip_suffix(b" loc"));
            line = before.unwrap_or(line);
        }
        let line = line.trim_ascii_end();
        (!line.ends_with(b"{")).then(|| self.offset() + line.len())
    }

    /// Fills in the words and values of a line whose names have all been met, and gives its hash.
    #[inline]
    fn scan_line(&mut self, mut at: usize, end: usize) -> Option<u64> {
        let (source, Lines { words, values, .. }) = (self.parser.source(), &mut self.lines);
        words.clear();
        values.clear();
        let mut hash = 0u64;
        while at < end {
            let word = u64::from_le_bytes(*source[at..].first_chunk()?);
            let to_sigil = (find(word, b'%') | find(word, b'^')).trailing_zeros() as usize / 8 + 1;
            let length = to_sigil.min(end - at).min(WORD);
            let word = word & u64::MAX >> (8 * (WORD - length));
            words.push(word);
            hash = mix(hash, word);
            at += length;
            if length == to_sigil {
                let (slot, name) = self.values.slot(&source[at - 1..])?;
                let awaited = || self.values.forward.get(&(slot, 0)).map(|it| it.placeholder);
                values.push(self.values.get(slot).map(|it| it.first).or_else(awaited)?);
                at += name;
            }
        }
        // A last word that ends with zeros could not be told from a shorter one.
        (values.len() <= MOST_OPERANDS && source[..end].last() != Some(&0)).then_some(hash)
    }

    #[inline]
    fn known_line(&self, slot: usize) -> Option<&Known<'c>> {
        self.lines.known[slot].as_deref().filter(|known| {
            known.words.len() == self.lines.words.len()
                && known.words.iter().zip(&self.lines.words).all(|(a, b)| a == b)
                && std::ptr::eq(known.default_dialect, self.current.default_dialect)
        })
    }

    #[inline]
    fn make_known(&mut self, Candidate { slot, start, end }: Candidate) -> Option<OpId> {
        self.seek(end);
        let follower = self.follower(end)?;
        let (known, values) = (self.lines.known[slot].as_deref()?, &self.lines.values);
        let fits = known.followers & follower as u8 != 0
            && !(known.has_hook && has_repeats(values))
            && known.operands.iter().all(|&(at, ty)| self.module.value_type(values[at]) == ty);
        let name = fits.then_some(known.name)?;

        let mut state = self.take_state(name, start);
        let (known, values) = (self.lines.known[slot].as_deref_mut()?, &self.lines.values);
        known.operands.iter().for_each(|&(at, _)| state.operands.push(values[at]));
        known.results.iter().for_each(|&ty| state.result_types.push(ty));
        let declared = match known.declared {
            Some((part, run)) if part == self.parts_read => run,
            _ => self.module.declare(name, known.attributes.inherent),
        };
        known.declared = Some((self.parts_read, declared));
        let op = self.module.push_op(&state, known.attributes.discardable, declared);
        self.spare_states.push(state);
        cov_mark::hit!(line_recalled);
        Some(op)
    }

    /// What comes next, after a line that ends at `end`.
    #[inline]
    fn follower(&self, end: usize) -> Option<Follower> {
        let rest = self.rest();
        if self.offset() == end + 1 && self.source()[end] == b' ' {
            return rest.starts_with(b"loc(").then_some(Follower::Location);
        }
        let (follower, is_it) = match *rest.first()? {
            b'}' => (Follower::RegionEnd, true),
            b'%' => {
                let name = name_after(rest, 0);
                (Follower::Results, rest[1 + name.len()..].starts_with(b" = "))
            }
            b'"' => {
                let name = self.peek_quoted()?;
                (Follower::GenericOp, rest.get(name.len() + 2) == Some(&b'('))
            }
            _ => {
                let name = self.peek_identifier()?;
                (Follower::CustomOp, self.op_names.get(rest, name.len()).is_some())
            }
        };
        is_it.then_some(follower)
    }

    /// Remembers that the line which was scanned last has given `op`.
    #[inline(never)]
    pub(super) fn learn_line(&mut self, Candidate { slot, start, end }: Candidate, op: OpId) {
        let (next, previous_end) = (self.offset(), self.previous_end());
        self.seek(end);
        let follower = self.follower(end).filter(|_| self.offset() == next);
        self.seek(previous_end);
        let Some((follower, mut known)) = follower.zip(self.lesson(op, start..end)) else { return };
        let earlier = self.known_line(slot).filter(|earlier| earlier.gives_the_op_of(&known));
        known.followers = earlier.map_or(0, |earlier| earlier.followers);
        let has_other_names = |earlier: &Known<'_>| {
            let [ours, theirs] = [&known, earlier].map(|it| names(&self.source()[it.text.clone()]));
            ours.zip(theirs).all(|(ours, theirs)| ours != theirs)
        };
        if !known.has_hook || known.followers != 0 || earlier.is_some_and(has_other_names) {
            known.followers |= follower as u8;
        }
        match &mut self.lines.known[slot] {
            Some(earlier) => **earlier = known,
            empty => *empty = Some(Box::new(known)),
        }
    }

    fn lesson(&self, id: OpId, text: Range<usize>) -> Option<Known<'c>> {
        let (op, values, start) = (self.module.op(id), &self.lines.values, text.start);
        let is_plain = op.region_count() == 0
            && op.successors().is_empty()
            && op.loc() == Loc::at(start)
            && op.raw_properties().is_none() == op.properties().is_empty()
            && op.operands().len() == values.len();
        // Only the generic form is known to name the operands in order.
        let is_generic = self.source()[start] == b'"';
        if !is_plain || !is_generic && has_repeats(op.operands()) {
            return None;
        }
        let operand = |(index, (operand, ty))| match is_generic {
            true => (values[index] == operand).then_some((index, ty)),
            false => Some((values.iter().position(|&value| value == operand)?, ty)),
        };
        let operands = op.operands().iter().copied().zip(op.operand_types()).enumerate();
        let operands: Option<_> = operands.map(operand).collect();
        Some(Known {
            words: SmallVec::from_slice(&self.lines.words),
            default_dialect: self.current.default_dialect,
            followers: 0,
            has_hook: !is_generic && !op.info().is_some_and(|it| it.is_read_by_format_alone()),
            text,
            name: self.module.name_of_op(id),
            attributes: Attributes {
                inherent: op.properties(),
                discardable: op.discardable_attributes(),
            },
            declared: None,
            operands: operands?,
            results: SmallVec::from_slice(op.result_types()),
        })
    }
}
