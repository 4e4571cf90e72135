//! Index arithmetic. Each formula is written once, over an [`IndexAlgebra`].
//!
//! | Algebra | An index is | Needs |
//! |---|---|---|
//! | [`Integers`] | a checked `i64` | nothing |
//! | [`Symbolic`] | an affine expression | a context |
//! | [`Emitter`] | an expression over IR values, written out on request as folded `affine` ops | a module |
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
mod emitter;
mod error;
mod linearize;
mod list;
mod strides;
mod symbolic;
mod views;

pub use algebra::{IndexAlgebra, Integers};
pub use emitter::Emitter;
pub use error::IndexError;
pub use linearize::{
    Linearized, LinearizedDivKind, Packing, Place, linearize, linearize_row_major, locate,
    word_bounds,
};
pub use list::IndexList;
pub use strides::{
    Bounds, Strided, bounds, element_count, extent, is_contiguous, is_static_contiguous, position,
    suffix_products,
};
pub use symbolic::Symbolic;
pub use views::{
    Slice, dropped_dims, through_collapse, through_expand, through_full_subview, through_subview,
};
pub(crate) use views::{dropped_among, group_ranges};
