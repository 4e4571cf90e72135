//! Decorations as attributes.

use ir_attrs::{Attr, Dictionary, Error, ErrorKind, NamedAttr, Result};
use ir_ops::OpState;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv_attrs::attrs::{CacheControlLoadINTEL, CacheControlStoreINTEL, Linkage};
use spirv_attrs::enums::{
    BuiltIn, Decoration, FPFastMathMode, FPRoundingMode, LinkageType, LoadCacheControl,
    StoreCacheControl,
};
use spirv_attrs::grammar::{self, Count, Entry, Kind};
use spirv_attrs::types::Decorated;

use super::Reader;
use super::index::{Annotation, Id};
use super::operands::{NamedAttrs, Place};
use crate::words::{Instruction, Words};

pub(super) type Annotations<'w> = SmallVec<[Annotation<'w>; 4]>;

impl<'w> Reader<'_, 'w> {
    /// Those of `id`, in the order of the file. What is never taken is an error in the end.
    pub(super) fn take_annotations(&mut self, id: Id) -> Annotations<'w> {
        let mut annotations = Annotations::from_iter(self.index.annotations_of(id));
        annotations.reverse();
        self.index[id].annotations = 0;
        annotations
    }

    pub(super) fn take_decorations(&mut self, id: Id) -> Result<NamedAttrs> {
        let annotations = self.take_annotations(id);
        self.refuse_members(&annotations)?;
        self.decorations_in(&annotations)
    }

    pub(super) fn decorate(&mut self, id: Id, state: &mut OpState<'_>) -> Result<()> {
        if self.index[id].annotations != 0 {
            self.take_decorations(id)?.iter().for_each(|it| state.set_attribute(it.name, it.value));
        }
        Ok(())
    }

    pub(super) fn decoration_dictionary(&mut self, all: &[Annotation<'w>]) -> Result<Dictionary> {
        if all.is_empty() {
            return Ok(Dictionary::EMPTY);
        }
        self.refuse_members(all)?;
        let decorations = self.decorations_in(all)?;
        self.ctx.dictionary(&decorations)
    }

    fn refuse_members(&self, annotations: &[Annotation<'w>]) -> Result<()> {
        match annotations.iter().find(|it| it.member.is_some()) {
            Some(it) => Err(Instruction::at(self.binary, it.at).error("its target is no struct")),
            None => Ok(()),
        }
    }

    /// One attribute for each decoration. One that is given with several values holds them all.
    pub(super) fn decorations_in(&mut self, annotations: &[Annotation<'w>]) -> Result<NamedAttrs> {
        let mut all = SmallVec::<[(&Entry, Attr); 4]>::new();
        for annotation in annotations {
            let decoration = self.decoration(annotation.words);
            all.push(
                decoration.map_err(|it| Instruction::at(self.binary, annotation.at).locate(it))?,
            );
        }
        all.sort_by_key(|(entry, _)| entry.number);
        let named = |group: &[(&Entry, Attr)]| {
            let (entry, first) = group[0];
            let is_always_list = matches!(
                Decoration::from_bits(entry.number),
                Some(Decoration::CacheControlLoadINTEL | Decoration::CacheControlStoreINTEL)
            );
            let value = if is_always_list || group.iter().any(|it| it.1 != first) {
                let mut seen = FxHashSet::default();
                let values = group.iter().map(|it| it.1).filter(|&value| seen.insert(value));
                self.ctx.array_attr(&Vec::from_iter(values))?
            } else {
                first
            };
            Ok(NamedAttr { name: self.ctx.name(entry.attr_name), value })
        };
        all.chunk_by(|a, b| a.0.number == b.0.number).map(named).collect()
    }

    fn decoration(&mut self, mut words: Words<'w>) -> Result<(&'static Entry, Attr)> {
        self.index.spend(words.0.len())?;
        let number = words.word()?;
        let entry = grammar::decorations().get(number).ok_or_else(|| {
            Error::new(ErrorKind::Unsupported, format!("{number} is no known decoration"))
        })?;
        if let Some(value) = Decoration::from_bits(number).and_then(|it| self.own_value(it, words))
        {
            return Ok((entry, value));
        }
        let mut values = SmallVec::new();
        self.read_parameters(entry, &mut words, Place::Outer, &mut values)?;
        words.finish()?;
        let value = match (entry.operands(), &values[..]) {
            ([], _) => Attr::UNIT,
            ([only], &[value]) if only.count == Count::One => value,
            _ => self.ctx.array_attr(&values)?,
        };
        Ok((entry, value))
    }

    /// The value of a decoration for which MLIR has a spelling of its own.
    fn own_value(&self, decoration: Decoration, mut words: Words<'w>) -> Option<Attr> {
        let ctx = self.ctx;
        let attr = match (decoration, words.0) {
            (Decoration::BuiltIn, &[it]) => Ok(ctx.string_attr(BuiltIn::from_bits(it)?.as_str())),
            (Decoration::FPFastMathMode, &[it]) => ctx.intern_attr(FPFastMathMode::from_bits(it)?),
            (Decoration::FPRoundingMode, &[it]) => ctx.intern_attr(FPRoundingMode::from_bits(it)?),
            (Decoration::LinkageAttributes, _) => {
                let linkage_name = ctx.name(words.text().ok()?);
                let &[kind] = words.0 else { return None };
                ctx.intern_attr(Linkage {
                    linkage_name,
                    linkage_type: LinkageType::from_bits(kind)?,
                })
            }
            (Decoration::CacheControlLoadINTEL, &[cache_level, control]) => {
                let load_cache_control = LoadCacheControl::from_bits(control)?;
                ctx.intern_attr(CacheControlLoadINTEL { cache_level, load_cache_control })
            }
            (Decoration::CacheControlStoreINTEL, &[cache_level, control]) => {
                let store_cache_control = StoreCacheControl::from_bits(control)?;
                ctx.intern_attr(CacheControlStoreINTEL { cache_level, store_cache_control })
            }
            _ => return None,
        };
        attr.ok()
    }

    /// A decoration as a struct type holds it, if one can: with at most one number or string.
    pub(super) fn struct_decoration(&self, annotation: Annotation<'w>) -> Option<Decorated> {
        let mut words = annotation.words;
        let decoration = Decoration::from_bits(words.optional()?)?;
        let value = match grammar::decorations().get(decoration.bits())?.operands() {
            [] => None,
            [only] if only.count == Count::One => Some(match only.kind {
                Kind::Word | Kind::Enum(_) => self.ctx.i64_attr(words.optional()?.into()),
                Kind::Text => self.ctx.string_attr(words.text().ok()?),
                Kind::Id | Kind::Pair => return None,
            }),
            _ => return None,
        };
        words.is_empty().then_some(Decorated { decoration, value })
    }
}
