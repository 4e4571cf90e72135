//! Builtin attributes and locations.

use ir_attrs::{
    Attr, AttrView, ElementsAttr, Location, LocationView, NamedAttr, Position, Result, Type,
};

use crate::format::{Cursor, Put};
use crate::{Reader, Writer};

pub(super) const ARRAY: u64 = 0;
pub(super) const DICTIONARY: u64 = 1;
pub(super) const STRING: u64 = 2;
const TYPED_STRING: u64 = 3;
const FLAT_SYMBOL: u64 = 4;
const NESTED_SYMBOL: u64 = 5;
const TYPE: u64 = 6;
const UNIT: u64 = 7;
const INTEGER: u64 = 8;
const FLOAT: u64 = 9;
const CALL_SITE: u64 = 10;
const FILE_PLACE: u64 = 11;
const FUSED: u64 = 12;
const FUSED_WITH_METADATA: u64 = 13;
const NAMED: u64 = 14;
const UNKNOWN: u64 = 15;
pub(super) const DENSE_RESOURCE: u64 = 16;
const DENSE_ARRAY: u64 = 17;
pub(super) const DENSE_NUMBERS: u64 = 18;
const DENSE_STRINGS: u64 = 19;
const SPARSE: u64 = 20;
const DISTINCT: u64 = 21;
const FILE_RANGE: u64 = 22;

/// What can be told of a builtin attribute from its code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It starts with the name of a file.
    FileLocation,
    OtherLocation,
    /// It starts with the name of a symbol.
    SymbolRef,
    Other,
}

impl Role {
    pub(crate) fn of(code: u64) -> Self {
        match code {
            FILE_PLACE | FILE_RANGE => Self::FileLocation,
            CALL_SITE | FUSED | FUSED_WITH_METADATA | NAMED | UNKNOWN => Self::OtherLocation,
            FLAT_SYMBOL | NESTED_SYMBOL => Self::SymbolRef,
            _ => Self::Other,
        }
    }
}

