//! The dialect's attributes.

mod convolution;
mod dimensions;
mod enums;
mod groups;
mod numerics;

pub use convolution::{ConvDimensionNumbers, ConvLayout};
#[cfg(feature = "chlo")]
pub(crate) use dimensions::DIMENSIONS;
pub use dimensions::{
    DotDimensionNumbers, GatherDimensionNumbers, OutputOperandAlias, ScatterDimensionNumbers,
};
pub use enums::*;
pub use groups::{AxisRef, ChannelHandle, Mesh, MeshAxis, ReplicaGroupMeshAxes, SubAxisInfo};
use ir_attrs::Context;
pub use numerics::{DotAlgorithm, ResultAccuracy, Tolerance};

pub(super) fn register(ctx: &mut Context) {
    ctx.register_attr::<AxisRef>();
    ctx.register_attr::<ChannelHandle>();
    ctx.register_attr::<ComparisonDirection>();
    ctx.register_attr::<ComparisonType>();
    ctx.register_attr::<ConvDimensionNumbers>();
    ctx.register_attr::<DotAlgorithm>();
    ctx.register_attr::<DotDimensionNumbers>();
    ctx.register_attr::<FftType>();
    ctx.register_attr::<GatherDimensionNumbers>();
    ctx.register_attr::<Mesh>();
    ctx.register_attr::<MeshAxis>();
    ctx.register_attr::<OutputOperandAlias>();
    ctx.register_attr::<Precision>();
    ctx.register_attr::<ReplicaGroupMeshAxes>();
    ctx.register_attr::<ResultAccuracy>();
    ctx.register_attr::<ResultAccuracyMode>();
    ctx.register_attr::<RngAlgorithm>();
    ctx.register_attr::<RngDistribution>();
    ctx.register_attr::<ScatterDimensionNumbers>();
    ctx.register_attr::<SubAxisInfo>();
    ctx.register_attr::<Transpose>();
}

/// Lets rows hold attributes of these kinds, whose accessors then give a reference to the struct.
macro_rules! row_attrs {
    ($($kind:ident),*) => {$(
        impl $kind {
            /// Accepts the attributes of this kind.
            pub const CONSTRAINT: ir_ops::def::AttrConstraint = ir_ops::def::AttrConstraint::of(
                concat!("a `", stringify!($kind), "`"),
                ir_ops::def::Predicate::TRUE,
            )
            .with_form(ir_ops::def::AttrForm::Kind(<Self as ir_attrs::DialectAttr>::NAME));
        }

        impl<'c> ir_ops::def::AttrValue<'c> for &'c $kind {
            #[inline]
            fn from_attr(ctx: &'c ir_attrs::Context, attr: ir_attrs::Attr) -> Option<Self> {
                attr.downcast(ctx)
            }

            fn into_attr(
                self,
                ctx: &ir_attrs::Context,
                _: ir_ops::def::AttrForm,
            ) -> ir_attrs::Result<ir_attrs::Attr> {
                ctx.intern_attr(self.clone())
            }
        }
    )*};
}
#[cfg(any(feature = "chlo", feature = "sdy"))]
pub(crate) use row_attrs;

row_attrs!(
    ChannelHandle,
    ConvDimensionNumbers,
    DotAlgorithm,
    DotDimensionNumbers,
    GatherDimensionNumbers,
    OutputOperandAlias,
    ResultAccuracy,
    ScatterDimensionNumbers
);
