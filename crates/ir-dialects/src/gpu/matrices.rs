//! Matrices that the threads of a subgroup hold together, and the ops on them.

use ir_attrs::{
    ChildMap, Context, DialectType, Dim, Entity, Error, Parser, Printer, Result, ShapedType,
    Signedness, Type,
};
use ir_ops::interfaces::{AccessKind, Footprint, MemoryAccessInterface};
use ir_ops::{Op, Value};

use super::{SubgroupMmaComputeOp, SubgroupMmaLoadMatrixOp, SubgroupMmaStoreMatrixOp};
use crate::checks::{has_contiguous_rows, require};

pub(super) static LOAD: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Read, "srcMemref", "indices")
        .covering(|_| Footprint::Other)
        .accepting(has_rows);
pub(super) static STORE: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Write, "dstMemref", "indices")
        .storing("src")
        .covering(|_| Footprint::Other)
        .accepting(has_rows);

ir_ops::define_enum! {
    /// The place of a matrix in `C += A * B`.
    pub enum MatrixRole as I32 {
        A = 0 => "AOp",
        B = 1 => "BOp",
        C = 2 => "COp",
    }
}

/// `!gpu.mma_matrix<16x16xf16, "AOp">`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "MMAMatrixType")]
pub struct MatrixType {
    /// The numbers of rows and of columns.
    pub shape: [Dim; 2],
    /// `f16`, `f32`, `f64`, `si8`, `ui8` or an integer of 32 bits.
    pub element: Type,
    /// Its place in a product.
    #[doc(alias = "getOperand")]
    pub role: MatrixRole,
}

impl DialectType for MatrixType {
    const NAME: &'static str = "gpu.mma_matrix";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let (start, mut shape) = (p.offset(), Vec::new());
        p.shape(&mut shape)?;
        let shape = shape.try_into().map_err(|_| p.error_at(start, "expected two sizes"))?;
        let element = p.ty()?;
        let role = p.delimited(",", ">", |p| {
            let (start, word) = (p.offset(), p.string()?);
            let role = String::from_utf8_lossy(&word).parse();
            role.map_err(|error: Error| error.at(start))
        })?;
        Ok(Self { shape, element, role })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").shape(&self.shape).ty(self.element);
        p.text(", ").string(self.role.as_str()).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.element.into());
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self { element: map.ty(self.element), ..*self })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        if self.shape.iter().any(|size| size.to_raw() < 0) {
            return Err(Error::invalid("a `!gpu.mma_matrix` needs static sizes"));
        }
        let fits = match self.element.as_integer() {
            Some(it) => {
                it.width() == 32 || it.width() == 8 && it.signedness() != Signedness::Signless
            }
            None => [Type::F16, Type::F32, Type::F64].contains(&self.element),
        };
        if !fits {
            let element = self.element.display(ctx).brief();
            return Err(Error::invalid(format!("a `!gpu.mma_matrix` cannot hold {element}")));
        }
        Ok(())
    }

    fn shaped(&self) -> Option<ShapedType<'_>> {
        Some(ShapedType::new(Some(&self.shape), self.element))
    }
}

fn has_rows(op: Op<'_>, ty: Type) -> bool {
    ty.as_memref(op.context()).is_some_and(|memref| has_contiguous_rows(op.context(), memref))
}

fn verify_rows(op: Op<'_>, memref: Value) -> Result<()> {
    let fits = has_rows(op, op.module().value_type(memref));
    require(op, fits, "needs the last stride of its memref to be 1")
}

/// The shape of `value`, a matrix that must have `role`.
fn shape_as(op: Op<'_>, value: Value, role: MatrixRole) -> Result<[Dim; 2]> {
    let ty = op.module().value_type(value);
    let matrix = ty.downcast::<MatrixType>(op.context()).filter(|matrix| matrix.role == role);
    let refusal = || op.type_error([ty], format_args!("needs a matrix for \"{role}\" here"));
    Ok(matrix.ok_or_else(refusal)?.shape)
}

pub(super) fn verify_load(op: SubgroupMmaLoadMatrixOp<'_>) -> Result<()> {
    verify_rows(op.op(), op.src_memref())
}

pub(super) fn verify_store(op: SubgroupMmaStoreMatrixOp<'_>) -> Result<()> {
    shape_as(op.op(), op.src(), MatrixRole::C)?;
    verify_rows(op.op(), op.dst_memref())
}

pub(super) fn verify_compute(view: SubgroupMmaComputeOp<'_>) -> Result<()> {
    let op = view.op();
    let [rows, inner] = shape_as(op, view.op_a(), MatrixRole::A)?;
    let [depth, columns] = shape_as(op, view.op_b(), MatrixRole::B)?;
    let fits = shape_as(op, view.op_c(), MatrixRole::C)? == [rows, columns] && inner == depth;
    require(op, fits, "needs the shapes of a matrix product")
}
