//! Attributes that say which devices take part in a transfer.

use ir_attrs::{Attr, Context, DialectAttr, Name, ParamKind, Result};

use crate::stablehlo::rules::ensure;

ir_attrs::define_attr! {
    /// The channel that a transfer uses.
    pub struct ChannelHandle as "stablehlo.channel_handle" = "`<` struct(params) `>`" {
        /// The channel's number.
        pub handle: i64,
        /// Its ends: one of this type's constants, or 0 for none.
        pub r#type: i64,
    }
}

impl ChannelHandle {
    /// The type of a channel between two devices.
    pub const DEVICE_TO_DEVICE: i64 = 1;
    /// The type of a channel to the host.
    pub const DEVICE_TO_HOST: i64 = 2;
    /// The type of a channel from the host.
    pub const HOST_TO_DEVICE: i64 = 3;
}

ir_attrs::define_attr! {
    /// One axis of a [`Mesh`].
    pub struct MeshAxis as "stablehlo.mesh_axis" = "`<` struct(params) `>`" {
        /// Its name.
        pub name: String,
        /// The number of devices along it.
        pub size: i64,
    }
}

ir_attrs::define_attr! {
    /// Devices, laid out along named axes.
    pub struct Mesh as "stablehlo.mesh" =
        "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`"
    {
        /// Each is a [`MeshAxis`].
        pub axes: Vec<Attr> as (
            ParamKind::List(ParamKind::StrippedAttr(MeshAxis::NAME.into()).into())
        ),
        /// The devices as dense integers, unless they count from 0.
        pub device_ids: Option<Attr>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            let is_list = |ids: Attr| ir_ops::def::constraints::INTEGER_ELEMENTS_ATTR.accepts(ctx, ids);
            ensure!(self.device_ids.is_none_or(is_list), "`device_ids` must be dense integers");
            Ok(())
        }
    }
}

ir_attrs::define_attr! {
    /// A factor of a mesh's axis.
    pub struct SubAxisInfo as "stablehlo.sub_axis_info" = "`(` $pre_size `)` `` $size" {
        /// The product of the factors before it.
        pub pre_size: i64,
        /// Its size.
        pub size: i64,
    }
}

ir_attrs::define_attr! {
    /// An axis of a mesh, or a factor of one.
    pub struct AxisRef as "stablehlo.axis_ref" = "`<` struct(params) `>`" {
        /// The axis's name.
        pub name: Name,
        /// A [`SubAxisInfo`].
        pub sub_axis_info: Option<Attr> as (ParamKind::StrippedAttr(SubAxisInfo::NAME.into())),
    }
}

ir_attrs::define_attr! {
    /// The groups of devices that differ only along some axes of a mesh.
    pub struct ReplicaGroupMeshAxes as "stablehlo.replica_group_mesh_axes" = "`<` struct(params) `>`" {
        /// A [`Mesh`], or the symbol of one.
        pub mesh: Attr,
        /// Each is an [`AxisRef`].
        pub axes: Vec<Attr>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            let is_symbol = self.mesh.as_flat_symbol_ref(ctx).is_some();
            ensure!(
                is_symbol || self.mesh.downcast::<Mesh>(ctx).is_some(),
                "the mesh of replica groups must be a `#stablehlo.mesh` or a symbol"
            );
            Ok(())
        }
    }
}
