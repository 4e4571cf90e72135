//! Lists the weights of a file, and where each constant is named.

use ir_attrs::{Context, Error, ErrorKind, Limit, Result, Type};
use ir_ops::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ops::{self, Form, Nested, RawOp, Reference};
use super::slots::{Certainty, Slot, Slots};
use crate::codec::{has_booleans, unpack_booleans};
use crate::format::{Content, Cursor, Owner};
use crate::read::Decoder;
use crate::weights::catalog::{Catalog, Scopes, USE_BYTES};
use crate::weights::settings::holds_weight;
use crate::weights::weight::{Data, dimensions, is_placeholder};
use crate::weights::{Use, Weight, Weights};
use crate::{File, Shape};

const VISIBILITIES: [&[u8]; 3] = [b"public", b"private", b"nested"];

pub(super) struct Found {
    pub weights: Weights,
    /// By [`Weight::origin`].
    pub sites: Vec<Site>,
    /// Dense attributes that an op has for another purpose too.
    pub not_weights: FxHashSet<usize>,
}

/// Where a dense constant is named.
pub(super) struct Site {
    pub attr: usize,
    /// From its op down to it. Empty unless that is known for sure.
    pub path: Vec<Reference>,
    pub sections: Vec<Nested>,
}

struct Finder<'f> {
    slots: Slots<'f>,
    catalog: Catalog,
    sites: Vec<Site>,
    not_weights: FxHashSet<usize>,
    /// For each of the dialects' resources, its number in the catalog.
    resources: Vec<Option<usize>>,
    /// The attributes that stand for constants which were left out.
    elided: FxHashSet<usize>,
    /// Arrays and dictionaries that hold no weight.
    empty: FxHashSet<usize>,
    /// Constants and resources that have been found in an op.
    placed: FxHashSet<usize>,
}

/// Which attributes the ops have.
#[derive(Default)]
struct Claims {
    /// None of these is the meaning of a number with two readings.
    sure: FxHashSet<usize>,
    /// How many such numbers may mean each.
    possible: FxHashMap<usize, usize>,
}

/// The attribute of an op that is being searched.
struct Search<'a> {
    op: &'a RawOp<'a>,
    place: &'a Use,
    certainty: Certainty,
    is_weight: bool,
}

pub(super) fn weights(ctx: &Context, file: &File) -> Result<Found> {
    let mut slots = Slots::new(Decoder::new(file, ctx, &[]))?;
    ops::walk(file, ctx.limits(), |op| slots.learn(op))?;
    let mut finder = Finder {
        slots,
        catalog: Catalog::default(),
        sites: Vec::new(),
        not_weights: FxHashSet::default(),
        resources: Vec::new(),
        elided: FxHashSet::default(),
        empty: FxHashSet::default(),
        placed: FxHashSet::default(),
    };
    finder.list_resources()?;
    let claims = finder.claims()?;
    let mut scopes = Scopes::default();
    ops::walk(file, ctx.limits(), |op| finder.op(op, &mut scopes, &claims))?;
    if finder.slots.has_unknown_layouts {
        finder.list_strays()?;
    }
    Ok(Found {
        weights: finder.catalog.finish(),
        sites: finder.sites,
        not_weights: finder.not_weights,
    })
}

impl<'f> Finder<'f> {
    fn list_resources(&mut self) -> Result<()> {
        let (ctx, file) = (self.slots.decoder.ctx, self.slots.decoder.file);
        let of_dialects =
            file.resources.iter().enumerate().filter_map(|(origin, entry)| match entry.owner {
                Owner::Dialect(dialect) => {
                    Some((origin, entry, file.dialect_name(dialect) == b"builtin"))
                }
                Owner::External(_) => None,
            });
        let mut users = FxHashMap::<usize, Vec<_>>::default();
        for attr in 0..file.attr_count {
            if let Some((Shape::Resource, mut cursor)) = self.slots.decoder.shape(attr) {
                let ty = self.readable_type(&mut cursor)?;
                users.entry(cursor.size()?).or_default().push((attr, ty));
            }
        }
        for (number, (origin, entry, is_builtin)) in of_dialects.enumerate() {
            let (len, data) = match &entry.content {
                Content::Blob { bytes, .. } => (Some(bytes.len()), Data::InFile(bytes.clone())),
                _ => (None, Data::Missing),
            };
            let (key, users) = (file.string(entry.key), users.remove(&number).unwrap_or_default());
            let is_elided = len.is_none() && is_placeholder(key);
            if is_elided || !is_builtin {
                self.elided.extend(users.iter().filter(|_| is_builtin).map(|&(attr, _)| attr));
                self.resources.push(None);
                continue;
            }
            let weight = Weight::new(ctx, users.first().and_then(|it| it.1), len, false, data)?;
            let resource = self.catalog.add_resource(weight, key, origin);
            for ty in users.iter().filter_map(|it| it.1) {
                self.catalog.type_resource(ctx, resource, ty);
            }
            self.resources.push(Some(resource));
        }
        Ok(())
    }

