//! LLVM's constants, and the ops that give one.
//!
//! An initializer has to become a constant. In a function, folding follows `mlir-translate`, so that
//! both give the same instructions.

mod address;
mod aggregate;
mod literal;
mod scalar;
mod write;

use std::rc::Rc;

use ir_attrs::{Attr, Context, Float, Name, Result, Type, WideInt};
use ir_dialects::llvm::{
    AddressOfOp, BlockAddressOp, ConstantOp, DSOLocalEquivalentOp, ExtractValueOp, FCmpOp,
    GEPNoWrapFlags, GEPOp, ICmpOp, InsertValueOp, ShuffleVectorOp,
};
use ir_ops::Op;
use llvm_dl::DataLayout;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use self::write::{TypedConstant, gep_flags};
use super::opcode::{Cast, Integer, Opcode};
use super::values::Values;
use super::view;

/// In a function, a fold that would give more parts than this is left to an instruction.
const MAX_PARTS_IN_FUNCTION: u64 = 1 << 12;

#[derive(Clone)]
pub(super) struct Constant(Rc<Node>);

#[derive(Clone)]
struct Node {
    ty: Type,
    form: Form,
    /// How many parts are written for it. Shared ones count each time.
    parts: u64,
    depth: u32,
}

#[derive(Clone)]
enum Form {
    Integer(WideInt),
    Float(Float),
    /// Of any type but an integer or a builtin float.
    Zero,
    Undef,
    Poison,
    Members(Vec<Constant>),
    Splat(Constant),
    Bytes(Name),
    /// The elements of an attribute from `start` on, which are read only as they are written.
    Elements {
        attr: Attr,
        start: u64,
    },
    Symbol(Name),
    DsoLocalEquivalent(Name),
    BlockAddress {
        function: Name,
        tag: u32,
    },
    Cast(Cast, Constant),
    Binary(Integer, [Constant; 2]),
    Gep {
        flags: GEPNoWrapFlags,
        element: Type,
        operands: Vec<Constant>,
    },
}

impl Constant {
    fn new(ty: Type, form: Form) -> Self {
        let inner = match &form {
            Form::Members(inner) | Form::Gep { operands: inner, .. } => inner.as_slice(),
            Form::Splat(inner) | Form::Cast(_, inner) => std::slice::from_ref(inner),
            Form::Binary(_, inner) => inner,
            _ => &[],
        };
        let parts = inner.iter().fold(1u64, |sum, it| sum.saturating_add(it.0.parts));
        let depth = inner.iter().map(|it| it.0.depth + 1).max().unwrap_or(0);
        Self(Rc::new(Node { ty, form, parts, depth }))
    }

    /// Counts `parts` for a constant that is held in fewer.
    fn with_parts(mut self, parts: u64) -> Self {
        Rc::make_mut(&mut self.0).parts = parts;
        self
    }

    pub fn zero(ty: Type) -> Self {
        match (ty.as_integer(), ty.as_float()) {
            (Some(_), _) => Self::integer(ty, 0),
            (_, Some(format)) => Self::new(ty, Form::Float(Float::from_bits(format, 0))),
            _ => Self::new(ty, Form::Zero),
        }
    }

    pub fn undef(ty: Type) -> Self {
        Self::new(ty, Form::Undef)
    }

    pub fn poison(ty: Type) -> Self {
        Self::new(ty, Form::Poison)
    }

    /// `value`, wrapped to the width of `ty`.
    pub fn integer(ty: Type, value: i128) -> Self {
        let value = WideInt::from_i128(128, value).resize_signed(ty.bit_width().unwrap_or(64));
        Self::new(ty, Form::Integer(value))
    }

    pub fn ty(&self) -> Type {
        self.0.ty
    }

    fn form(&self) -> &Form {
        &self.0.form
    }

    pub fn is_expression(&self) -> bool {
        matches!(self.form(), Form::Cast(..) | Form::Binary(..) | Form::Gep { .. })
    }

    fn is_undef(&self) -> bool {
        matches!(self.form(), Form::Undef)
    }

    fn is_poison(&self) -> bool {
        matches!(self.form(), Form::Poison)
    }

    /// The value of an integer, read as signed.
    pub fn signed(&self) -> Option<i128> {
        match self.form() {
            Form::Integer(value) => value.to_i128(),
            _ => None,
        }
    }

    fn unsigned(&self) -> Option<u128> {
        match self.form() {
            Form::Integer(value) => value.to_u128(),
            _ => None,
        }
    }

    fn is_zero(&self) -> bool {
        match self.form() {
            Form::Integer(value) => value.is_zero(),
            Form::Float(value) => value.to_bits() == 0,
            form => matches!(form, Form::Zero),
        }
    }
}

pub(super) struct Folder<'m> {
    ctx: &'m Context,
    root: Op<'m>,
    /// The module's layout, or else LLVM's default.
    pub layout: DataLayout,
    pub is_layout_stated: bool,
    /// Whether the op at hand must be folded, however large that makes it.
    pub is_in_initializer: bool,
    /// How many members have been spelled out where the input did not list them.
    expanded: u64,
    scalar_widths: FxHashMap<Type, Option<u32>>,
    /// Constants by their attribute and type, as one attribute may be used many times.
    literals: FxHashMap<(Attr, Type), Constant>,
}

impl<'m> Folder<'m> {
    /// Whether it has used any of the module's allowance for spelling members out.
    pub fn has_expanded(&self) -> bool {
        self.expanded > 0
    }

