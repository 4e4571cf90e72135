//! An op's properties, which only its definition gives names.

use ir_attrs::{Attr, Error, ErrorKind, NamedAttr, Param, Result, Type, WideInt};
use ir_ops::def::{AttrConstraint, AttrForm};

use crate::Reader;
use crate::format::{Layout, Slot, Stored};

const WAY_OUT: &str = "have the tool that wrote the file print it as text, with \
    `--mlir-print-op-generic`, or write it with `--emit-bytecode-version=4`";

#[cold]
pub(super) fn no_definition(op: &[u8]) -> Error {
    let message = format!(
        "`{}` has properties, which have no names in bytecode, and its definition is not known; \
         load its dialect, or {WAY_OUT}",
        op[..op.len().min(200)].escape_ascii()
    );
    Error::new(ErrorKind::Unsupported, message)
}

#[cold]
fn misfit(op: &str, fault: &str) -> Error {
    let message = format!(
        "the properties of `{op}` don't fit its definition, as {fault}; if the file is not \
         damaged, it is from another release of MLIR: {WAY_OUT}"
    );
    Error::new(ErrorKind::Unsupported, message)
}

/// The required attributes of these names, as a dictionary.
pub(super) fn read_listed(r: &mut Reader<'_, '_>, op: &str, names: &[&str]) -> Result<Attr> {
    let (ctx, mut entries) = (r.context(), Vec::new());
    for name in names {
        if r.at_end() {
            return Err(misfit(op, &format!("`{name}` is missing")));
        }
        entries.push(NamedAttr { name: ctx.name(name), value: r.attr()? });
    }
    if !r.at_end() {
        return Err(misfit(op, "there are more of them"));
    }
    Ok(ctx.dictionary(&entries)?.into())
}

/// The properties of an op, as a dictionary.
pub(super) fn read(r: &mut Reader<'_, '_>, layout: &Layout) -> Result<Attr> {
    let (ctx, start, mut entries) = (r.context(), r.cursor.offset(), Vec::new());
    let misfit = |fault: String| misfit(layout.op, &fault).at(start);
    for &Slot { name, stored } in &layout.slots {
        let shown = || name.to_string_lossy(ctx);
        let value = match read_slot(r, stored) {
            Ok(None) => continue,
            Ok(Some(value)) => value,
            // The fault lies in an attribute that the properties rightly name.
            Err(error) if error.offset().is_some_and(|at| at < start || at > r.cursor.offset()) => {
                return Err(error);
            }
            Err(_) => return Err(misfit(format!("`{}` cannot be read", shown()))),
        };
        if !stored.accepts(ctx, value) {
            return Err(misfit(format!("`{}` would be {}", shown(), value.display(ctx).brief())));
        }
        entries.push(NamedAttr { name, value });
    }
    if !r.at_end() {
        return Err(misfit("there are more of them".into()));
    }
    Ok(ctx.dictionary(&entries)?.into())
}

fn read_slot(r: &mut Reader<'_, '_>, stored: Stored) -> Result<Option<Attr>> {
    match stored {
        Stored::Required(_) | Stored::SizesAttr(_) => r.attr().map(Some),
        Stored::Optional(_) => r.optional_attr(),
        Stored::Native(def) => read_native(r, def.constraint).map(Some),
        Stored::Sizes(count) => {
            r.context().dense_array(Type::I32, &read_sizes(r, count)?).map(Some)
        }
    }
}

/// The sizes are listed from the first on, or else those that are not zero have their places in
/// their low bits.
pub(crate) fn read_sizes(r: &mut Reader<'_, '_>, count: usize) -> Result<Vec<i32>> {
    let (mut sizes, (listed, is_sparse)) = (vec![0; count], r.cursor.flagged_count()?);
    let place_bits = if is_sparse && listed > 0 { r.cursor.index(9, "width")? } else { 0 };
    for position in 0..listed {
        let number: u64 = r.varint()?;
        let place = if is_sparse { (number % (1 << place_bits)) as usize } else { position };
        match (sizes.get_mut(place), i32::try_from(number >> place_bits)) {
            (Some(size), Ok(value)) => *size = value,
            _ => return Err(r.damaged("a size is out of range")),
        }
    }
    Ok(sizes)
}

pub(crate) fn read_native(r: &mut Reader<'_, '_>, constraint: &AttrConstraint) -> Result<Attr> {
    let ctx = r.context();
    let integer = |r: &mut Reader<'_, '_>, ty: Type| {
        ctx.wide_integer_attr(ty, WideInt::from_u64(ty.bit_width().unwrap_or(64), r.varint()?))
    };
    match constraint.form() {
        AttrForm::UnitProperty => Ok(if r.bool()? { Attr::UNIT } else { Attr::bool(false) }),
        AttrForm::Number(Type::I1) => r.bool().map(Attr::bool),
        AttrForm::Number(ty) | AttrForm::Case(ty, ..) => integer(r, ty),
        AttrForm::String => r.name().map(Attr::from),
        AttrForm::Enum(def) => def.write(ctx, r.varint()?),
        AttrForm::Named(_, inner) => read_native(r, inner),
        AttrForm::Kind(name) if let Some(kind) = ctx.attr_kind(name) => {
            Ok(Param::from(kind.build(&[Param::Integer(r.varint()?)])?)
                .as_attr()
                .unwrap_or(Attr::UNIT))
        }
        AttrForm::List(item) => ctx.array_attr(&r.list(|r| read_native(r, item))?),
        AttrForm::DenseArray(ty) => ctx.dense_array(ty, &r.list(|r| integer(r, ty))?),
        AttrForm::Maybe(item) => {
            ctx.array_attr(r.bool()?.then(|| read_native(r, item)).transpose()?.as_slice())
        }
        _ => r.attr(),
    }
}
