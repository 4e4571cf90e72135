//! Attributes that give the dimensions of a parallel loop to processors.

/// Lets a kind of attribute stand in the `mapping` of an `scf.forall`. Tie it to the kind with
/// [`Context::register_interface`](ir_attrs::Context::register_interface).
#[doc(alias = "DeviceMappingAttrInterface", alias = "DeviceMaskingAttrInterface")]
pub trait DeviceMapping {
    /// Whether it tells which processors take part, and so stands for no dimension.
    fn is_mask(&self) -> bool;
}
