//! One run of a conversion: each op in turn, and then what is left.

use ir_attrs::{Error, Result};

use super::Converter;
use super::structure::Structure;
use crate::dialects::builtin::UnrealizedConversionCastOp as CastOp;
use crate::rewrite::casts;
use crate::{Module, Op, OpId};

/// Through how many patterns an op may pass. Beyond that they are taken to run in a circle.
const MAX_DEPTH: u32 = 64;

pub(super) fn run<S>(mut cv: Converter<'_, '_, S>) -> Result<()> {
    let mut pending = Vec::from_iter(cv.root().walk().skip(1).map(|op| (op.id(), 0)));
    pending.reverse();
    let (mut structure, mut all_casts, mut suspects) =
        (Structure::default(), Vec::new(), Vec::new());
    while let Some((id, depth)) = pending.pop() {
        let op = cv.op(id);
        if op.is_erased() {
            continue;
        } else if CastOp::cast(op).is_some() {
            all_casts.push(id);
            continue;
        } else if depth > MAX_DEPTH {
            let reason = "so they run in a circle";
            return Err(
                op.error(format_args!("comes from {MAX_DEPTH} patterns in a row, {reason}"))
            );
        }
        let (bound, loc) = (cv.op_index_bound(), op.loc());
        convert(&mut cv, &mut structure, id).map_err(|error| match cv.op(id) {
            op if op.is_erased() => cv.locate(error, loc),
            op => op.locate(error),
        })?;
        if is_illegal(&cv, id) {
            suspects.push(id);
        }
        if cv.op_index_bound() > bound {
            let start = pending.len();
            pending.extend(cv.ops_since(bound).map(|op| (op.id(), depth + 1)));
            pending[start..].reverse();
        }
    }
    // A later pattern may have taken such an op along.
    if let Some(&op) = suspects.iter().find(|&&op| is_illegal(&cv, op)) {
        return Err((cv.conversion.explain_illegal)(cv.op(op)));
    }
    match casts::reconcile(&mut cv, all_casts)?.first() {
        Some(&cast) if cv.conversion.forbids_casts => Err(cast_is_left(&cv, cast)),
        _ => Ok(()),
    }
}

fn convert<S>(cv: &mut Converter<'_, '_, S>, structure: &mut Structure, id: OpId) -> Result<()> {
    structure.convert_successors(cv, id)?;
    for (_, pattern) in cv.conversion.table.of(cv.op(id)) {
        cv.move_before(id);
        pattern(cv, id)?;
        if cv.op(id).is_erased() {
            return Ok(());
        }
    }
    Structure::convert(cv, id)
}

fn is_illegal<S>(cv: &Converter<'_, '_, S>, op: OpId) -> bool {
    let op = cv.op(op);
    !op.is_erased() && cv.conversion.illegal.iter().any(|is_illegal| is_illegal(op))
}

#[cold]
fn cast_is_left(module: &Module<'_>, cast: OpId) -> Error {
    let (ctx, cast) = (module.context(), module.op(cast));
    let list = |types: &mut dyn Iterator<Item = ir_attrs::Type>| {
        Vec::from_iter(types.map(|ty| ty.display(ctx).brief().to_string())).join(", ")
    };
    let (from, to) =
        (list(&mut cast.operand_types()), list(&mut cast.result_types().iter().copied()));
    let user = cast.results().iter().find_map(|&result| module.users(result).next());
    let error = user.unwrap_or(cast).error(format_args!(
        "needs ({to}) where the conversion leaves ({from}), and no cast may stay"
    ));
    let source = cast.operands().first().and_then(|&value| module.defining_op(value));
    source
        .into_iter()
        .fold(error, |error, op: Op<'_>| error.with_note(op.note("the value comes from here")))
}
