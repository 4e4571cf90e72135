//! The attributes and types. Encoding one may number more, which are encoded in their turn.

use ir_attrs::{Context, Entity, PrintOptions, Printer, Result};

use super::numbering::{AttrEntry, BUILTIN, Numbering};
use crate::codec::write_place;
use crate::format::{DISTINCT_NOTE, Put, Rope};
use crate::{Codec, Writer};

/// The attributes, or the types.
#[derive(Default)]
struct Table<'c> {
    data: Rope<'c>,
    sizes: Vec<Size>,
}

struct Size {
    len: usize,
    dialect: u32,
    is_binary: bool,
}

/// Gives the section of sizes, and that of the entries.
pub(super) fn encode<'c>(numbering: &mut Numbering<'c>) -> Result<(Vec<u8>, Rope<'c>)> {
    let (mut attrs, mut types) = (Table::default(), Table::default());
    attrs.sizes.reserve(numbering.attrs.len());
    loop {
        match (numbering.attrs.get(attrs.sizes.len()), numbering.types.items.get(types.sizes.len()))
        {
            (Some(&AttrEntry::Place(file, place)), _) => {
                let start = attrs.data.len();
                write_place(&mut Writer { out: &mut attrs.data, numbering }, file, place);
                attrs.finish_entry(start, BUILTIN, true);
            }
            (Some(&AttrEntry::Attr(attr)), _) => attrs.add(numbering, attr.into())?,
            (None, Some(&ty)) => types.add(numbering, ty.into())?,
            (None, None) => break,
        }
    }
    let mut sizes = Vec::with_capacity(attrs.sizes.len() + types.sizes.len() + 64);
    sizes.put_size(attrs.sizes.len());
    sizes.put_size(types.sizes.len());
    for run in
        [&attrs, &types].iter().flat_map(|it| it.sizes.chunk_by(|a, b| a.dialect == b.dialect))
    {
        sizes.put_varint(run[0].dialect.into());
        sizes.put_size(run.len());
        run.iter().for_each(|size| sizes.put_flagged(size.len, size.is_binary));
    }
    attrs.data.append(types.data);
    Ok((sizes, attrs.data))
}

impl<'c> Table<'c> {
    fn add(&mut self, numbering: &mut Numbering<'c>, value: Entity) -> Result<()> {
        let (ctx, start, own_start) = (numbering.ctx, self.data.len(), self.data.own.len());
        let (dialect, name) = match dialect_of(ctx, value) {
            Some(name) => (numbering.dialects.number(name.as_bytes()), name),
            None => (BUILTIN, "builtin"),
        };
        let mut writer = Writer { out: &mut self.data, numbering };
        let codec = Codec::of(ctx, name.as_bytes());
        let is_binary = codec.map_or(Ok(false), |codec| codec.encode(&mut writer, value))?;
        if !is_binary {
            self.data.truncate(own_start);
            self.data.own.extend(text(numbering, value)?);
        }
        self.finish_entry(start, dialect, is_binary);
        Ok(())
    }

    #[inline]
    fn finish_entry(&mut self, start: usize, dialect: usize, is_binary: bool) {
        self.sizes.push(Size { len: self.data.len() - start, dialect: dialect as u32, is_binary });
    }
}

/// `None` for a builtin value.
#[inline]
fn dialect_of(ctx: &Context, value: Entity) -> Option<&str> {
    let opaque = match value {
        Entity::Attr(attr) => attr.as_opaque(ctx).map(|text| text.dialect()),
        Entity::Type(ty) => ty.as_opaque(ctx).map(|text| text.dialect()),
    };
    opaque.or_else(|| value.kind_name(ctx)?.split('.').next())
}

fn text(numbering: &mut Numbering<'_>, value: Entity) -> Result<Vec<u8>> {
    let mut printer = Printer::new(numbering.ctx, PrintOptions::default());
    match value {
        Entity::Attr(attr) => printer.attr(attr),
        Entity::Type(ty) => printer.ty(ty),
    };
    printer.used_resources().iter().for_each(|&it| _ = numbering.resources.number(it));
    let mut distinct = Vec::from_iter(printer.distinct_numbers());
    distinct.sort_unstable_by_key(|&(_, number)| number);
    let mut text = printer.finish()?;
    if !distinct.is_empty() {
        text.extend(DISTINCT_NOTE);
    }
    for (attr, number) in distinct {
        text.extend(format!(" {number}={}", numbering.attr(attr)).bytes());
    }
    text.push(0);
    Ok(text)
}
