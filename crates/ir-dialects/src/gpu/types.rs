//! Tokens and handles.

use ir_attrs::Context;
use ir_ops::def::{Predicate, TypeConstraint};

use super::MatrixType;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident $constraint:ident = $kind:literal;)*) => {
        $(
            ir_attrs::define_type! { $(#[$doc])* pub struct $name as $kind; }

            pub(super) const $constraint: TypeConstraint =
                TypeConstraint::of(concat!("`!", $kind, "`"), Predicate::IsKind($kind))
                    .built_as(concat!("!", $kind));
        )*

        pub(super) fn register(ctx: &mut Context) {
            $(ctx.register_type::<$name>();)*
            ctx.register_type::<MatrixType>();
        }
    };
}

handles! {
    /// Stands for work that may not have finished.
    #[doc(alias = "AsyncTokenType")]
    AsyncToken TOKEN = "gpu.async.token";
    /// A dense tensor, as a library for sparse matrices knows it.
    #[doc(alias = "SparseDnTensorHandleType")]
    DenseTensorHandle DENSE_HANDLE = "gpu.sparse.dntensor_handle";
    /// A sparse matrix, as such a library knows it.
    #[doc(alias = "SparseSpMatHandleType")]
    SparseMatrixHandle SPARSE_HANDLE = "gpu.sparse.spmat_handle";
    /// The state of a product of two sparse matrices.
    #[doc(alias = "SparseSpGEMMOpHandleType")]
    SpGemmHandle PRODUCT_HANDLE = "gpu.sparse.spgemmop_handle";
}
