//! The ops that touch one element: loads, stores, atomic updates and prefetches.

use ir_attrs::{Dictionary, Result, Type};
use ir_ops::def::Traits;
use ir_ops::dialects::arith::AtomicRMWKind as Kind;
use ir_ops::interfaces::{AccessKind, MemoryAccessInterface};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand, RegionStyle, Value};
use smallvec::SmallVec;

use super::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp};
use super::{verify_count, verify_indices};

const fn access(kind: AccessKind) -> MemoryAccessInterface {
    MemoryAccessInterface::new(kind, "memref", "indices")
}

pub(super) static LOAD: MemoryAccessInterface = access(AccessKind::Read).plain();
pub(super) static STORE: MemoryAccessInterface = access(AccessKind::Write).storing("value").plain();
pub(super) static ATOMIC: MemoryAccessInterface = access(AccessKind::Update).storing("value");
pub(super) static GENERIC_ATOMIC: MemoryAccessInterface = access(AccessKind::Update);
pub(super) static PREFETCH: MemoryAccessInterface = access(AccessKind::Hint).plain();

/// `%memref[%i, %j]`, before its type is known.
pub(super) struct Subscript {
    memref: Operand,
    indices: SmallVec<[Operand; 4]>,
}

impl Subscript {
    pub fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let mut subscript = Self { memref: p.operand()?, indices: SmallVec::new() };
        p.delimited_operands("[", "]", &mut subscript.indices)?;
        Ok(subscript)
    }

    pub fn resolve(
        &self,
        p: &mut OpParser<'_, '_>,
        ty: Type,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        state.operands.push(p.resolve(self.memref, ty)?);
        p.resolve_each(&self.indices, Type::INDEX, &mut state.operands)
    }

    pub fn print(p: &mut OpPrinter<'_>, memref: Value, indices: &[Value]) {
        p.text(" ");
        p.operand(memref);
        p.text("[");
        p.operands(indices);
        p.text("]");
    }
}

/// For an op whose custom syntax MLIR reads without attributes: the error asks for the generic one.
pub(super) fn refuse_attributes(op: Op<'_>) -> Result<()> {
    if op.discardable_attributes() != Dictionary::EMPTY {
        return Err(op.error("has no room for attributes in its custom syntax"));
    }
    Ok(())
}

pub(super) fn verify_load(op: LoadOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.memref(), op.indices())
}

pub(super) fn verify_store(op: StoreOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.memref(), op.indices())
}

pub(super) fn verify_atomic(op: AtomicRMWOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.memref(), op.indices())?;
    let wants_float = match op.kind()? {
        Kind::Assign | Kind::Maxnumf | Kind::Minnumf => return Ok(()),
        Kind::Addf | Kind::Mulf | Kind::Maximumf | Kind::Minimumf => true,
        _ => false,
    };
    if wants_float != op.operand_type(0).as_float().is_some() {
        let wanted = if wants_float { "a float" } else { "an integer" };
        return Err(op.error(format_args!("needs {wanted} for this kind of update")));
    }
    Ok(())
}

pub(super) fn parse_generic_atomic(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<()> {
    let subscript = Subscript::parse(p)?;
    let ty = p.colon_type()?;
    subscript.resolve(p, ty, state)?;
    state.result_types.push(ty.element_type_or_self(p.context()));
    state.regions.push(p.region(&[])?);
    p.attr_dict(state)
}

pub(super) fn print_generic_atomic(
    p: &mut OpPrinter<'_>,
    op: GenericAtomicRMWOp<'_>,
) -> Result<()> {
    Subscript::print(p, op.memref(), op.indices());
    p.text(" : ").ty(op.operand_type(0)).text(" ");
    p.region(op.atomic_body(), RegionStyle::DEFAULT);
    p.attr_dict(op.op(), |_, _| false);
    Ok(())
}

pub(super) fn verify_generic_atomic(op: GenericAtomicRMWOp<'_>) -> Result<()> {
    let arguments = op.atomic_body().arguments();
    verify_count(op.op(), "arguments in its body", 1, arguments.len())?;
    if op.result_types() != [op.module().value_type(arguments[0])] {
        return Err(op.error("needs its body's argument to have the type of its result"));
    }
    // An unknown op may well be free of effects, unless it belongs to no dialect at all.
    let has_effects = |inner: &Op<'_>| {
        (inner.info().is_some() || !inner.name().contains('.'))
            && !inner.has_trait(Traits::RECURSIVE_EFFECTS)
            && inner.effects().is_none_or(|effects| !effects.is_empty())
    };
    match op.walk().skip(1).find(has_effects) {
        Some(inner) => {
            Err(inner.error("may touch memory, so it cannot be part of an atomic update"))
        }
        None => Ok(()),
    }
}

pub(super) fn verify_yield(op: AtomicYieldOp<'_>) -> Result<()> {
    if op.parent().is_some_and(|parent| parent.result_types() != [op.operand_type(0)]) {
        return Err(op.error("needs a value of the type that its parent gives"));
    }
    Ok(())
}

const PURPOSES: [&str; 2] = ["read", "write"];
const CACHES: [&str; 2] = ["instr", "data"];

fn parse_choice(p: &mut OpParser<'_, '_>, [no, yes]: [&str; 2]) -> Result<bool> {
    p.expect(",")?;
    let chosen = p.eat_keyword(yes);
    if chosen || p.eat_keyword(no) {
        Ok(chosen)
    } else {
        Err(p.expected(&format!("`{no}` or `{yes}`")))
    }
}

pub(super) fn parse_prefetch(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, subscript) = (p.context(), Subscript::parse(p)?);
    state.set(ctx, PrefetchOp::IS_WRITE, parse_choice(p, PURPOSES)?)?;
    p.expect(",")?;
    p.expect_keyword("locality")?;
    p.expect("<")?;
    state.set_raw(ctx, PrefetchOp::LOCALITY_HINT, p.attr_of_type(Type::I32)?);
    p.expect(">")?;
    state.set(ctx, PrefetchOp::IS_DATA_CACHE, parse_choice(p, CACHES)?)?;
    let ty = p.colon_type()?;
    subscript.resolve(p, ty, state)
}

pub(super) fn print_prefetch(p: &mut OpPrinter<'_>, op: PrefetchOp<'_>) -> Result<()> {
    refuse_attributes(op.op())?;
    Subscript::print(p, op.memref(), op.indices());
    p.text(", ").text(PURPOSES[usize::from(op.is_write()?)]);
    p.text(", locality<").integer(op.locality_hint()?);
    p.text(">, ").text(CACHES[usize::from(op.is_data_cache()?)]);
    p.text(" : ").ty(op.operand_type(0));
    Ok(())
}

pub(super) fn verify_prefetch(op: PrefetchOp<'_>) -> Result<()> {
    verify_indices(op.op(), op.memref(), op.indices())
}
