//! The thin layer over operations: which are scopes, and the `dlti.` attributes on them.

mod annotate;
mod endianness;
mod scopes;

use ir_attrs::{Attr, Context, DialectAttr, Error, Name, Result};
use ir_ops::Op;
use ir_ops::def::DialectDef;

pub use self::annotate::AnnotateQueries;
pub use self::endianness::{endianness_at, register_endianness};
pub use self::scopes::{nearest_scope, register_scope, spec_of};
use crate::attrs::entries_of;
use crate::{Key, LayoutSpec, Map, TargetSystemSpec};

pub(crate) static DIALECT: DialectDef = DialectDef::new("dlti", &[])
    .setup(setup)
    .verify_attribute(verify_attribute)
    .verify_carriers(scopes::verify);

fn setup(ctx: &mut Context) {
    crate::attrs::register(ctx);
    // The ops that are scopes in MLIR, whether or not their dialects are known here.
    for op in [scopes::MODULE, "gpu.module", "test.op_with_data_layout"] {
        scopes::register_default_scope(ctx, op);
    }
}

/// An op carries each of these attributes under the attribute's own name.
fn verify_attribute(op: Op<'_>, name: Name, value: Attr) -> Result<()> {
    let ctx = op.context();
    let name = name.to_string_lossy(ctx);
    let is_of_kind = match &*name {
        LayoutSpec::NAME => value.downcast::<LayoutSpec>(ctx).is_some(),
        Map::NAME => value.downcast::<Map>(ctx).is_some(),
        TargetSystemSpec::NAME => value.downcast::<TargetSystemSpec>(ctx).is_some(),
        _ => {
            let name = Key::Name(ctx.name(&*name)).describe(ctx);
            return Err(
                op.error(format_args!("has the attribute {name}, which `dlti` does not define"))
            );
        }
    };
    if !is_of_kind {
        return Err(op.error(format_args!("needs a `#{name}` as its `{name}`")));
    }
    Ok(())
}

/// `error` as a fault of `op`. It keeps its kind.
fn blame(op: Op<'_>, what: &str, error: &Error) -> Error {
    let placed = op.error(format_args!("{what}: {}", error.message()));
    let error = Error::new(error.kind(), placed.message());
    let error = placed.offset().into_iter().fold(error, Error::at);
    placed.position().into_iter().fold(error, Error::with_position)
}

/// Follows `path`, as [`lookup`](crate::lookup) does, from the first spec or map on the nearest op
/// that has one: `op` itself, or else one around it.
#[doc(alias = "query")]
pub fn lookup_from(op: Op<'_>, path: &[Key]) -> Result<Attr> {
    let ctx = op.context();
    let attributes = scopes::outwards(op).flat_map(|op| op.discardable_attributes().entries(ctx));
    let nearest =
        attributes.map(|named| named.value).find(|&value| entries_of(ctx, value).is_some());
    let nearest = nearest.ok_or_else(|| op.error("has no spec or map on it or around it"))?;
    crate::lookup(ctx, nearest, path)
        .map_err(|error| blame(op, "cannot be given the value", &error))
}