    /// `None` for a type in an unknown encoding.
    fn readable_type(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Type>> {
        match self.slots.decoder.next_type(cursor) {
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            ty => ty.map(Some),
        }
    }

    fn claims(&mut self) -> Result<Claims> {
        let (decoder, mut claims) = (&self.slots.decoder, Claims::default());
        if self.slots.has_unknown_layouts {
            ops::walk(decoder.file, decoder.ctx.limits(), |op| {
                for slot in self.slots.of(op)? {
                    match slot.certainty {
                        Certainty::Possible => {
                            *claims.possible.entry(slot.attr()).or_default() += 1
                        }
                        _ => _ = claims.sure.insert(slot.attr()),
                    }
                }
                Ok(())
            })?;
        }
        Ok(claims)
    }

    fn op(&mut self, op: &RawOp<'_>, scopes: &mut Scopes, claims: &Claims) -> Result<()> {
        let mut slots = self.slots.of(op)?;
        slots.retain(|slot| {
            let is_taken = claims.sure.contains(&slot.attr()) || self.placed.contains(&slot.attr());
            slot.certainty != Certainty::Possible || !is_taken
        });
        let (kind, decoder) = (&self.slots.kinds[op.name], &self.slots.decoder);
        let place = scopes.enter(op.depth, &kind.name, self.symbol(op, &slots, claims));
        let (stored_name, codec) =
            (kind.stored_name.clone(), decoder.codecs[decoder.file.op_names[op.name].dialect]);
        for Slot { name, mut path, certainty } in slots {
            self.slots.decoder.charge(name.len())?;
            let name = str::from_utf8(name).unwrap_or_default();
            let is_weight = holds_weight(codec, &stored_name, name);
            self.search(&Search { op, place: &place, certainty, is_weight }, &mut path)?;
        }
        Ok(())
    }

    fn symbol(&self, op: &RawOp<'_>, slots: &[Slot<'_>], claims: &Claims) -> Option<&'f [u8]> {
        let text = |slot: &Slot<'_>| self.slots.decoder.text(slot.attr());
        if let Some(slot) = slots.iter().find(|slot| slot.name == Op::SYMBOL_NAME.as_bytes()) {
            return text(slot);
        }
        let may_be_symbol = |slot: &&Slot<'_>| match slot.certainty {
            Certainty::Defined => false,
            Certainty::Inferred => true,
            Certainty::Possible => !self.slots.accounted_for.contains(&slot.attr()),
        };
        let is_name = |slot: &&Slot<'_>| text(slot).is_some_and(|it| !VISIBILITIES.contains(&it));
        let candidates = Vec::from_iter(slots.iter().filter(may_be_symbol).filter(is_name));
        let only = |keep: &dyn Fn(&Slot<'_>) -> bool| {
            let mut kept = candidates.iter().filter(|slot| keep(slot));
            kept.next().filter(|_| kept.next().is_none() && !op.has_results)
        };
        let is_uncontested = |slot: &Slot<'_>| {
            slot.certainty == Certainty::Inferred || claims.possible[&slot.attr()] == 1
        };
        let is_referred_to =
            |slot: &Slot<'_>| is_uncontested(slot) && self.slots.referred_to.contains(&slot.attr());
        text(only(&|_| true).or_else(|| only(&is_uncontested)).or_else(|| only(&is_referred_to))?)
    }

    /// Tells whether the attribute at the end of `path` holds a weight.
    fn search(&mut self, search: &Search<'_>, path: &mut Vec<Reference>) -> Result<bool> {
        let (attr, decoder) = (path[path.len() - 1].number, &mut self.slots.decoder);
        let Some((shape, mut cursor)) = decoder.shape(attr).filter(|_| !self.empty.contains(&attr))
        else {
            return Ok(false);
        };
        let parts = match shape {
            Shape::String => return Ok(false),
            Shape::Dense | Shape::Resource => {
                return self.found(search, path, shape, cursor).map(|()| true);
            }
            Shape::Dictionary => {
                decoder.dictionary(attr)?.into_iter().map(|(_, value)| value).collect()
            }
            Shape::Array => (0..cursor.count()?)
                .filter_map(|_| Reference::read(&mut cursor, decoder.file, Form::Attr).transpose())
                .collect::<Result<Vec<_>>>()?,
        };
        decoder.charge(parts.len())?;
        // The path starts with up to two steps that are no nesting.
        if path.len() > decoder.ctx.limits().max_depth as usize + 2 {
            return Err(Error::limit(Limit::Depth, decoder.ctx.limits()));
        }
        let mut holds_weight = false;
        for part in parts {
            path.push(part);
            holds_weight |= self.search(search, path)?;
            path.pop();
        }
        self.empty.extend((!holds_weight).then_some(attr));
        Ok(holds_weight)
    }

    fn found(
        &mut self,
        search: &Search<'_>,
        path: &[Reference],
        shape: Shape,
        mut cursor: Cursor<'_>,
    ) -> Result<()> {
        let attr = path[path.len() - 1].number;
        self.slots.decoder.charge(USE_BYTES * (path.len() + search.op.sections.len()))?;
        self.placed.insert(attr);
        if shape == Shape::Resource && !self.elided.contains(&attr) {
            let _type = cursor.varint()?;
            let resource = self.resources[cursor.index(self.resources.len(), "resource")?];
            resource.into_iter().for_each(|it| self.catalog.use_resource(it, search.place.clone()));
        } else if !search.is_weight {
            self.not_weights.insert(attr);
        } else {
            let path =
                if search.certainty == Certainty::Defined { path.to_vec() } else { Vec::new() };
            let site = Site { attr, path, sections: search.op.sections.to_vec() };
            self.add_constant(site, cursor, Some(search.place.clone()))?;
        }
        Ok(())
    }

    /// Lists the constants that no op could be shown to have.
    fn list_strays(&mut self) -> Result<()> {
        for attr in 0..self.slots.decoder.file.attr_count {
            if let Some((shape, cursor)) = self.slots.decoder.shape(attr)
                && (shape == Shape::Dense || self.elided.contains(&attr))
                && !self.placed.contains(&attr)
            {
                self.add_constant(
                    Site { attr, path: Vec::new(), sections: Vec::new() },
                    cursor,
                    None,
                )?;
            }
        }
        Ok(())
    }

    fn add_constant(
        &mut self,
        site: Site,
        mut cursor: Cursor<'_>,
        place: Option<Use>,
    ) -> Result<()> {
        let (ctx, entry) = (self.slots.decoder.ctx, self.slots.decoder.file.entries.at(site.attr));
        let ty = self.readable_type(&mut cursor)?;
        if self.elided.contains(&site.attr) {
            // Strings are left out too, and were no weight.
            if ty.is_none_or(|ty| dimensions(ctx, ty).is_some()) {
                self.catalog.add_constant(Weight::new(ctx, ty, None, false, Data::Missing)?, place);
                self.sites.push(site);
            }
            return Ok(());
        }
        let len = cursor.size()?;
        if entry.offset + entry.len - cursor.offset() != len {
            return Err(
                cursor.damaged(format_args!("a blob of {len} bytes does not fill its constant"))
            );
        }
        let (size, count) = ty.and_then(|ty| dimensions(ctx, ty)).unwrap_or((0, 0));
        let held = match ty.is_some_and(|ty| has_booleans(ctx, ty)) {
            true if len == 1 => unpack_booleans(cursor.rest(), count).len(),
            true if count.div_ceil(8) == len as u64 => count as usize,
            _ => len,
        };
        let data = Data::InFile(cursor.offset()..cursor.offset() + len);
        let weight = Weight::new(ctx, ty, Some(held), held == size && count > 0, data)?;
        self.catalog.add_constant(weight, place);
        self.sites.push(site);
        Ok(())
    }
}
