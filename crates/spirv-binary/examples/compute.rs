//! Builds a compute shader that doubles each float of a buffer, and writes it as a `.spv` file.
//!
//! ```sh
//! cargo run -p spirv-binary --example compute double.spv && spirv-val double.spv
//! ```

use spirv_attrs::attrs::Vce;
use spirv_attrs::enums::{
    AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel,
    FunctionControl, MemoryModel, StorageClass, Version,
};
use spirv_attrs::ir_attrs::{Attr, Context, Result, Type};
use spirv_attrs::ir_ops::{InsertPoint, Module, Rewriter, VerifyOptions};
use spirv_attrs::layout::BlockLayout;
use spirv_attrs::ops::{
    AccessChainOp, AddressOfOp, CompositeExtractOp, ConstantOp, EntryPointOp, ExecutionModeOp,
    FAddOp, FuncOp, GlobalVariableOp, LoadOp, ModuleOp, ReturnOp, StoreOp,
};
use spirv_attrs::types::{PointerType, RuntimeArrayType, StructBody, StructType};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).unwrap_or("compute.spv".into());
    let mut ctx = Context::new();
    spirv_attrs::register(&mut ctx);
    std::fs::write(&path, shader(&ctx)?)?;
    println!("wrote {}", path.display());
    Ok(())
}

/// The shader's binary.
pub(crate) fn shader(ctx: &Context) -> Result<Vec<u8>> {
    let pointer = |pointee, storage_class| ctx.intern_type(PointerType { pointee, storage_class });
    let floats = ctx.intern_type(RuntimeArrayType { element: Type::F32, stride: None })?;
    let block = ctx.intern_type(StructType::literal(StructBody {
        members: vec![floats.into()],
        decorations: vec![Decoration::Block.into()],
    }))?;
    let block = BlockLayout::Std430.apply(ctx, block)?.ty;
    let data_type = pointer(block, StorageClass::StorageBuffer)?;
    let id_type = pointer(ctx.vector_type(&[3.into()], Type::I32)?, StorageClass::Input)?;
    let [main, data, id] = ["main", "data", "id"].map(|name| ctx.name(name));

    let mut module = Module::new(ctx);
    let start = InsertPoint::End(module.body().expect("a new module has a body").id());
    let at = &mut Rewriter::new(&mut module, start);
    let vce =
        Vce { version: Version::V1_3, capabilities: vec![Capability::Shader], extensions: vec![] };
    let shader = ModuleOp::build(ctx, AddressingModel::Logical, MemoryModel::GLSL450)
        .set(ModuleOp::VCE_TRIPLE, &vce)
        .create(at)?;
    let top_level = InsertPoint::End(at.start_block(at.op(shader).region(0).id(), &[]));
    GlobalVariableOp::build(ctx, data_type, data)
        .set(GlobalVariableOp::DESCRIPTOR_SET, 0)
        .set(GlobalVariableOp::BINDING, 0)
        .create(at)?;
    GlobalVariableOp::build(ctx, id_type, id)
        .set(GlobalVariableOp::BUILT_IN, ctx.name(BuiltIn::GlobalInvocationId.as_str()))
        .create(at)?;

    let signature = ctx.function_type(&[], &[])?;
    let function = FuncOp::build(ctx, signature, main, FunctionControl::NONE).create(at)?;
    at.start_block(at.op(function).region(0).id(), &[]);
    let ids = AddressOfOp::build(ctx, id).result_types(&[id_type]).value(at)?;
    let ids = LoadOp::build(ctx, ids).value(at)?;
    let index = CompositeExtractOp::build(ctx, ids, [0].into()).value(at)?;
    let member = ConstantOp::build(ctx, Attr::i32(0)).result_types(&[Type::I32]).value(at)?;
    let buffer = AddressOfOp::build(ctx, data).result_types(&[data_type]).value(at)?;
    let cell = AccessChainOp::build(ctx, buffer, &[member, index])
        .result_types(&[pointer(Type::F32, StorageClass::StorageBuffer)?])
        .value(at)?;
    let value = LoadOp::build(ctx, cell).value(at)?;
    let doubled = FAddOp::build(ctx, value, value).value(at)?;
    StoreOp::build(ctx, cell, doubled).create(at)?;
    ReturnOp::build(ctx).create(at)?;

    at.set_insertion_point(top_level);
    EntryPointOp::build(ctx, ExecutionModel::GLCompute, main, [id].into()).create(at)?;
    ExecutionModeOp::build(ctx, main, ExecutionMode::LocalSize, [64, 1, 1].into()).create(at)?;

    module.set_root(shader);
    module.verify(&VerifyOptions::default())?;
    spirv_binary::serialize(&module)
}
