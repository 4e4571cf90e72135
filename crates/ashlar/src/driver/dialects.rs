//! The dialects that `ashlar` knows.

use std::sync::Arc;

use ir_attrs::{Context, Limits, Result};
use ir_tablegen::{Definitions, Gap, KnownClass};

const DIALECTS: &[fn(&mut Context)] = &[
    ir_ops::dialects::register_all,
    llvm_dl::register,
    memref_utils::register,
    spirv_attrs::register,
    ir_dialects::register_all,
];

/// What C++ calls the built-in kinds, which other dialects' definitions name without a record.
pub const CLASSES: &[KnownClass] = &[
    KnownClass::new("mlir::LLVM::LLVMArrayType", "llvm.array").stripped(),
    KnownClass::new("mlir::LLVM::LLVMFunctionType", "llvm.func").stripped(),
    KnownClass::new("mlir::LLVM::LLVMPointerType", "llvm.ptr").stripped(),
    KnownClass::new("mlir::LLVM::LLVMStructType", "llvm.struct").stripped(),
    KnownClass::new("mlir::LLVM::LLVMVoidType", "llvm.void"),
    KnownClass::new("mlir::gpu::AsyncTokenType", "gpu.async.token"),
    KnownClass::new("mlir::gpu::MMAMatrixType", "gpu.mma_matrix"),
    KnownClass::new("mlir::spirv::ArrayType", "spirv.array"),
    KnownClass::new("mlir::spirv::CooperativeMatrixType", "spirv.coopmatrix"),
    KnownClass::new("mlir::spirv::ImageType", "spirv.image"),
    KnownClass::new("mlir::spirv::MatrixType", "spirv.matrix"),
    KnownClass::new("mlir::spirv::PointerType", "spirv.ptr"),
    KnownClass::new("mlir::spirv::RuntimeArrayType", "spirv.rtarray"),
    KnownClass::new("mlir::spirv::SampledImageType", "spirv.sampled_image"),
    KnownClass::new("mlir::spirv::StructType", "spirv.struct"),
    KnownClass::new("mlir::spirv::TensorArmType", "spirv.arm.tensor"),
    KnownClass::new("mlir::spirv::VerCapExtAttr", "spirv.vce"),
];

/// A context that knows every dialect that is built into `ashlar`.
pub fn context(limits: Limits) -> Context {
    let mut context = Context::with_limits(limits);
    DIALECTS.iter().for_each(|register| register(&mut context));
    context
}

/// Dialects from TableGen's JSON, which are known to fit the built-in ones and one another.
#[derive(Clone, Debug, Default)]
pub struct LoadedDialects(Vec<Arc<Definitions>>);

impl LoadedDialects {
    /// Adds the output of `llvm-tblgen --dump-json`, and tells what it leaves to C++.
    ///
    /// # Errors
    ///
    /// If the file is faulty, or defines something otherwise than an earlier one.
    pub fn add(&mut self, json: &[u8]) -> Result<Vec<Gap>> {
        let definitions = Definitions::from_json_with_classes(json, CLASSES)?;
        let gaps = definitions.register(&mut self.context(Limits::default()))?;
        self.0.push(Arc::new(definitions));
        Ok(gaps)
    }

    /// A context that knows the built-in dialects and these.
    pub fn context(&self, limits: Limits) -> Context {
        let mut context = context(limits);
        for definitions in &self.0 {
            definitions.register(&mut context).expect("`add` has registered them in this order");
        }
        context
    }
}
