//! What a device can hold and do.

use ir_attrs::{Attr, Context, Error, Param, ParamKind, ParamValue, Result, Type};

use super::stripped;
use crate::enums::Scope;

/// The largest workgroup that every device takes, along each dimension.
const PORTABLE_WORKGROUP: [i32; 3] = [128, 128, 64];

ir_attrs::define_attr! {
    /// `#spirv.resource_limits<subgroup_size = 64>`. The defaults are what Vulkan guarantees.
    #[non_exhaustive]
    pub struct ResourceLimits as "spirv.resource_limits" = "`<` struct(params) `>`" {
        /// The bytes of workgroup memory.
        pub max_compute_shared_memory_size: i32 = 16384,
        /// The invocations of one workgroup.
        pub max_compute_workgroup_invocations: i32 = 128,
        /// The invocations of a workgroup, along each dimension.
        pub max_compute_workgroup_size: WorkgroupSize = WorkgroupSize::default(),
        /// The invocations of a subgroup, by default.
        pub subgroup_size: i32 = 32,
        /// The smallest subgroup, where the size can be chosen.
        pub min_subgroup_size: Option<i32>,
        /// The largest subgroup, where the size can be chosen.
        pub max_subgroup_size: Option<i32>,
        /// An array of [`CooperativeMatrixPropertiesKHR`].
        pub cooperative_matrix_properties_khr: Option<Attr>,
        /// An array of [`CooperativeMatrixPropertiesNV`].
        pub cooperative_matrix_properties_nv: Option<Attr>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            let lists = [self.cooperative_matrix_properties_khr, self.cooperative_matrix_properties_nv];
            match lists.into_iter().flatten().find(|list| list.as_array(ctx).is_none()) {
                Some(it) => Err(Error::invalid(format!("{} is no array", it.display(ctx).brief()))),
                None => Ok(()),
            }
        }
    }
}

impl Default for ResourceLimits {
    fn default() -> Self {
        Self {
            max_compute_shared_memory_size: 16384,
            max_compute_workgroup_invocations: 128,
            max_compute_workgroup_size: WorkgroupSize::default(),
            subgroup_size: 32,
            min_subgroup_size: None,
            max_subgroup_size: None,
            cooperative_matrix_properties_khr: None,
            cooperative_matrix_properties_nv: None,
        }
    }
}

/// Sizes along each dimension. It keeps their types, as MLIR prints `i32` sizes otherwise than
/// `i64` ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WorkgroupSize(Vec<Attr>);

impl WorkgroupSize {
    /// The sizes, if each is an integer that fits. MLIR accepts any array here.
    pub fn sizes(&self, ctx: &Context) -> Option<Vec<i32>> {
        self.0.iter().map(|size| size.as_i64(ctx)?.try_into().ok()).collect()
    }
}

impl From<[i32; 3]> for WorkgroupSize {
    fn from(sizes: [i32; 3]) -> Self {
        Self(sizes.map(Attr::i32).into())
    }
}

impl Default for WorkgroupSize {
    fn default() -> Self {
        PORTABLE_WORKGROUP.into()
    }
}

impl ParamValue for WorkgroupSize {
    fn kind() -> ParamKind {
        ParamKind::Custom {
            parse: |p| {
                let start = p.offset();
                let sizes = p.attr()?.as_array(p.context()).map(|sizes| sizes.to_vec().to_param());
                sizes.ok_or_else(|| p.error_at(start, "expected an array"))
            },
            print: |p, param| {
                let sizes = Vec::from_param(p.context(), param).unwrap_or_default();
                match p.context().array_attr(&sizes) {
                    Ok(array) => _ = p.attr(array),
                    Err(error) => p.fail(error),
                }
            },
        }
    }

    fn to_param(&self) -> Param {
        self.0.to_param()
    }

    fn from_param(ctx: &Context, param: &Param) -> Option<Self> {
        Vec::from_param(ctx, param).map(Self)
    }
}

macro_rules! matrix_properties {
    ($(#[$meta:meta])* $name:ident as $mnemonic:literal, $size:ty { $($extra:tt)* }) => {
        ir_attrs::define_attr! {
            $(#[$meta])*
            #[derive(Copy)]
            pub struct $name as $mnemonic = "`<` struct(params) `>`" {
                /// The rows of A, C and the result.
                pub m_size: $size,
                /// The columns of B, C and the result.
                pub n_size: $size,
                /// The columns of A and the rows of B.
                pub k_size: $size,
                /// The elements of A.
                pub a_type: Type,
                /// The elements of B.
                pub b_type: Type,
                /// The elements of C.
                pub c_type: Type,
                /// The elements of the result.
                pub result_type: Type,
                $($extra)*
                /// The invocations that share the matrices.
                pub scope: Scope as (stripped::<Scope>()),
            }
        }
    };
}

matrix_properties! {
    /// `#spirv.coop_matrix_props_khr<...>`: one `A * B + C` that a device supports.
    CooperativeMatrixPropertiesKHR as "spirv.coop_matrix_props_khr", u32 {
        /// Whether the accumulation saturates.
        pub acc_sat: bool,
    }
}

matrix_properties! {
    /// `#spirv.coop_matrix_props_nv<...>`: the same for NVIDIA's extension.
    CooperativeMatrixPropertiesNV as "spirv.coop_matrix_props_nv", i32 {}
}
