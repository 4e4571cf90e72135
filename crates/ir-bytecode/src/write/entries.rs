//! The attributes and types. Encoding one may number more, which are encoded in their turn.

use ir_attrs::{Context, Entity, PrintOptions, Printer, Result};

use super::numbering::{AttrEntry, BUILTIN, Numbering, Places};
use crate::format::{DISTINCT_NOTE, Put, Rope};
use crate::{Codec, Writer};

/// The attributes, or the types.
#[derive(Default)]
struct Table<'c> {
    data: Rope<'c>,
    count: usize,
    /// The finished runs of sizes, each of one dialect.
    sizes: Vec<u8>,
    open: Run,
}

#[derive(Default)]
struct Run {
    dialect: usize,
    count: usize,
    sizes: Vec<u8>,
}

/// Gives the section of sizes, and that of the entries.
pub(super) fn encode<'c>(numbering: &mut Numbering<'c>) -> Result<(Vec<u8>, Rope<'c>)> {
    let (mut attrs, mut types) = (Table::default(), Table::default());
    let Places { bytes, sizes, .. } = std::mem::take(&mut numbering.places);
    let (mut place_bytes, mut place_sizes, mut done) = (&bytes[..], &sizes[..], 0);
    attrs.data.own.reserve(bytes.len() + 16 * numbering.attrs.len());
    loop {
        match (numbering.attrs.get(done), numbering.types.items.get(types.count)) {
            (Some(&AttrEntry::Places(count)), _) => {
                let (sizes, bytes);
                (sizes, place_sizes) = place_sizes.split_at(count);
                (bytes, place_bytes) =
                    place_bytes.split_at(sizes.iter().map(|&it| it as usize).sum());
                attrs.data.own.extend_from_slice(bytes);
                sizes.iter().for_each(|&len| attrs.put_size(len.into(), BUILTIN, true));
            }
            (Some(&AttrEntry::Attr(attr)), _) => attrs.add(numbering, attr.into())?,
            (None, Some(&ty)) => {
                types.add(numbering, ty.into())?;
                continue;
            }
            (None, None) => break,
        }
        done += 1;
    }
    let mut sizes = Vec::new();
    sizes.put_size(attrs.count);
    sizes.put_size(types.count);
    for table in [&mut attrs, &mut types] {
        table.close_run();
        sizes.extend_from_slice(&table.sizes);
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
        self.put_size(self.data.len() - start, dialect, is_binary);
        Ok(())
    }

    #[inline]
    fn put_size(&mut self, len: usize, dialect: usize, is_binary: bool) {
        if dialect != self.open.dialect {
            self.close_run();
            self.open.dialect = dialect;
        }
        self.open.sizes.put_flagged(len, is_binary);
        self.open.count += 1;
        self.count += 1;
    }

    fn close_run(&mut self) {
        if self.open.count > 0 {
            self.sizes.put_size(self.open.dialect);
            self.sizes.put_size(std::mem::take(&mut self.open.count));
            self.sizes.append(&mut self.open.sizes);
        }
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
