//! How entry points, variables and symbols meet the outside.

use ir_attrs::Name;

use super::stripped;
use crate::enums::{LinkageType, LoadCacheControl, StorageClass, StoreCacheControl};

ir_attrs::define_attr! {
    /// `#spirv.entry_point_abi<workgroup_size = [8, 8, 1]>`.
    #[doc(alias = "EntryPointABIAttr")]
    #[derive(Default)]
    #[non_exhaustive]
    pub struct EntryPointABI as "spirv.entry_point_abi" = "`<` struct(params) `>`" {
        /// The invocations of a workgroup, along each dimension.
        pub workgroup_size: Option<Vec<i32>>,
        /// The invocations of a subgroup.
        pub subgroup_size: Option<i32>,
        /// The width of the floats whose zeros, infinities and NaNs are kept.
        pub target_width: Option<i32>,
    }
}

ir_attrs::define_attr! {
    /// `#spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>`.
    #[doc(alias = "LinkageAttributesAttr")]
    #[derive(Copy)]
    pub struct Linkage as "spirv.linkage_attributes" = "`<` struct(params) `>`" {
        /// The name that other modules know the symbol by.
        pub linkage_name: Name,
        /// Whether it is imported or exported.
        pub linkage_type: LinkageType as (stripped::<LinkageType>()),
    }
}

ir_attrs::define_attr! {
    /// `#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Cached>`.
    #[derive(Copy)]
    pub struct CacheControlLoadINTEL as "spirv.cache_control_load_intel" =
        "`<` struct(params) `>`"
    {
        /// The cache, counted from the nearest.
        pub cache_level: u32,
        /// What loads do with it.
        pub load_cache_control: LoadCacheControl,
    }
}

ir_attrs::define_attr! {
    /// `#spirv.cache_control_store_intel<cache_level = 0, store_cache_control = WriteBack>`.
    #[derive(Copy)]
    pub struct CacheControlStoreINTEL as "spirv.cache_control_store_intel" =
        "`<` struct(params) `>`"
    {
        /// The cache, counted from the nearest.
        pub cache_level: u32,
        /// What stores do with it.
        pub store_cache_control: StoreCacheControl,
    }
}

ir_attrs::define_attr! {
    /// `#spirv.interface_var_abi<(0, 1), StorageBuffer>`: where an entry point's argument is bound.
    #[doc(alias = "InterfaceVarABIAttr")]
    #[derive(Copy)]
    pub struct InterfaceVarABI as "spirv.interface_var_abi" =
        "`<` `(` $descriptor_set `,` $binding `)` (`,` $storage_class^)? `>`"
    {
        /// The descriptor set.
        pub descriptor_set: u32,
        /// The binding within the set.
        pub binding: u32,
        /// Where a scalar argument lives.
        pub storage_class: Option<StorageClass>,
    }
}
