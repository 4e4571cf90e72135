//! The ops that programs compute with, and what each gives. None of this uses Ashlar's arithmetic.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ty {
    Int(u32),
    Index,
    F32,
    View,
}

impl Ty {
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::F32 => 32,
            Self::Index | Self::View => 64,
        }
    }

    pub fn cut(self, value: i128) -> u64 {
        value as u64 & u64::MAX >> (64 - self.width())
    }

    pub fn signed(self, bits: u64) -> i128 {
        i128::from((bits << (64 - self.width())) as i64 >> (64 - self.width()))
    }
}

impl std::fmt::Display for Ty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Int(width) => write!(f, "i{width}"),
            Self::Index => f.write_str("index"),
            Self::F32 => f.write_str("f32"),
            Self::View => f.write_str("memref<?x?xi32, strided<[?, ?], offset: ?>>"),
        }
    }
}

/// Ops of `arith`. Each is one of `index` too, without its last letter.
pub const INTEGER: &[&str] = &[
    "addi",
    "addi",
    "addi",
    "subi",
    "subi",
    "subi",
    "muli",
    "muli",
    "andi",
    "ori",
    "xori",
    "xori",
    "shli",
    "shrsi",
    "shrui",
    "divsi",
    "divui",
    "remsi",
    "remui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "minsi",
    "minui",
    "maxsi",
    "maxui",
];
pub const FLOAT: &[&str] =
    &["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"];
pub const FLOAT_UNARY: &[&str] =
    &["arith.negf", "math.absf", "math.sqrt", "math.floor", "math.ceil", "math.roundeven"];
pub const BIT_COUNTS: &[&str] = &["ctlz", "cttz", "ctpop"];
pub const INTEGER_TESTS: &[&str] =
    &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
