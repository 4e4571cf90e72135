//! What a device can hold and do.

use ir_attrs::{Attr, Context, Error, Parser, Printer, Result, Type};

use super::record::{Field, record};
use crate::enums::Scope;

/// The largest workgroup that every device takes, along each dimension.
const PORTABLE_WORKGROUP: [i32; 3] = [128, 128, 64];

record! {
    /// `#spirv.resource_limits<subgroup_size = 64>`. The defaults are what Vulkan guarantees.
    #[non_exhaustive]
    pub struct ResourceLimits as "spirv.resource_limits", verify ResourceLimits::check {
        /// The bytes of workgroup memory.
        max_compute_shared_memory_size: i32 = 16384,
        /// The invocations of one workgroup.
        max_compute_workgroup_invocations: i32 = 128,
        /// The invocations of a workgroup, along each dimension.
        max_compute_workgroup_size: WorkgroupSize = WorkgroupSize::default(),
        /// The invocations of a subgroup, by default.
        subgroup_size: i32 = 32,
        /// The smallest subgroup, where the size can be chosen.
        min_subgroup_size: Option<i32> = None,
        /// The largest subgroup, where the size can be chosen.
        max_subgroup_size: Option<i32> = None,
        /// An array of [`CooperativeMatrixPropertiesKHR`].
        cooperative_matrix_properties_khr: Option<Attr> = None,
        /// An array of [`CooperativeMatrixPropertiesNV`].
        cooperative_matrix_properties_nv: Option<Attr> = None,
    }
}

impl ResourceLimits {
    fn check(&self, ctx: &Context) -> Result<()> {
        let lists = [self.cooperative_matrix_properties_khr, self.cooperative_matrix_properties_nv];
        match lists.into_iter().flatten().find(|list| list.as_array(ctx).is_none()) {
            Some(other) => {
                Err(Error::invalid(format!("{} is no array", other.display(ctx).brief())))
            }
            None => Ok(()),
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

impl Field for WorkgroupSize {
    fn read(p: &mut Parser<'_>) -> Result<Self> {
        let start = p.offset();
        let sizes = p.attr()?.as_array(p.context());
        sizes.map(|sizes| Self(sizes.into())).ok_or_else(|| p.error_at(start, "expected an array"))
    }

    fn write(&self, p: &mut Printer<'_>) {
        match p.context().array_attr(&self.0) {
            Ok(array) => _ = p.attr(array),
            Err(error) => p.fail(error),
        }
    }

    fn visit(&self, visit: &mut dyn FnMut(ir_attrs::Entity)) {
        self.0.iter().for_each(|&size| visit(size.into()));
    }
}

macro_rules! matrix_properties {
    ($(#[$meta:meta])* $name:ident as $mnemonic:literal, $size:ty { $($extra:tt)* }) => {
        record! {
            $(#[$meta])*
            #[derive(Copy)]
            pub struct $name as $mnemonic {
                /// The rows of A, C and the result.
                m_size: $size,
                /// The columns of B, C and the result.
                n_size: $size,
                /// The columns of A and the rows of B.
                k_size: $size,
                /// The elements of A.
                a_type: Type,
                /// The elements of B.
                b_type: Type,
                /// The elements of C.
                c_type: Type,
                /// The elements of the result.
                result_type: Type,
                $($extra)*
                /// The invocations that share the matrices.
                scope: Scope,
            }
        }
    };
}

matrix_properties! {
    /// `#spirv.coop_matrix_props_khr<...>`: one `A * B + C` that a device supports.
    CooperativeMatrixPropertiesKHR as "spirv.coop_matrix_props_khr", u32 {
        /// Whether the accumulation saturates.
        acc_sat: bool,
    }
}

matrix_properties! {
    /// `#spirv.coop_matrix_props_nv<...>`: the same for NVIDIA's extension.
    CooperativeMatrixPropertiesNV as "spirv.coop_matrix_props_nv", i32 {}
}
