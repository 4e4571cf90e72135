//! The attributes with which `nvvm` and `rocdl` mark an `llvm.func` as a kernel.

use ir_attrs::{Attr, Context, Result};
use ir_dialects::llvm::{CConv, FuncOp};
use ir_ops::Op;

use crate::export::Writer;
use crate::export::module::refuse_foreign_attributes;
use crate::export::text::{Quoted, put};

const PTX_KERNEL: &str = "nvvm.kernel";
const AMD_KERNEL: &str = "rocdl.kernel";

/// The attributes that become a string attribute: its key, and what precedes the value.
const SETTINGS: &[(&str, &str, &str)] = &[
    ("nvvm.cluster_dim", "nvvm.cluster_dim", ""),
    ("nvvm.cluster_max_blocks", "nvvm.maxclusterrank", ""),
    ("nvvm.maxnreg", "nvvm.maxnreg", ""),
    ("nvvm.maxntid", "nvvm.maxntid", ""),
    ("nvvm.minctasm", "nvvm.minctasm", ""),
    ("nvvm.reqntid", "nvvm.reqntid", ""),
    ("rocdl.flat_work_group_size", "amdgpu-flat-work-group-size", ""),
    ("rocdl.max_flat_work_group_size", "amdgpu-flat-work-group-size", "1,"),
    ("rocdl.uniform_work_group_size", "uniform-work-group-size", ""),
    ("rocdl.unsafe_fp_atomics", "amdgpu-unsafe-fp-atomics", ""),
    ("rocdl.waves_per_eu", "amdgpu-waves-per-eu", ""),
];

pub(super) fn convention(function: FuncOp<'_>) -> Result<CConv> {
    match (function.attribute(PTX_KERNEL), function.attribute(AMD_KERNEL)) {
        (Some(_), _) => Ok(CConv::PtxKernel),
        (_, Some(_)) => Ok(CConv::AmdgpuKernel),
        _ => function.c_conv(),
    }
}

impl Writer<'_> {
    pub(super) fn kernel_attributes(&mut self, function: Op<'_>) -> Result<()> {
        if function.discardable_attributes().is_empty() {
            return Ok(());
        }
        refuse_foreign_attributes(function, |name| {
            [PTX_KERNEL, AMD_KERNEL].contains(&name) || SETTINGS.iter().any(|it| it.0 == name)
        })?;
        // These are defaults: of two values for a key, LLVM keeps the later.
        if function.attribute(AMD_KERNEL).is_some() {
            put!(
                self,
                r#" "amdgpu-flat-work-group-size"="1,256" "uniform-work-group-size"="true""#
            );
        }
        for &(name, key, prefix) in SETTINGS {
            let Some(value) = function.attribute(name) else { continue };
            let value = setting(self.ctx, value).ok_or_else(|| {
                function.error(format_args!("has a `{name}` that is not understood"))
            })?;
            put!(self, " \"", key, "\"=", Quoted(format!("{prefix}{value}").as_bytes()));
        }
        Ok(())
    }
}

fn setting(ctx: &Context, value: Attr) -> Option<String> {
    if let Some(numbers) = value.as_dense_array_slice::<i32>(ctx) {
        return Some(Vec::from_iter(numbers.iter().map(i32::to_string)).join(","));
    }
    (value.as_bool().map(|it| it.to_string()))
        .or_else(|| value.as_i64(ctx).map(|it| it.to_string()))
        .or_else(|| value.as_str(ctx).map(str::to_owned))
}
