//! What the integer ops compute, worked out with the host's own arithmetic.

use ir_attrs::Type;
use ir_ops::{Module, Op, Value, ValueDef};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Bits(u64),
    Poison,
    Trap,
}

use Outcome::{Bits, Poison, Trap};

impl Outcome {
    /// Whether a rewrite may turn `self` into `new`.
    pub fn allows(self, new: Self) -> bool {
        self == new || self == Trap || (self == Poison && new != Trap)
    }
}

pub struct Machine<'a> {
    pub module: &'a Module<'a>,
    pub arguments: &'a [u64],
    pub index_width: u32,
}

fn cut(width: u32, value: i128) -> u64 {
    value as u64 & u64::MAX >> (64 - width)
}

fn signed(width: u32, bits: u64) -> i128 {
    i128::from((bits << (64 - width)) as i64 >> (64 - width))
}

fn floor_div(a: i128, b: i128) -> i128 {
    a / b - i128::from(a % b != 0 && (a < 0) != (b < 0))
}

impl Machine<'_> {
    fn width(&self, ty: Type) -> u32 {
        ty.bit_width().unwrap_or(self.index_width)
    }

    pub fn value(&self, value: Value) -> Outcome {
        let width = self.width(self.module.value_type(value));
        match self.module.value_def(value).unwrap() {
            ValueDef::Argument { index, .. } => Bits(cut(width, self.arguments[index].into())),
            ValueDef::Result { op, index } => match self.module.constant_value(value) {
                Some(constant) => (constant.as_i64(self.module.context()))
                    .map_or(Poison, |number| Bits(cut(width, number.into()))),
                None => self.result(self.module.op(op), index, width),
            },
        }
    }

    fn result(&self, op: Op<'_>, index: usize, width: u32) -> Outcome {
        let name = op.name().split_once('.').unwrap().1;
        let inputs = Vec::from_iter(op.operands().iter().map(|&operand| self.value(operand)));
        let is_division = name.contains("div") || name.starts_with("rem");
        let (x, y) = match inputs[..] {
            _ if inputs.contains(&Trap) => return Trap,
            [Bits(condition), yes, no] => return if condition == 1 { yes } else { no },
            [_, Poison | Bits(0)] if is_division => return Trap,
            [Bits(x), Bits(y)] => (x, y),
            [Bits(x)] => (x, 0),
            _ => return Poison,
        };
        let from = self.width(op.operand_type(0));
        let (a, b, p, q) = (signed(from, x), signed(from, y), i128::from(x), i128::from(y));
        let is_shift = name.starts_with("sh");
        if is_shift && y >= from.into() {
            return Poison;
        } else if is_division
            && name.trim_end_matches('i').ends_with('s')
            && signed(from, cut(from, a / b)) != a / b
        {
            return Trap;
        }
        // As signed and as unsigned numbers, before any bits are cut off.
        let both = |value| (value, value);
        let (as_signed, as_unsigned) = match (name.trim_end_matches('i'), index) {
            ("add" | "addui_extended", 0) => (a + b, p + q),
            ("sub", _) => (a - b, p - q),
            ("mul" | "mulsi_extended" | "mului_extended", 0) => (a * b, p.wrapping_mul(q)),
            ("shl", _) => (a << y, p << y),
            ("trunc", _) => (a, p),
            ("addui_extended", _) => both((p + q) >> from),
            ("mulsi_extended", _) => both((a * b) >> from),
            ("mului_extended", _) => both(((p as u128 * q as u128) >> from) as i128),
            ("and", _) => both(a & b),
            ("or", _) => both(a | b),
            ("xor", _) => both(a ^ b),
            ("shrs", _) => both(a >> y),
            ("shru", _) => both(p >> y),
            ("divs", _) => both(a / b),
            ("divu", _) => both(p / q),
            ("rems", _) => both(a % b),
            ("remu", _) => both(p % q),
            ("floordivs", _) => both(floor_div(a, b)),
            ("ceildivs", _) => both(-floor_div(-a, b)),
            ("ceildivu", _) => both(-floor_div(-p, q)),
            ("mins", _) => both(a.min(b)),
            ("maxs", _) => both(a.max(b)),
            ("minu", _) => both(p.min(q)),
            ("maxu", _) => both(p.max(q)),
            ("exts" | "casts" | "index_cast", _) => both(a),
            ("extu" | "castu" | "index_castu", _) => both(p),
            ("abs", _) => both(a.abs()),
            ("ctpop", _) => both(x.count_ones().into()),
            ("ctlz", _) => both((x.leading_zeros() - (64 - from)).into()),
            ("cttz", _) => both(x.trailing_zeros().min(from).into()),
            ("ipow", _) if b < 0 && a == 0 => return Trap,
            ("ipow", _) => both(if b < 0 { 1 / a.pow(-b as u32) } else { a.pow(b as u32) }),
            ("cmp", _) => {
                let all =
                    [a == b, a != b, a < b, a <= b, a > b, a >= b, p < q, p <= q, p > q, p >= q];
                both(all[predicate(op)].into())
            }
            _ => panic!("`{name}` has no meaning here"),
        };
        let bits = cut(width, as_signed);
        let flags = op.property("overflowFlags").map(|it| it.display(op.context()).to_string());
        let has = |flag| flags.as_ref().is_some_and(|flags| flags.contains(flag));
        let loses_bits = || {
            if is_shift {
                x.trailing_zeros() < y as u32
            } else if name == "divsi" {
                a % b != 0
            } else {
                p % q != 0
            }
        };
        let is_broken = (has("nsw") && signed(width, bits) != as_signed)
            || (has("nuw") && i128::from(bits) != as_unsigned)
            || (op.property("isExact").is_some() && loses_bits());
        if is_broken { Poison } else { Bits(bits) }
    }
}

fn predicate(op: Op<'_>) -> usize {
    use ir_ops::dialects::{arith, index};
    match arith::CmpIOp::cast(op) {
        Some(test) => test.predicate().unwrap() as usize,
        None => index::CmpOp::cast(op).unwrap().pred().unwrap() as usize,
    }
}
