//! Ops that handle memrefs whole.

/// What an op does with whole memrefs, for a pass that changes how their elements are stored.
/// Names are those of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferInterface {
    /// Its first result is a new buffer.
    Allocates {
        /// The dynamic sizes.
        sizes: &'static str,
        /// The symbols of the layout.
        symbols: &'static str,
    },
    /// It names a buffer and none of its elements, as to free it.
    Refers(&'static str),
    /// It copies every element of one memref to another.
    Copies {
        /// The source.
        from: &'static str,
        /// The target.
        to: &'static str,
    },
    /// It sets every element of a memref.
    Fills {
        /// The target.
        memref: &'static str,
        /// The element.
        value: &'static str,
    },
    /// A group of its operands becomes the arguments or the results of a function. That group is
    /// the last, or else the op has segment sizes.
    PassesOn,
    /// The memrefs among the arguments of its regions are buffers that it declares.
    Declares,
}
