//! Loads, stores and prefetches.

use ir_attrs::{AffineMap, MemRefType, Result, Type};

use super::operands::{Subscript, parse_attributes, verify_count};
use super::scope::verify_operands;
use super::{
    AffineLoadOp, AffinePrefetchOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp,
};
use crate::interfaces::{AccessKind, Footprint, MemoryAccessInterface};
use crate::{Op, OpParser, OpPrinter, OpState, Value};

const fn access(kind: AccessKind) -> MemoryAccessInterface {
    MemoryAccessInterface::new(kind, "memref", "indices").through_map("map").plain()
}

pub(super) static LOAD: MemoryAccessInterface = access(AccessKind::Read);
pub(super) static STORE: MemoryAccessInterface = access(AccessKind::Write).storing("value");
pub(super) static PREFETCH: MemoryAccessInterface = access(AccessKind::Hint);
pub(super) static VECTOR_LOAD: MemoryAccessInterface =
    LOAD.covering(|op| Footprint::Block(op.result_types()[0]));
pub(super) static VECTOR_STORE: MemoryAccessInterface =
    STORE.covering(|op| Footprint::Block(op.operand_type(0)));

/// Whether an access moves one element or a vector of them, whose type is then written out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Scalar,
    Vector,
}

/// Reads `: memref-type`, and `, vector-type` if need be. Gives that and the type of the data.
fn parse_types(p: &mut OpParser<'_, '_>, width: Width) -> Result<(Type, Type)> {
    let ctx = p.context();
    p.expect(":")?;
    let at = p.offset();
    let ty = p.ty()?;
    let memref = ty.as_memref(ctx).filter(|memref| memref.shape().is_some());
    let element =
        memref.ok_or_else(|| p.error_at(at, "expected a ranked memref type"))?.element_type();
    if width == Width::Scalar {
        return Ok((ty, element));
    }
    p.expect(",")?;
    let at = p.offset();
    let vector = Some(p.ty()?).filter(|ty| ty.as_vector(ctx).is_some());
    Ok((ty, vector.ok_or_else(|| p.error_at(at, "expected a vector type"))?))
}

fn print_types(p: &mut OpPrinter<'_>, memref: Value, data: Value, width: Width) {
    p.text(" : ");
    p.value_types(&[memref, data][..if width == Width::Vector { 2 } else { 1 }]);
}

/// Checks the map and its operands, the first `dims` of which need only be valid dimensions.
fn verify_subscript<'m>(
    op: Op<'m>,
    memref: Value,
    map: AffineMap,
    indices: &[Value],
    dims: usize,
) -> Result<&'m MemRefType> {
    let ctx = op.context();
    let ty =
        op.module().value_type(memref).as_memref(ctx).ok_or_else(|| op.error("needs a memref"))?;
    let (rank, results) = (ty.shape().unwrap_or_default().len(), map.results(ctx).len());
    if rank != results {
        return Err(op.error(format_args!("has {results} subscripts for a memref of rank {rank}")));
    }
    verify_count(op, map, indices)?;
    verify_operands(op, indices, dims).map(|()| ty)
}

fn verify_data(op: Op<'_>, memref: &MemRefType, data: Value, width: Width) -> Result<()> {
    let (ctx, ty) = (op.context(), op.module().value_type(data));
    let element = if width == Width::Vector { ty.element_type_or_self(ctx) } else { ty };
    if element == memref.element_type() {
        return Ok(());
    }
    let (moved, held) = (element.display(ctx), memref.element_type().display(ctx));
    Err(op.error(format_args!("moves elements of type {moved}, but the memref holds {held}")))
}

