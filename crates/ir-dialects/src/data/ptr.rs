//! The `ptr` dialect: pointers.

use ir_attrs::{Context, Dictionary, KindDef, Param, ParamDef, ParamKind, Result, Type};
use ir_ops::def::Rule;

use super::syntax::kinds::{custom, holding};
use super::syntax::mask;
use super::{Extras, ops};

super::data_dialect!("ptr", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("from_ptr").rules(&[Rule::DerivedType {
            from: "result",
            to: "metadata",
            derive: metadata,
        }]),
        ops("get_metadata").rules(&[Rule::DerivedType {
            from: "ptr",
            to: "result",
            derive: metadata,
        }]),
        ops("gather masked_load").rules(&[mask("result", "mask")]),
        ops("scatter masked_store").rules(&[mask("value", "mask")]),
        ops("ptr_add").hooks(|it| it.infer_types(infer_sum)),
    ],
    kinds,
    ..Extras::NONE
};

fn metadata(ctx: &Context, pointer: Type) -> Option<Type> {
    holding(ctx, "ptr.ptr_metadata", pointer)
}

/// One pointer and several offsets give several pointers.
fn infer_sum(
    ctx: &Context,
    operands: &[Type],
    _: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    results.extend(match *operands {
        [base, offset] if base.as_shaped(ctx).is_none() && offset.as_shaped(ctx).is_some() => {
            Some(offset.with_element_type(ctx, base)?)
        }
        _ => operands.first().copied(),
    });
    Ok(())
}

fn kinds() -> Result<Vec<KindDef>> {
    let ty = || ParamDef::new("type", ParamKind::SelfType);
    let value = custom(
        "value",
        |p| p.integer().map(Param::Integer),
        |p, value| _ = p.integer(value.as_integer::<i128>().unwrap_or_default()),
    );
    Ok(vec![
        KindDef::attr("ptr.null", [ty()], "")?,
        KindDef::attr("ptr.address", [ty(), value], "`<` $value `>`")?,
    ])
}
