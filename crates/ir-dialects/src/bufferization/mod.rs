//! The `bufferization` dialect: the ops at the border between tensors and memrefs.

mod attributes;
mod buffers;
#[rustfmt::skip]
mod generated;

pub use generated::*;
use ir_attrs::{Context, TypeKind};
use ir_ops::def::{DialectDef, Predicate, TypeConstraint};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("bufferization", OPS)
    .hooks(ir_ops::hooks! {
        AllocTensorOp {
            parse: buffers::parse_alloc,
            print: buffers::print_alloc,
            verify: buffers::verify_alloc,
        }
        DeallocOp { verify: buffers::verify_dealloc, infer_types: buffers::infer_dealloc }
        MaterializeInDestinationOp {
            verify: buffers::verify_materialize,
            effects: buffers::materialize_effects,
            interface: &buffers::BUILD_MATERIALIZE,
        }
        ToBufferOp | ToTensorOp { verify: buffers::verify_same_shape }
    })
    .verify_attribute(attributes::verify_on_op)
    .verify_signature_attribute(attributes::verify_in_signature);

const TENSOR_LIKE: TypeConstraint =
    TypeConstraint::of("a tensor", Predicate::IsType(TypeKind::Tensor));
const BUFFER_LIKE: TypeConstraint =
    TypeConstraint::of("a memref", Predicate::IsType(TypeKind::MemRef));

/// Makes the dialect known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}
