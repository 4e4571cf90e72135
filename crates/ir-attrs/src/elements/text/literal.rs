//! The nested list of a dense literal, read straight into its stored form.
//!
//! The type comes after the literal. So the parser first skips to the type, which is quick, and
//! then comes back, knowing what to make of each value. No list of tokens is kept.

use smallvec::SmallVec;

use super::numbers::{read_one, read_run};
use crate::elements::buffer::Buffer;
use crate::elements::dense::Data;
use crate::elements::element::{ElementType, Scalar};
use crate::{Dim, Error, Limit, Parser, Result};

/// The offset of the `>` that ends a literal which starts at `at`.
pub(super) fn find_end(text: &[u8], mut at: usize) -> Option<usize> {
    let next =
        |from: usize, [a, b, c]: [u8; 3]| Some(from + memchr::memchr3(a, b, c, text.get(from..)?)?);
    loop {
        at = next(at, *b">\"/")?;
        match text[at] {
            b'>' => return Some(at),
            b'/' => at = next(at, *b"\n\r\r")?,
            _ => loop {
                at = next(at + 1, *b"\"\\\n")?;
                if text[at] != b'\\' {
                    break;
                }
                at += 1;
            },
        }
        at += 1;
    }
}

/// The sizes of a literal's lists, from the outside in. A lone value has none.
pub(super) type Shape = SmallVec<[Dim; 4]>;

/// Where the values of a literal go. Each part of a complex number is one.
enum Sink {
    Numbers { scalar: Scalar, bytes: Buffer, capacity: usize },
    Strings { bytes: Vec<u8>, ends: Vec<usize> },
}

/// Reads one literal.
pub(super) struct Reader {
    element: ElementType,
    sink: Sink,
    /// How many values there have been, which may be more than the sink kept.
    count: usize,
}

impl Reader {
    /// A reader for the literal between the cursor and `end`, of at most `len` elements.
    pub fn new(p: &mut Parser<'_>, element: ElementType, len: u64, end: usize) -> Result<Self> {
        let start = p.offset();
        let Some(scalar) = element.scalar else {
            return Ok(Self {
                element,
                sink: Sink::Strings { bytes: Vec::new(), ends: Vec::new() },
                count: 0,
            });
        };
        let text = p.source().get(start..end).unwrap_or_default();
        let len = if matches!(text.first(), Some(b'[' | b'(')) { len.max(1) } else { 1 };
        let mut capacity = len
            .saturating_mul(1 + u64::from(element.complex))
            .min(text.len() as u64 / 2 + 1) as usize;
        if scalar.size() > size_of::<u128>() {
            scalar.check_width(p.context()).map_err(|error| error.at(start))?;
            capacity = capacity.min(memchr::memchr_iter(b',', text).count() + 1);
            p.count_expansion(capacity.saturating_mul(scalar.size()), text.len())?;
        }
        let bytes =
            Buffer::zeroed(capacity as u64, scalar.size()).map_err(|error| error.at(start))?;
        Ok(Self { element, sink: Sink::Numbers { scalar, bytes, capacity }, count: 0 })
    }

    /// Reads a value or nested lists of them. The stack is explicit, so any depth is safe.
    pub fn read(&mut self, p: &mut Parser<'_>) -> Result<Shape> {
        // The lengths so far of the open lists, and the length that lists have at each depth.
        let (mut open, mut shape) = (SmallVec::<[i64; 4]>::new(), Shape::new());
        let uneven = |p: &Parser<'_>, at| {
            p.error_at(at, "the lists of a literal must be alike in length and depth")
        };
        loop {
            let start = p.offset();
            let mut items = 0;
            if p.eat("[") {
                open.push(0);
                if open.len() > shape.len() {
                    if self.count > 0 || shape.last().is_some_and(|size| !size.is_dynamic()) {
                        return Err(uneven(p, start));
                    }
                    shape.push(Dim::DYNAMIC);
                }
                if !p.is_at("]") {
                    continue;
                }
            } else {
                items = self.read_values(p, !open.is_empty())?;
                if open.len() != shape.len() {
                    return Err(uneven(p, start));
                }
            }
            loop {
                let Some(length) = open.last_mut() else { return Ok(shape) };
                *length += items;
                let (length, end) = (Dim::new(*length), p.offset());
                if p.eat(",") {
                    break;
                } else if !p.eat("]") {
                    return Err(p.expected("`,` or `]`"));
                }
                open.pop();
                if !shape[open.len()].is_dynamic() && shape[open.len()] != length {
                    return Err(uneven(p, end));
                }
                (shape[open.len()], items) = (length, 1);
            }
        }
    }

    /// Reads one item, or in a list as many as come easily, and says how many.
    fn read_values(&mut self, p: &mut Parser<'_>, in_list: bool) -> Result<i64> {
        if let (Sink::Numbers { scalar, bytes, .. }, true) = (&mut self.sink, in_list) {
            let rest =
                bytes.get_mut(self.count.saturating_mul(scalar.size())..).unwrap_or_default();
            if let count @ 1.. = read_run(p, *scalar, rest) {
                self.count += count;
                return Ok(count as i64);
            }
        }
        let pair = p.eat("(");
        self.read_value(p)?;
        if pair {
            p.expect(",")?;
            self.read_value(p)?;
            p.expect(")")?;
        }
        Ok(1)
    }

    fn read_value(&mut self, p: &mut Parser<'_>) -> Result<()> {
        match &mut self.sink {
            Sink::Strings { bytes, ends } => {
                bytes.extend_from_slice(&p.string()?);
                ends.push(bytes.len());
            }
            Sink::Numbers { capacity: 0, .. } => return Err(p.expected("no value")),
            Sink::Numbers { scalar, bytes, capacity } => {
                // Values that are too many overwrite the last, so that the error can give the shape.
                let slot =
                    &mut bytes[self.count.min(*capacity - 1) * scalar.size()..][..scalar.size()];
                read_one(p, self.element.part, *scalar, slot)?;
            }
        }
        self.count += 1;
        Ok(())
    }

    /// The values that were read, unless there was no room for them or half a pair is left over.
    pub fn finish(self) -> Option<Data> {
        match self.sink {
            Sink::Strings { bytes, ends } => Some(Data::strings(&bytes, ends)),
            Sink::Numbers { scalar, mut bytes, capacity } => {
                let parts = 1 + usize::from(self.element.complex);
                (self.count <= capacity && self.count.is_multiple_of(parts)).then(|| {
                    bytes.truncate(self.count * scalar.size());
                    Data::numbers((self.count / parts) as u64, bytes)
                })
            }
        }
    }
}

impl Parser<'_> {
    /// Call this before making `stored` bytes out of `text` bytes of source, as a short literal of a
    /// very wide integer does. What is out of proportion counts, over the whole parse, against
    /// [`max_expanded_size`](crate::Limits::max_expanded_size).
    pub fn count_expansion(&mut self, stored: usize, text: usize) -> Result<()> {
        const PROPORTION: usize = 32;
        let excess = stored.saturating_sub(text.saturating_mul(PROPORTION));
        if excess == 0 {
            return Ok(());
        }
        self.require_in_order()?;
        let limits = self.context().limits();
        self.resources.expanded = self.resources.expanded.saturating_add(excess);
        if self.resources.expanded > limits.max_expanded_size as usize {
            return Err(Error::limit(Limit::ExpandedSize, limits).at(self.offset()));
        }
        Ok(())
    }
}
