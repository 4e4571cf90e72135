//! The op that computes each scalar function, or converts, for each type of element.

use std::cmp::Ordering;

use ir_attrs::{Attr, Error, Float, Result, Type};
use ir_ops::dialects::arith::ConstantOp;

use super::{Node, Plan};
use crate::linalg::{BinaryFn, TypeFn, UnaryFn};

/// The ops for a boolean, an integer, a float and a complex number. An empty name means none.
#[rustfmt::skip]
fn binary_ops(function: BinaryFn) -> [&'static str; 4] {
    match function {
        BinaryFn::Add => ["arith.ori", "arith.addi", "arith.addf", "complex.add"],
        BinaryFn::Sub => ["", "arith.subi", "arith.subf", "complex.sub"],
        BinaryFn::Mul => ["arith.andi", "arith.muli", "arith.mulf", "complex.mul"],
        BinaryFn::Div => ["", "arith.divsi", "arith.divf", "complex.div"],
        BinaryFn::DivUnsigned => ["", "arith.divui", "", ""],
        BinaryFn::MaxSigned => ["arith.maxsi", "arith.maxsi", "arith.maximumf", ""],
        BinaryFn::MinSigned => ["arith.minsi", "arith.minsi", "arith.minimumf", ""],
        BinaryFn::MaxUnsigned => ["", "arith.maxui", "", ""],
        BinaryFn::MinUnsigned => ["", "arith.minui", "", ""],
        BinaryFn::Powf => ["", "", "math.powf", ""],
    }
}

/// Whether two ops are the sum and the product of one type of element.
pub(in crate::linalg) fn is_sum_and_product(sum: &str, product: &str) -> bool {
    let mut pairs = binary_ops(BinaryFn::Add).into_iter().zip(binary_ops(BinaryFn::Mul));
    pairs.any(|pair| pair == (sum, product))
}

impl Plan<'_> {
    fn is_complex(&self, ty: Type) -> bool {
        ty.as_complex(self.ctx).is_some_and(|part| part.as_float().is_some())
    }

    #[cold]
    fn cannot(&self, action: impl std::fmt::Display, operands: &[Node]) -> Error {
        let types = operands.iter().map(|node| node.ty.display(self.ctx).brief().to_string());
        Error::invalid(format!("cannot {action} {}", Vec::from_iter(types).join(" and ")))
    }

    pub(super) fn constant(&mut self, value: Attr, ty: Type) -> Node {
        self.push_leaf(ConstantOp::NAME, (ConstantOp::VALUE.as_str(), value), ty)
    }

    fn float(&mut self, value: f64, like: Node) -> Result<Node> {
        let format = like.ty.as_float().ok_or_else(|| self.cannot("make a float of", &[like]))?;
        Ok(self.constant(self.ctx.float_attr(Float::from_f64(format, value)), like.ty))
    }

    pub(super) fn unary(&mut self, function: UnaryFn, a: Node) -> Result<Node> {
        if a.ty.as_float().is_none() {
            return Err(self.cannot(format_args!("apply `{function}` to"), &[a]));
        }
        let name = match function {
            UnaryFn::Square => return self.binary(BinaryFn::Mul, a, a),
            UnaryFn::Reciprocal => {
                let one = self.float(1.0, a)?;
                return self.binary(BinaryFn::Div, one, a);
            }
            UnaryFn::Negf => "arith.negf",
            UnaryFn::Abs => "math.absf",
            UnaryFn::Ceil => "math.ceil",
            UnaryFn::Erf => "math.erf",
            UnaryFn::Exp => "math.exp",
            UnaryFn::Floor => "math.floor",
            UnaryFn::Log => "math.log",
            UnaryFn::Round => "math.round",
            UnaryFn::Rsqrt => "math.rsqrt",
            UnaryFn::Sqrt => "math.sqrt",
            UnaryFn::Tanh => "math.tanh",
        };
        Ok(self.push(name, &[a], a.ty))
    }

    pub(super) fn binary(&mut self, function: BinaryFn, a: Node, b: Node) -> Result<Node> {
        let [boolean, integer, float, complex] = binary_ops(function);
        let name = match a.ty {
            ty if ty != b.ty => "",
            ty if ty.as_float().is_some() => float,
            Type::I1 => boolean,
            ty if ty.is_signless_integer() => integer,
            ty if self.is_complex(ty) => complex,
            _ => "",
        };
        if name.is_empty() {
            return Err(self.cannot(format_args!("apply `{function}` to"), &[a, b]));
        }
        Ok(self.push(name, &[a, b], a.ty))
    }

    pub(super) fn select(&mut self, condition: Node, a: Node, b: Node) -> Result<Node> {
        if a.ty != b.ty || condition.ty.element_type_or_self(self.ctx) != Type::I1 {
            return Err(self.cannot("select with", &[condition, a, b]));
        }
        Ok(self.push("arith.select", &[condition, a, b], a.ty))
    }

    pub(super) fn convert(&mut self, cast: TypeFn, value: Node, to: Type) -> Result<Node> {
        let from = value.ty;
        if from == to {
            return Ok(value);
        }
        if let Some(part) = to.as_complex(self.ctx).filter(|_| self.is_complex(to)) {
            return self.convert_to_complex(cast, value, part, to);
        }
        let by_sign = |signed, unsigned| if cast == TypeFn::CastSigned { signed } else { unsigned };
        let [from_float, to_float] = [from, to].map(|ty| ty.as_float().is_some());
        let [from_integer, to_integer] = [from, to].map(Type::is_signless_integer);
        let name = match from.bit_width().cmp(&to.bit_width()) {
            _ if from == Type::INDEX && to_integer => "arith.index_cast",
            _ if from_float && to_integer => by_sign("arith.fptosi", "arith.fptoui"),
            _ if from_integer && to_float => by_sign("arith.sitofp", "arith.uitofp"),
            Ordering::Less if from_integer && to_integer => by_sign("arith.extsi", "arith.extui"),
            Ordering::Greater if from_integer && to_integer => "arith.trunci",
            Ordering::Less if from_float && to_float => "arith.extf",
            Ordering::Greater if from_float && to_float => "arith.truncf",
            _ => {
                let [from, to] = [from, to].map(|ty| ty.display(self.ctx).brief());
                return Err(Error::invalid(format!("cannot convert {from} to {to}")));
            }
        };
        Ok(self.push(name, &[value], to))
    }

    fn convert_to_complex(
        &mut self,
        cast: TypeFn,
        value: Node,
        part: Type,
        to: Type,
    ) -> Result<Node> {
        let parts = match value.ty.as_complex(self.ctx).filter(|_| self.is_complex(value.ty)) {
            Some(old) => {
                let [re, im] = ["complex.re", "complex.im"].map(|it| self.push(it, &[value], old));
                [self.convert(cast, re, part)?, self.convert(cast, im, part)?]
            }
            None => {
                let re = self.convert(cast, value, part)?;
                [re, self.float(0.0, re)?]
            }
        };
        Ok(self.push("complex.create", &parts, to))
    }
}
