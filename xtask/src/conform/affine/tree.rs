//! Random affine expressions as plain trees, with a value that owes nothing to either side.

use std::fmt;

use crate::rng::Rng;

pub const INPUTS: &str = "(d0, d1, d2)[s0, s1]";

/// Where expressions are evaluated. Symbols are positive, because they may divide.
pub struct Point {
    pub dims: [i64; 3],
    pub symbols: [i64; 2],
}

pub fn points() -> impl Iterator<Item = Point> {
    let mut rng = Rng::new(1);
    (0..64).map(move |_| Point {
        dims: [(); 3].map(|()| rng.range(-40..=40)),
        symbols: [(); 2].map(|()| rng.range(1..=24)),
    })
}

#[derive(Clone)]
pub enum Tree {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    Binary(Box<Tree>, &'static str, Box<Tree>),
}

/// What an expression may hold.
#[derive(Clone, Copy)]
pub struct Mix {
    pub dims: usize,
    /// How often, in a hundred, an operator is a division or a remainder.
    pub divisions: usize,
    /// How often, in a hundred, a factor or divisor is symbolic.
    pub symbolic: usize,
}

impl Tree {
    fn binary(self, op: &'static str, rhs: Self) -> Self {
        Self::Binary(Box::new(self), op, Box::new(rhs))
    }

    pub fn random(rng: &mut Rng, depth: usize, mix: Mix) -> Self {
        if depth == 0 || rng.chance(10) {
            return match rng.below(10) {
                0..=5 if mix.dims > 0 => Self::Dim(rng.below(mix.dims)),
                0..=7 => Self::Symbol(rng.below(2)),
                _ => Self::Constant(rng.range(-4..=9)),
            };
        }
        let lhs = Self::random(rng, depth - 1, mix);
        let scale = if rng.chance(mix.symbolic) {
            let depth = usize::from(rng.chance(25));
            Self::random(rng, depth, Mix { dims: 0, ..mix })
        } else {
            Self::Constant(*rng.pick(&[1, 2, 2, 2, 3, 3, 4, 4, 4, 6, 8, 8, 12, 16, 0, -1, -2]))
        };
        if rng.chance(mix.divisions) {
            return lhs.divided(rng, scale);
        }
        match rng.below(10) {
            0..=3 => lhs.binary("+", Self::random(rng, depth - 1, mix)),
            4..=5 => lhs.binary("-", Self::random(rng, depth - 1, mix)),
            6..=8 => lhs.binary("*", scale),
            _ => scale.binary("*", lhs),
        }
    }

    /// A division, or one of the idioms around it that the rewrites look for, or nearly one.
    fn divided(self, rng: &mut Rng, by: Self) -> Self {
        let op = *rng.pick(&["floordiv", "floordiv", "ceildiv", "mod", "mod"]);
        let quotient = self.clone().binary(op, by.clone());
        match rng.below(14) {
            0 => self.binary("-", quotient.binary("*", by)),
            2 => quotient.binary("*", by.clone()).binary("+", self.binary("mod", by)),
            3 => self.binary("*", by.clone()).binary(op, by),
            1 => self.binary("-", quotient).binary("mod", by),
            _ => quotient,
        }
    }

    /// One of the two forms that the reference is known to rewrite to another value. They are not
    /// nested in others, where an undefined or masking operator could hide whose fault it is.
    pub fn misread(rng: &mut Rng) -> Self {
        let x = Self::random(rng, 2, Mix { dims: 3, divisions: 0, symbolic: 20 });
        let q = if rng.chance(50) { Self::Symbol(0) } else { Self::Constant(rng.range(2..=8)) };
        let divided = |op| x.clone().binary(op, q.clone());
        if rng.chance(50) {
            let rounded = divided("floordiv").binary("*", q.clone());
            x.binary("+", rounded.binary("-", Self::Constant(1)))
        } else {
            x.clone().binary("-", divided("mod")).binary("floordiv", q)
        }
    }

    /// `None` where a symbolic divisor or any modulus is not positive, or a divisor is zero.
    pub fn value(&self, point: &Point) -> Option<i64> {
        let (lhs, op, rhs) = match self {
            Self::Dim(position) => return Some(point.dims[*position]),
            Self::Symbol(position) => return Some(point.symbols[*position]),
            Self::Constant(value) => return Some(*value),
            Self::Binary(lhs, op, rhs) => (lhs, *op, rhs),
        };
        let (a, b) = (lhs.value(point)?, rhs.value(point)?);
        let floor = |a: i64| (a * b.signum()).div_euclid(b.abs());
        let divides = b > 0 || (b < 0 && op != "mod" && matches!(**rhs, Self::Constant(_)));
        match op {
            "+" => a.checked_add(b),
            "-" => a.checked_sub(b),
            "*" => a.checked_mul(b),
            _ if !divides => None,
            "floordiv" => Some(floor(a)),
            "ceildiv" => Some(-floor(-a)),
            _ => Some(a.rem_euclid(b)),
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dim(position) => write!(f, "d{position}"),
            Self::Symbol(position) => write!(f, "s{position}"),
            Self::Constant(value) => write!(f, "{value}"),
            Self::Binary(lhs, op, rhs) => write!(f, "({lhs} {op} {rhs})"),
        }
    }
}
