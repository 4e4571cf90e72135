//! The layout on a module: its spec, `llvm.data_layout` and `llvm.target_triple`.

use dlti::LayoutSpec;
use ir_attrs::{Attr, Context, DialectAttr, Error, Name, Result};
use ir_ops::def::DialectDef;
use ir_ops::{Module, Op};

use crate::convert::{has_own_keys, kept_by_mlir};
use crate::{DataLayout, export, import};

const STRING_ATTRIBUTE: &str = "llvm.data_layout";
const TRIPLE_ATTRIBUTE: &str = "llvm.target_triple";

pub(crate) static DIALECT: DialectDef = DialectDef::new(crate::dialect::NAME, &[])
    .allow_unknown_ops()
    .setup(setup)
    .verify_attribute(verify_attribute);

fn setup(ctx: &mut Context) {
    crate::dialect::setup(ctx);
    dlti::register_endianness(ctx, |op| Some(stated_layout(op).ok()??.endianness()));
}

/// An empty module with the layout as `dlti.dl_spec`, and its string as `llvm.data_layout`.
pub fn import_module<'c>(ctx: &'c Context, layout: &DataLayout) -> Result<Module<'c>> {
    let mut module = Module::new(ctx);
    let root = module.root().id();
    module.set_attribute(root, ctx.name(LayoutSpec::NAME), import(ctx, layout)?)?;
    module.set_attribute(root, ctx.name(STRING_ATTRIBUTE), ctx.name(layout.as_str()).into())?;
    Ok(module)
}

/// The layout of an op: that of its own spec, or else the string in its `llvm.data_layout`, or else
/// that of the target in its `llvm.target_triple`, or else `None`.
///
/// MLIR's importer drops what DLTI has no key for, such as the alignments of vectors. So a spec that
/// is just what MLIR keeps of the op's string or target stands for all of that.
pub fn export_op(op: Op<'_>) -> Result<Option<DataLayout>> {
    let ctx = op.context();
    if let Some(spec) = dlti::spec_of(op) {
        let own = export(ctx, spec)?;
        let is_its_source = |stated: &DataLayout| {
            !has_own_keys(ctx, spec) && kept_by_mlir(ctx, stated).is_ok_and(|kept| kept == own)
        };
        let source = stated_layout(op).ok().flatten().filter(is_its_source);
        return Ok(Some(source.map_or(own, |source| source.normalized())));
    }
    let spec = op.attribute(<dlti::LayoutSpec as ir_attrs::DialectAttr>::NAME);
    if spec.is_some_and(|spec| ctx.holds_unknown_name(spec)) {
        return Err(op.error("has a spec from another release, which is not understood"));
    }
    stated_layout(op)
}

/// The layout in an op's string, or else that of its target.
fn stated_layout(op: Op<'_>) -> Result<Option<DataLayout>> {
    let ctx = op.context();
    if let Some(string) = op.attribute(STRING_ATTRIBUTE) {
        return parse_attribute(ctx, string).map(Some);
    }
    // The importer writes an empty triple for a module that has none.
    let triple = op.attribute(TRIPLE_ATTRIBUTE).and_then(|triple| triple.as_str(ctx));
    let layout = triple.filter(|triple| !triple.is_empty()).map(DataLayout::for_target);
    layout.transpose().map_err(|error| op.error(format_args!("has an {error}")))
}

fn verify_attribute(op: Op<'_>, name: Name, value: Attr) -> Result<()> {
    let ctx = op.context();
    if name.as_bytes(ctx) != STRING_ATTRIBUTE.as_bytes() {
        return Ok(());
    }
    let blame = |error: Error| {
        op.error(format_args!("has a bad `{STRING_ATTRIBUTE}`: {}", error.message()))
    };
    parse_attribute(ctx, value).map(drop).map_err(blame)
}

fn parse_attribute(ctx: &Context, value: Attr) -> Result<DataLayout> {
    let text = value.as_string(ctx).ok_or_else(|| Error::invalid("expected a string"))?;
    Ok(DataLayout::parse(&text.to_string_lossy(ctx))?)
}
