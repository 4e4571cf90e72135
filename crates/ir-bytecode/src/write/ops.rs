//! Fills the numbers of names, attributes and types into the drafts of ops.

use ir_attrs::Result;
use ir_ops::assemble::unknown_name;
use ir_ops::{Module, Op};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::draft::{Draft, Drafter, Gap, HeadKey, NameKey, Origin};
use super::numbering::Numbering;
use super::properties;
use crate::format::{Layout, Put, Rope, SectionId, has, since};
use crate::{WriteOptions, Writer};

/// The numbers of an op's name, attributes and properties.
#[derive(Clone, Copy)]
struct Head {
    name: u32,
    attributes: Option<u32>,
    properties: Option<u32>,
}

pub(super) struct OpWriter<'a, 'm> {
    numbering: &'a mut Numbering<'m>,
    pub version: u32,
    is_known_to_reader: fn(&str) -> bool,
    out: Vec<u8>,
    /// Where each open section starts.
    sections: Vec<usize>,
    /// The number of each name, and the layout of its definition.
    names: FxHashMap<NameKey, (usize, Option<Layout>)>,
    heads: FxHashMap<HeadKey, Head>,
    properties: PropertySets,
}

/// Each different set of properties, in the order of their numbers.
#[derive(Default)]
struct PropertySets {
    bytes: Vec<u8>,
    numbers: FxHashMap<SmallVec<[u8; 16]>, u32>,
}

impl PropertySets {
    fn number(&mut self, set: &[u8]) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(set.into()).or_insert_with(|| {
            self.bytes.put_size(set.len());
            self.bytes.extend_from_slice(set);
            next
        })
    }
}

/// Gives the section of ops, and that of properties.
pub(super) fn encode<'m>(
    module: &'m Module<'m>,
    numbering: &mut Numbering<'m>,
    options: &WriteOptions,
) -> Result<(Vec<u8>, Vec<u8>)> {
    let WriteOptions { version, is_known_to_reader, threads, .. } = *options;
    let (out, sections, names, heads, properties) = Default::default();
    let mut writer = OpWriter {
        numbering,
        version,
        is_known_to_reader,
        out,
        sections,
        names,
        heads,
        properties,
    };
    // Growing would copy these again and again, while room that is never used costs nothing.
    _ = writer.out.try_reserve(module.op_index_bound().saturating_mul(24));
    _ = writer.numbering.places.bytes.try_reserve(module.op_index_bound().saturating_mul(12));
    Drafter::write_root(module, &mut writer, threads)?;

    let mut properties = Vec::new();
    properties.put_size(writer.properties.numbers.len());
    properties.extend(writer.properties.bytes);
    Ok((writer.out, properties))
}

impl<'m> OpWriter<'_, 'm> {
    /// Writes `draft`, and empties it.
    pub fn fill_in(&mut self, draft: &mut Draft<'m>) -> Result<()> {
        /// Most runs between two gaps are shorter, and a copy of a fixed size needs no call.
        const SHORT: usize = 16;
        let (end, mut start) = (draft.bytes.len(), 0);
        draft.bytes.extend([0; SHORT]);
        let mut heads = Vec::with_capacity(draft.heads.len());
        let outcome = draft.gaps.iter().try_for_each(|&(at, gap)| {
            let length = self.out.len() + at - start;
            match draft.bytes[start..].first_chunk::<SHORT>().filter(|_| at - start <= SHORT) {
                Some(run) => self.out.extend_from_slice(run),
                None => self.out.extend_from_slice(&draft.bytes[start..at]),
            }
            self.out.truncate(length);
            start = at;
            self.fill(gap, &draft.heads, &mut heads)
        });
        self.out.extend_from_slice(&draft.bytes[start..end]);
        draft.bytes.clear();
        draft.gaps.clear();
        draft.heads.clear();
        outcome
    }

    /// `numbered` are those of `heads` that have been used.
    #[inline(always)]
    fn fill(
        &mut self,
        gap: Gap,
        heads: &[(HeadKey, Op<'m>)],
        numbered: &mut Vec<Head>,
    ) -> Result<()> {
        match gap {
            Gap::Op { head, mask, origin } => {
                if head as usize == numbered.len() {
                    numbered.push(self.known_head(heads[head as usize])?);
                }
                let Head { name, attributes, properties } = numbered[head as usize];
                let bit = |part: Option<u32>, bit: u8| part.map_or(0, |_| bit);
                self.out.put_varint(name.into());
                self.out.push(
                    mask | bit(attributes, has::ATTRIBUTES) | bit(properties, has::PROPERTIES),
                );
                self.origin(origin);
                attributes.into_iter().for_each(|number| self.out.put_varint(number.into()));
                properties.into_iter().for_each(|number| self.out.put_varint(number.into()));
            }
            Gap::Type(ty) => self.out.put_size(self.numbering.types.number(ty)),
            Gap::FlaggedType(ty, flag) => {
                self.out.put_flagged(self.numbering.types.number(ty), flag)
            }
            Gap::Origin(origin) => self.origin(origin),
            Gap::SectionStart => self.sections.push(self.out.len()),
            Gap::SectionEnd => self.end_section(),
        }
        Ok(())
    }

    fn end_section(&mut self) {
        let (start, mut header) = (self.sections.pop().unwrap_or_default(), Vec::new());
        header.put_section_header(SectionId::Ops, self.out.len() - start, 1, 0);
        self.out.splice(start..start, header);
    }

    #[inline]
    fn origin(&mut self, origin: Origin) {
        self.out.put_size(match origin {
            Origin::Place(file, place) => self.numbering.place(file, place),
            Origin::Location(location) => self.numbering.location(location),
        });
    }

    fn known_head(&mut self, (key, op): (HeadKey, Op<'m>)) -> Result<Head> {
        match self.heads.get(&key) {
            Some(&head) => Ok(head),
            None => self.head(op, key.0).inspect(|&head| _ = self.heads.insert(key, head)),
        }
    }

    #[inline(never)]
    fn head(&mut self, op: Op<'m>, key: NameKey) -> Result<Head> {
        let (ctx, version) = (op.context(), self.version);
        let (name, layout) = self.names.entry(key).or_insert_with(|| {
            let text = unknown_name(op).map_or(op.name().as_bytes(), |name| name.as_bytes(ctx));
            // Readers that know an op lay its properties out by its definition, whatever we say.
            let layout = Layout::named(ctx, text, version);
            (self.numbering.op_name(text, layout.is_some()), layout)
        });
        let (mut attributes, mut bytes) = (op.discardable_attributes(), Rope::default());
        let mut writer = Writer { out: &mut bytes, numbering: self.numbering };
        match (&*layout, op.raw_properties()) {
            (layout, _) if version < since::PROPERTIES => {
                attributes = properties::merged(op, layout.as_ref(), version)?;
            }
            (Some(layout), _) => properties::write(&mut writer, op, layout)?,
            (None, Some(_)) if op.is_unrecognized() || (self.is_known_to_reader)(op.dialect()) => {
                return Err(properties::no_definition(op));
            }
            (None, Some(properties)) => _ = writer.attr(properties),
            (None, None) => {}
        }
        Ok(Head {
            name: *name as u32,
            attributes: (!attributes.is_empty())
                .then(|| self.numbering.attr(attributes.into()) as u32),
            properties: (bytes.len() > 0).then(|| self.properties.number(&bytes.own)),
        })
    }
}
