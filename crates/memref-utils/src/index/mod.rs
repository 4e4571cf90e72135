//! Index arithmetic. Each formula is written once, over an [`IndexAlgebra`].
//!
//! | Algebra | An index is | Needs |
//! |---|---|---|
//! | [`Integers`] | a checked `i64` | nothing |
//! | `Symbolic` | an affine expression | a context, and the feature `attrs` |
//! | `Emitter` | an expression over IR values, written out on request as folded `affine` ops | a module, and the feature `ops` |
//!
//! ```
//! use memref_utils::index::{self, Integers, Packing, Strided};
//!
//! // A 3x4 tile of 4-bit weights, in rows of 10, from element 3 of a buffer of bytes.
//! let tile = Strided { offset: 3, sizes: &[3, 4], strides: &[10, 1] };
//! assert_eq!(index::extent(&mut Integers, tile)?, 24);
//! let place = index::locate(&mut Integers, Packing::new(4, 8)?, tile, &[1, 2])?;
//! assert_eq!((place.word, place.bit), (7, 4));
//! # Ok::<(), index::IndexError>(())
//! ```

mod algebra;
#[cfg(not(feature = "attrs"))]
mod base;
#[cfg(feature = "ops")]
mod emitter;
mod error;
mod linearize;
mod list;
mod strides;
#[cfg(feature = "attrs")]
mod symbolic;
mod views;

pub use algebra::{IndexAlgebra, Integers};
#[cfg(not(feature = "attrs"))]
pub use base::{AffineOp, Dim};
#[cfg(feature = "ops")]
pub use emitter::Emitter;
pub use error::IndexError;
#[cfg(feature = "attrs")]
pub use ir_attrs::{AffineOp, Dim};
pub use linearize::{
    Linearized, LinearizedDivKind, Packing, Place, linearize, linearize_row_major, locate,
    word_bounds,
};
pub use list::IndexList;
pub use strides::{
    Bounds, Strided, bounds, element_count, extent, is_contiguous, position, suffix_products,
};
pub use views::{
    Slice, collapsed_shape, dropped_dims, through_collapse, through_expand, through_full_subview,
    through_subview,
};
#[cfg(feature = "ops")]
pub(crate) use views::{dropped_among, group_ranges};
#[cfg(feature = "attrs")]
pub use {strides::is_static_contiguous, symbolic::Symbolic};