macro_rules! accesses {
    ($($view:ident $width:ident $data:ident $stores:literal: $parse:ident $print:ident $verify:ident;)*) => {$(
        pub(super) fn $parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
            let stored = if $stores { Some(p.operand()?) } else { None };
            if $stores {
                p.expect(",")?;
            }
            let subscript = Subscript::parse(p)?;
            state.set(p.context(), $view::MAP, subscript.map)?;
            parse_attributes(p, state)?;
            let (memref, data) = parse_types(p, Width::$width)?;
            match stored {
                Some(value) => state.operands.push(p.resolve(value, data)?),
                None => state.result_types.push(data),
            }
            subscript.resolve(p, memref, &mut state.operands)
        }

        pub(super) fn $print(p: &mut OpPrinter<'_>, op: $view<'_>) -> Result<()> {
            p.text(" ");
            if $stores {
                p.operand(op.$data());
                p.text(", ");
            }
            Subscript::print(p, op.op(), op.memref(), op.map()?, op.indices())?;
            p.attr_dict(op.op(), op.elide(&[$view::MAP.slot()]));
            print_types(p, op.memref(), op.$data(), Width::$width);
            Ok(())
        }

        pub(super) fn $verify(op: $view<'_>) -> Result<()> {
            let map = op.map()?;
            let dims = map.dim_count(op.context()) as usize;
            let memref = verify_subscript(op.op(), op.memref(), map, op.indices(), dims)?;
            verify_data(op.op(), memref, op.$data(), Width::$width)
        }
    )*};
}
accesses! {
    AffineLoadOp Scalar result false: parse_load print_load verify_load;
    AffineStoreOp Scalar value true: parse_store print_store verify_store;
    AffineVectorLoadOp Vector result false: parse_vector_load print_vector_load verify_vector_load;
    AffineVectorStoreOp Vector value true: parse_vector_store print_vector_store verify_vector_store;
}

/// The words for `false` and `true`.
const IS_WRITE: [&str; 2] = ["read", "write"];
const IS_DATA_CACHE: [&str; 2] = ["instr", "data"];

fn parse_flag(p: &mut OpParser<'_, '_>, [no, yes]: [&str; 2]) -> Result<bool> {
    p.expect(",")?;
    let flag = p.eat_keyword(yes);
    if flag || p.eat_keyword(no) {
        Ok(flag)
    } else {
        Err(p.expected(&format!("`{no}` or `{yes}`")))
    }
}

pub(super) fn parse_prefetch(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let subscript = Subscript::parse(p)?;
    state.set(ctx, AffinePrefetchOp::MAP, subscript.map)?;
    state.set(ctx, AffinePrefetchOp::IS_WRITE, parse_flag(p, IS_WRITE)?)?;
    p.expect(",")?;
    p.expect_keyword("locality")?;
    p.expect("<")?;
    state.set_raw(ctx, AffinePrefetchOp::LOCALITY_HINT, p.attr_of_type(Type::I32)?);
    p.expect(">")?;
    state.set(ctx, AffinePrefetchOp::IS_DATA_CACHE, parse_flag(p, IS_DATA_CACHE)?)?;
    parse_attributes(p, state)?;
    let (memref, _) = parse_types(p, Width::Scalar)?;
    subscript.resolve(p, memref, &mut state.operands)
}

pub(super) fn print_prefetch(p: &mut OpPrinter<'_>, op: AffinePrefetchOp<'_>) -> Result<()> {
    type Own = AffinePrefetchOp<'static>;
    p.text(" ");
    Subscript::print(p, op.op(), op.memref(), op.map()?, op.indices())?;
    let access = IS_WRITE[usize::from(op.is_write()?)];
    let cache = IS_DATA_CACHE[usize::from(op.is_data_cache()?)];
    p.display(format_args!(", {access}, locality<{}>, {cache}", op.locality_hint()?));
    let written = [
        Own::MAP.slot(),
        Own::IS_WRITE.slot(),
        Own::LOCALITY_HINT.slot(),
        Own::IS_DATA_CACHE.slot(),
    ];
    p.attr_dict(op.op(), op.elide(&written));
    p.text(" : ");
    p.value_types(&[op.memref()]);
    Ok(())
}

pub(super) fn verify_prefetch(op: AffinePrefetchOp<'_>) -> Result<()> {
    verify_subscript(op.op(), op.memref(), op.map()?, op.indices(), usize::MAX).map(drop)
}
