//! Ops by which the iterations of a parallel loop write their parts of a shared result.

/// Lets an op stand in `scf.forall.in_parallel`.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "ParallelCombiningOpInterface")]
pub struct CombiningInterface {
    pub(crate) destinations: &'static str,
}

impl CombiningInterface {
    /// `destinations` names the group of operands that must be shared outputs of the loop.
    pub const fn new(destinations: &'static str) -> Self {
        Self { destinations }
    }
}