    pub fn new(root: Op<'m>, layout: Option<DataLayout>) -> Self {
        Self {
            ctx: root.context(),
            root,
            is_layout_stated: layout.is_some(),
            layout: layout.unwrap_or_default(),
            is_in_initializer: false,
            expanded: 0,
            scalar_widths: FxHashMap::default(),
            literals: FxHashMap::default(),
        }
    }

    /// The constant that `op` gives, if it has one result and only constant operands.
    pub fn fold(
        &mut self,
        op: Op<'m>,
        opcode: Opcode,
        values: &mut Values,
    ) -> Result<Option<Constant>> {
        let (ctx, ty) = (self.ctx, op.result_types()[0]);
        let form = match opcode {
            Opcode::Constant => {
                return self.literal(view(op, ConstantOp::cast)?.value()?, ty).map(Some);
            }
            Opcode::Zero => return Ok(Some(Constant::zero(ty))),
            Opcode::Undef => Form::Undef,
            Opcode::Poison => Form::Poison,
            Opcode::AddressOf => Form::Symbol(view(op, AddressOfOp::cast)?.global_name()?),
            Opcode::DsoLocalEquivalent => {
                Form::DsoLocalEquivalent(view(op, DSOLocalEquivalentOp::cast)?.function_name()?)
            }
            Opcode::BlockAddress => {
                let address = view(op, BlockAddressOp::cast)?.block_addr()?.get(ctx);
                Form::BlockAddress {
                    function: address.function.name(ctx),
                    tag: address.tag.get(ctx).id,
                }
            }
            _ => {
                let folded = self.compute(op, opcode, values)?;
                return Ok(folded.filter(|it| self.admits(it.0.parts, it.0.depth)));
            }
        };
        Ok(Some(Constant::new(ty, form)))
    }

    fn compute(
        &mut self,
        op: Op<'m>,
        opcode: Opcode,
        values: &mut Values,
    ) -> Result<Option<Constant>> {
        let ty = op.result_types()[0];
        let mut operands: SmallVec<[Constant; 3]> =
            op.operands().iter().filter_map(|&it| values.constant(it).cloned()).collect();
        Ok(match (opcode, operands.as_slice()) {
            (Opcode::Integer(operation), [_, _]) => {
                self.by_lane(ty, &operands, |_, _, it| scalar::integer(operation, &it[0], &it[1]))
            }
            (Opcode::Real(operation), [_, _]) => {
                self.by_lane(ty, &operands, |_, _, it| scalar::real(operation, &it[0], &it[1]))
            }
            (Opcode::FNeg, [_]) => self.by_lane(ty, &operands, |_, _, it| scalar::negate(&it[0])),
            (Opcode::ICmp, [_, _]) => {
                let predicate = view(op, ICmpOp::cast)?.predicate()?;
                self.by_lane(ty, &operands, |folder, _, it| {
                    scalar::compare_integers(predicate, &it[0], &it[1])
                        .or_else(|| folder.compare_addresses(predicate, &it[0], &it[1]))
                })
            }
            (Opcode::FCmp, [_, _]) => {
                let predicate = view(op, FCmpOp::cast)?.predicate()?;
                self.by_lane(ty, &operands, |folder, _, it| {
                    // Whether a subnormal counts as zero depends on the function's attributes.
                    let is_certain =
                        folder.is_in_initializer || !it.iter().any(scalar::is_subnormal);
                    scalar::compare_reals(predicate, &it[0], &it[1]).filter(|_| is_certain)
                })
            }
            (Opcode::Cast(_), [same]) if same.ty() == ty => Some(same.clone()),
            (Opcode::Cast(Cast::Bits), [from]) => self.bitcast(from, ty),
            (Opcode::Cast(cast), [_]) => self.by_lane(ty, &operands, |folder, to, it| {
                scalar::cast(cast, &it[0], to).or_else(|| folder.cast_address(cast, &it[0], to))
            }),
            (Opcode::Select, [condition, _, _]) if condition.ty() == Type::I1 => {
                scalar::select(&operands)
            }
            (Opcode::Select, [_, _, _]) => {
                self.by_lane(ty, &operands, |_, _, it| scalar::select(it))
            }
            (Opcode::Gep, [base, ..]) => self.gep(view(op, GEPOp::cast)?, base, values)?,
            (Opcode::ExtractValue, [container]) => {
                let position = view(op, ExtractValueOp::cast)?.position()?;
                position
                    .iter()
                    .try_fold(container.clone(), |it, &index| self.member(&it, index as u64))
            }
            (Opcode::InsertValue, [_, _]) => {
                let position = view(op, InsertValueOp::cast)?.position()?;
                // A long table is built one member at a time, so it must not be copied for each.
                if self.is_in_initializer && op.module().uses(op.operand(0)).nth(1).is_none() {
                    values.release(op.operand(0));
                }
                let value = operands.remove(1);
                self.insert(operands.remove(0), position, value)
            }
            (Opcode::ExtractElement, [vector, index]) => self.extract_lane(vector, index, ty),
            (Opcode::InsertElement, [vector, value, index]) => {
                self.insert_lane(vector, value, index)
            }
            (Opcode::ShuffleVector, [first, second]) => {
                self.shuffle(first, second, view(op, ShuffleVectorOp::cast)?.mask()?, ty)
            }
            _ => None,
        })
    }

    /// Whether a fold may give a constant of this size.
    fn admits(&self, parts: u64, depth: u32) -> bool {
        let limits = self.ctx.limits();
        let most = if self.is_in_initializer {
            limits.max_expanded_elements
        } else {
            MAX_PARTS_IN_FUNCTION
        };
        parts <= most && depth <= limits.max_depth
    }
}