pub(super) fn read(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Attr>> {
    let ctx = r.context();
    Ok(Some(match code {
        ARRAY => ctx.array_attr(&r.attrs()?)?,
        DICTIONARY => {
            let entries = r.attr_pairs()?.into_iter().map(|[key, value]| {
                let name = key.as_string(ctx).ok_or_else(|| r.is_not(key, "a string"))?;
                Ok(NamedAttr { name, value })
            });
            ctx.dictionary(&entries.collect::<Result<Vec<_>>>()?)?.into()
        }
        STRING => r.name()?.into(),
        TYPED_STRING => ctx.typed_string_attr(r.string()?, r.ty()?)?,
        FLAT_SYMBOL => ctx.symbol_ref_attr(r.string_attr()?, &[]),
        NESTED_SYMBOL => {
            let root = r.string_attr()?;
            ctx.symbol_ref_attr(root, &each_as(r, "a symbol", |it| it.as_flat_symbol_ref(ctx))?)
        }
        TYPE => ctx.type_attr(r.ty()?),
        UNIT => Attr::UNIT,
        INTEGER => {
            let ty = r.ty()?;
            let width = ty.as_integer().map(|it| it.width()).or((ty == Type::INDEX).then_some(64));
            let width = width.ok_or_else(|| r.is_not(ctx.type_attr(ty), "an integer type"))?;
            ctx.wide_integer_attr(ty, r.integer(width)?)?
        }
        FLOAT => {
            let ty = r.ty()?;
            let format =
                ty.as_float().ok_or_else(|| r.is_not(ctx.type_attr(ty), "a float type"))?;
            ctx.float_attr(r.float(format)?)
        }
        DENSE_RESOURCE => ctx.resource_elements(r.ty()?, r.resource()?)?,
        DENSE_ARRAY => ctx.dense_array_from_bytes(r.ty()?, r.varint()?, r.blob()?)?,
        DENSE_NUMBERS => r.ty().and_then(|ty| r.dense_elements(ty))?,
        DENSE_STRINGS => r.ty().and_then(|ty| r.dense_strings(ty))?,
        SPARSE => ctx.sparse_elements(r.ty()?, r.attr()?, r.attr()?)?,
        DISTINCT => ctx.distinct_attr(r.attr()?)?,
        _ => return Ok(read_location(r, code)?.map(Attr::from)),
    }))
}

fn each_as<T>(
    r: &mut Reader<'_, '_>,
    what: &str,
    cast: impl Fn(Attr) -> Option<T>,
) -> Result<Vec<T>> {
    r.attrs()?.into_iter().map(|it| cast(it).ok_or_else(|| r.is_not(it, what))).collect()
}

#[inline]
fn read_location(r: &mut Reader<'_, '_>, code: u64) -> Result<Option<Location>> {
    let ctx = r.context();
    Ok(Some(match code {
        FILE_PLACE => {
            ctx.file_location(r.string_attr()?, Position { line: r.varint()?, column: r.varint()? })
        }
        FILE_RANGE => {
            let (file, at) = (r.string_attr()?, |line, column| Position { line, column });
            let (start, end) = match *r.list(Reader::varint::<u32>)? {
                [] => (at(0, 0), at(0, 0)),
                [line] => (at(line, 0), at(line, 0)),
                [line, column] => (at(line, column), at(line, column)),
                [line, first, last] => (at(line, first), at(line, last)),
                [line, first, last_line, last] => (at(line, first), at(last_line, last)),
                _ => return Err(r.damaged("a range in a file has over four numbers")),
            };
            ctx.file_range_location(file, start, end)
        }
        CALL_SITE => ctx.call_site_location(r.location()?, r.location()?)?,
        FUSED | FUSED_WITH_METADATA => {
            let parts = each_as(r, "a location", Attr::as_location)?;
            let metadata = (code == FUSED_WITH_METADATA).then(|| r.attr()).transpose()?;
            ctx.fused_location(&parts, metadata)?
        }
        NAMED => ctx.named_location(r.string_attr()?, r.location()?)?,
        UNKNOWN => Location::UNKNOWN,
        _ => return Ok(None),
    }))
}

pub(super) fn write(w: &mut Writer<'_, '_>, attr: Attr) -> Result<bool> {
    let ctx = w.context();
    match attr.view(ctx) {
        AttrView::Location(location) => return Ok(write_location(w, location)),
        AttrView::Array(items) => w.varint(ARRAY).attrs(items),
        AttrView::Dictionary(entries) => {
            w.varint(DICTIONARY).list(entries.entries(), |w, it| w.attr(it.name).attr(it.value))
        }
        AttrView::String(text, None) => w.varint(STRING).name(text),
        AttrView::String(text, Some(ty)) => w.varint(TYPED_STRING).name(text).ty(ty),
        AttrView::SymbolRef(path) if path.nested().is_empty() => {
            w.varint(FLAT_SYMBOL).attr(path.root())
        }
        AttrView::SymbolRef(path) => (w.varint(NESTED_SYMBOL).attr(path.root()))
            .list(path.nested(), |w, &name| w.attr(ctx.symbol_ref_attr(name, &[]))),
        AttrView::Type(ty) => w.varint(TYPE).ty(ty),
        AttrView::Unit => w.varint(UNIT),
        AttrView::Integer(integer) => w.varint(INTEGER).ty(integer.ty()).integer(&integer.value()),
        AttrView::Float(float) => w.varint(FLOAT).ty(float.format().into()).float(float),
        AttrView::Resource(it) => w.varint(DENSE_RESOURCE).ty(it.ty()).resource(it.resource()),
        AttrView::DenseArray(it) => {
            w.varint(DENSE_ARRAY).ty(it.element_type()).size(it.len()).blob(it.as_bytes())
        }
        AttrView::Dense(dense) if dense.as_bytes().is_some() => {
            w.varint(DENSE_NUMBERS).ty(dense.ty()).dense_elements(dense)
        }
        AttrView::Dense(dense) => {
            let shaped = dense.ty().as_shaped(ctx).filter(|_| !dense.is_splat());
            w.varint(DENSE_STRINGS).ty(dense.ty()).varint(dense.is_splat());
            for index in 0..shaped.map_or(Ok(1), |shaped| shaped.element_count())? {
                if let ir_attrs::Element::String(text) = dense.element(ctx, index) {
                    w.string(text);
                }
            }
            w
        }
        AttrView::Sparse(it) => w.varint(SPARSE).ty(it.ty()).attr(it.indices()).attr(it.values()),
        AttrView::Distinct(inner) => w.varint(DISTINCT).attr(inner),
        _ => return Ok(false),
    };
    Ok(true)
}

/// Reads `"file":line:column`, if that comes next, and gives the number of the file's name.
#[inline(always)]
pub(crate) fn read_place(cursor: &mut Cursor<'_>) -> Option<(usize, Position)> {
    let mut number = || u32::try_from(cursor.varint().ok()?).ok();
    let (code, file) = (u64::from(number()?), number()?);
    let is_place = code == FILE_PLACE || code == FILE_RANGE && number()? == 2;
    is_place.then(|| Some((file as usize, Position { line: number()?, column: number()? })))?
}

/// Writes `"file":line:column`, with the number of the file's name.
#[inline]
pub(crate) fn put_place(out: &mut Vec<u8>, file: usize, place: Position) {
    for number in [FILE_PLACE, file as u64, place.line.into(), place.column.into()] {
        out.put_varint(number);
    }
}

fn write_location(w: &mut Writer<'_, '_>, location: Location) -> bool {
    match location.view(w.context()) {
        LocationView::File { file, start, end } if start == end => {
            put_place(&mut w.out.own, w.numbering.attr(file.into()), start);
        }
        LocationView::File { file, start, end } => {
            let numbers: &[u32] = match start.line == end.line {
                true => &[start.line, start.column, end.column],
                false => &[start.line, start.column, end.line, end.column],
            };
            w.varint(FILE_RANGE).attr(file).list(numbers, |w, &number| w.varint(number));
        }
        LocationView::Named { name, child } => _ = w.varint(NAMED).attr(name).attr(child),
        LocationView::CallSite { callee, caller } => {
            w.varint(CALL_SITE).attr(callee).attr(caller);
        }
        LocationView::Fused { locations, metadata: None } => _ = w.varint(FUSED).attrs(locations),
        LocationView::Fused { locations, metadata: Some(metadata) } => {
            w.varint(FUSED_WITH_METADATA).attrs(locations).attr(metadata);
        }
        LocationView::Unknown => _ = w.varint(UNKNOWN),
        _ => return false,
    }
    true
}