pub const FLOAT_TESTS: &[&str] = &[
    "oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "ule", "ugt", "uge",
    "uno",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Integer(&'static str),
    /// The same, written in the `index` dialect.
    Index(&'static str),
    Float(&'static str),
    FloatUnary(&'static str),
    BitCount(&'static str),
    IntegerTest(&'static str),
    FloatTest(&'static str),
    Cast(&'static str),
    Select,
    /// `(a * factor + b) OP divisor`, where the op is an affine one or else a minimum.
    Affine {
        factor: i64,
        op: &'static str,
        divisor: i64,
    },
}

/// The promises that an op may carry, and whether each held.
#[derive(Clone, Copy)]
pub struct Promises {
    pub nsw: bool,
    pub nuw: bool,
    pub exact: bool,
}

impl Promises {
    pub const ALL: Self = Self { nsw: true, nuw: true, exact: true };
}

fn floor_div(a: i128, b: i128) -> Option<i128> {
    Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)))
}

fn integer(name: &str, ty: Ty, x: u64, y: u64, held: &mut Promises) -> Option<u64> {
    let (a, b, p, q) = (ty.signed(x), ty.signed(y), i128::from(x), i128::from(y));
    let fits = |value: i128| ty.signed(ty.cut(value)) == value;
    let mut wrapping = |signed: i128, unsigned: Option<i128>| {
        held.nsw &= fits(signed);
        held.nuw &= unsigned.is_some_and(|it| i128::from(ty.cut(it)) == it);
        signed
    };
    let amount = Some(y).filter(|&amount| amount < ty.width().into());
    let value = match name {
        "addi" => wrapping(a + b, Some(p + q)),
        "subi" => wrapping(a - b, Some(p - q)),
        "muli" => wrapping(a * b, p.checked_mul(q)),
        "shli" => wrapping(a << amount?, Some(p << amount?)),
        "andi" => a & b,
        "ori" => a | b,
        "xori" => a ^ b,
        "shrsi" => a >> amount?,
        "shrui" => p >> amount?,
        "divsi" => a.checked_div(b).filter(|&it| fits(it))?,
        "divui" => p.checked_div(q)?,
        "remsi" => a.checked_div(b).filter(|&it| fits(it)).map(|_| a % b)?,
        "remui" => p.checked_rem(q)?,
        // The reference expands these two in ways that overflow at the ends of the range.
        "floordivsi" => floor_div(a, b).filter(|_| fits(-a) && ty.width() > 1)?,
        "ceildivsi" => -floor_div(-a, b).filter(|_| fits(-a) && ty.width() > 1)?,
        "ceildivui" => -floor_div(-p, q)?,
        "minsi" => a.min(b),
        "maxsi" => a.max(b),
        "minui" => p.min(q),
        _ => p.max(q),
    };
    held.exact &= match name {
        "divsi" => a % b == 0,
        "divui" => p % q == 0,
        "shrsi" | "shrui" => x.trailing_zeros() >= y as u32,
        _ => false,
    };
    Some(ty.cut(value))
}

fn float(name: &str, a: f32, b: f32) -> Option<f32> {
    let is_max = name.starts_with("max");
    Some(match name {
        "addf" => a + b,
        "subf" => a - b,
        "mulf" => a * b,
        "divf" => a / b,
        "remf" => a % b,
        "maximumf" | "minimumf" if a.is_nan() || b.is_nan() => f32::NAN,
        "maxnumf" | "minnumf" if a.is_nan() || b.is_nan() => {
            if a.is_nan() {
                b
            } else {
                a
            }
        }
        "maxnumf" | "minnumf" if a == b && a.to_bits() != b.to_bits() => return None,
        _ => {
            if a.total_cmp(&b).is_gt() == is_max {
                a
            } else {
                b
            }
        }
    })
}

fn holds(relation: &str, order: std::cmp::Ordering) -> bool {
    match relation {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "lt" => order.is_lt(),
        "le" => order.is_le(),
        "gt" => order.is_gt(),
        "ge" => order.is_ge(),
        other => other == "rd",
    }
}

fn cast(name: &str, from: Ty, to: Ty, x: u64, held: &mut Promises) -> Option<u64> {
    let (signed, unsigned, float) = (from.signed(x), i128::from(x), f32::from_bits(x as u32));
    let whole = Some(float as i128).filter(|_| float.is_finite());
    held.nsw &= to.signed(to.cut(signed)) == signed;
    held.nuw &= to.cut(unsigned) == x;
    Some(match name {
        "extsi" | "trunci" | "index_cast" => to.cut(signed),
        "index_castui" if from == Ty::Index && signed < 0 => return None,
        "extui" | "index_castui" => to.cut(unsigned),
        "sitofp" => (signed as f32).to_bits().into(),
        "uitofp" => (unsigned as f32).to_bits().into(),
        "fptosi" => to.cut(whole.filter(|&it| to.signed(to.cut(it)) == it)?),
        _ => to.cut(whole.filter(|&it| i128::from(to.cut(it)) == it)?),
    })
}

impl Operation {
    /// The bits of the result. `None` if they are not defined, or depend on the width of an `index`.
    /// `from` is the type of the last operand.
    pub fn apply(self, from: Ty, to: Ty, operands: &[u64], held: &mut Promises) -> Option<u64> {
        let (x, y) = (operands[0], operands[operands.len() - 1]);
        let [a, b] = [x, y].map(|bits| f32::from_bits(bits as u32));
        let bits = match self {
            Self::Integer(name) | Self::Index(name) => {
                let wide = integer(name, to, x, y, held)?;
                let narrow = Ty::Int(32);
                let [x, y] = [x, y].map(|bits| narrow.cut(bits.into()));
                (to != Ty::Index || integer(name, narrow, x, y, held)? == narrow.cut(wide.into()))
                    .then_some(wide)?
            }
            Self::Float(name) => float(name, a, b)?.to_bits().into(),
            Self::FloatUnary(name) => {
                let all = [-a, a.abs(), a.sqrt(), a.floor(), a.ceil(), a.round_ties_even()];
                all[FLOAT_UNARY.iter().position(|&it| it == name)?].to_bits().into()
            }
            Self::BitCount("ctlz") => (x.leading_zeros() - (64 - to.width())).into(),
            Self::BitCount("cttz") => x.trailing_zeros().min(to.width()).into(),
            Self::BitCount(_) => x.count_ones().into(),
            Self::IntegerTest(name) => {
                let order = if name.starts_with('u') {
                    x.cmp(&y)
                } else {
                    from.signed(x).cmp(&from.signed(y))
                };
                holds(&name[name.len() - 2..], order).into()
            }
            Self::FloatTest(name) => {
                a.partial_cmp(&b).map_or(name.starts_with('u'), |it| holds(&name[1..], it)).into()
            }
            Self::Cast(name) => cast(name, from, to, x, held)?,
            Self::Select => operands[if x == 1 { 1 } else { 2 }],
            Self::Affine { factor, op, divisor } => {
                let (sum, divisor) =
                    (to.signed(x) * i128::from(factor) + to.signed(y), i128::from(divisor));
                to.cut(match op {
                    "floordiv" => sum.div_euclid(divisor),
                    "ceildiv" => -(-sum).div_euclid(divisor),
                    "mod" => sum.rem_euclid(divisor),
                    "+" => sum + divisor,
                    _ => sum.min(divisor),
                })
            }
        };
        // Far inside 32 bits, so that no affine expression over such values overflows.
        (to != Ty::Index || to.signed(bits).abs() < 1 << 16).then_some(to.cut(bits.into()))
    }
}
