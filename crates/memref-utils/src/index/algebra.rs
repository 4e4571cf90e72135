//! The operations that the formulas are written in, and their form for plain integers.

use super::AffineOp;
use super::error::{IndexError, Result};

/// A kind of index, with its arithmetic. Implement it to use the formulas on an IR of your own.
pub trait IndexAlgebra {
    /// A size, stride, offset or index.
    type Index: Copy;

    /// The index with this value.
    fn constant(&mut self, value: i64) -> Self::Index;

    /// The value of an index, if it is known now.
    fn known(&self, index: Self::Index) -> Option<i64>;

    /// A sum, product, quotient or remainder. Divisors are positive, and remainders never negative.
    fn binary(&mut self, op: AffineOp, lhs: Self::Index, rhs: Self::Index) -> Result<Self::Index>;

    /// The greater of two indices.
    fn max(&mut self, lhs: Self::Index, rhs: Self::Index) -> Result<Self::Index>;
}

/// Shorthands for the formulas.
pub(super) trait Arithmetic: IndexAlgebra {
    #[inline]
    fn add(&mut self, lhs: Self::Index, rhs: Self::Index) -> Result<Self::Index> {
        self.binary(AffineOp::Add, lhs, rhs)
    }

    #[inline]
    fn mul(&mut self, lhs: Self::Index, rhs: Self::Index) -> Result<Self::Index> {
        self.binary(AffineOp::Mul, lhs, rhs)
    }

    #[inline]
    fn mul_add(&mut self, a: Self::Index, b: Self::Index, sum: Self::Index) -> Result<Self::Index> {
        let product = self.mul(a, b)?;
        self.add(sum, product)
    }

    #[inline]
    fn with(&mut self, lhs: Self::Index, op: AffineOp, constant: i64) -> Result<Self::Index> {
        let rhs = self.constant(constant);
        self.binary(op, lhs, rhs)
    }

    #[inline]
    fn check_sizes(&self, sizes: &[Self::Index]) -> Result<()> {
        match sizes.iter().filter_map(|&size| self.known(size)).find(|&size| size < 0) {
            Some(size) => Err(IndexError::NegativeSize(size)),
            None => Ok(()),
        }
    }
}

impl<A: IndexAlgebra> Arithmetic for A {}

/// Checked arithmetic on `i64`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Integers;

impl IndexAlgebra for Integers {
    type Index = i64;

    #[inline]
    fn constant(&mut self, value: i64) -> i64 {
        value
    }

    #[inline]
    fn known(&self, index: i64) -> Option<i64> {
        Some(index)
    }

    #[inline]
    fn binary(&mut self, op: AffineOp, lhs: i64, rhs: i64) -> Result<i64> {
        // Elements per word are nearly always a power of two, and a shift is far cheaper.
        let floor = || match rhs & (rhs - 1) {
            0 => lhs >> rhs.trailing_zeros(),
            _ => lhs.div_euclid(rhs),
        };
        let remainder = || lhs.wrapping_sub(floor().wrapping_mul(rhs));
        match op {
            AffineOp::Add => lhs.checked_add(rhs).ok_or(IndexError::Overflow),
            AffineOp::Mul => lhs.checked_mul(rhs).ok_or(IndexError::Overflow),
            _ if rhs <= 0 => Err(IndexError::Divisor(rhs)),
            AffineOp::FloorDiv => Ok(floor()),
            AffineOp::CeilDiv => Ok(floor() + i64::from(remainder() != 0)),
            AffineOp::Mod => Ok(remainder()),
        }
    }

    #[inline]
    fn max(&mut self, lhs: i64, rhs: i64) -> Result<i64> {
        Ok(lhs.max(rhs))
    }
}
