//! How entry points, variables and symbols meet the outside.

use ir_attrs::{DialectAttr, Name, Parser, Printer, Result};

use super::record::record;
use crate::enums::{LinkageType, LoadCacheControl, StorageClass, StoreCacheControl};
use crate::types::{parse_case, parse_word};

record! {
    /// `#spirv.entry_point_abi<workgroup_size = [8, 8, 1]>`.
    #[doc(alias = "EntryPointABIAttr")]
    #[derive(Default)]
    #[non_exhaustive]
    pub struct EntryPointABI as "spirv.entry_point_abi" {
        /// The invocations of a workgroup, along each dimension.
        workgroup_size: Option<Vec<i32>> = None,
        /// The invocations of a subgroup.
        subgroup_size: Option<i32> = None,
        /// The width of the floats whose zeros, infinities and NaNs are kept.
        target_width: Option<i32> = None,
    }
}

record! {
    /// `#spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>`.
    #[doc(alias = "LinkageAttributesAttr")]
    #[derive(Copy)]
    pub struct Linkage as "spirv.linkage_attributes" {
        /// The name that other modules know the symbol by.
        linkage_name: Name,
        /// Whether it is imported or exported.
        linkage_type: LinkageType,
    }
}

record! {
    /// `#spirv.cache_control_load_intel<cache_level = 0, load_cache_control = Cached>`.
    #[derive(Copy)]
    pub struct CacheControlLoadINTEL as "spirv.cache_control_load_intel" {
        /// The cache, counted from the nearest.
        cache_level: u32,
        /// What loads do with it.
        load_cache_control: LoadCacheControl,
    }
}

record! {
    /// `#spirv.cache_control_store_intel<cache_level = 0, store_cache_control = WriteBack>`.
    #[derive(Copy)]
    pub struct CacheControlStoreINTEL as "spirv.cache_control_store_intel" {
        /// The cache, counted from the nearest.
        cache_level: u32,
        /// What stores do with it.
        store_cache_control: StoreCacheControl,
    }
}

/// `#spirv.interface_var_abi<(0, 1), StorageBuffer>`: where an entry point's argument is bound.
#[doc(alias = "InterfaceVarABIAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InterfaceVarABI {
    /// The descriptor set.
    pub descriptor_set: u32,
    /// The binding within the set.
    pub binding: u32,
    /// Where a scalar argument lives.
    pub storage_class: Option<StorageClass>,
}

impl DialectAttr for InterfaceVarABI {
    const NAME: &'static str = "spirv.interface_var_abi";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let descriptor_set = p.delimited("(", ",", parse_word)?;
            let binding = parse_word(p)?;
            p.expect(")")?;
            let storage_class = p.eat(",").then(|| parse_case(p)).transpose()?;
            Ok(Self { descriptor_set, binding, storage_class })
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<(").integer(self.descriptor_set).text(", ").integer(self.binding).text(")");
        if let Some(storage_class) = self.storage_class {
            p.text(", ").text(storage_class.as_str());
        }
        p.text(">");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(ir_attrs::Entity)) {}
}
