//! Integers of any width.

use std::fmt;

use num_bigint::{BigInt, BigUint};

/// An integer of any width, as two's-complement bits with no sign of their own.
///
/// Each method says whether it reads the bits as signed or as unsigned; `Display` reads them as
/// signed. Memory goes by the signed value, not by the width, and up to 128 bits need no allocation.
///
/// ```
/// use ir_attrs::WideInt;
///
/// let byte = WideInt::from_i64(8, -1);
/// assert_eq!((byte.to_i64(), byte.to_u64()), (Some(-1), Some(255)));
/// assert_eq!(byte.resize_unsigned(200).to_string(), "255");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "APInt")]
pub struct WideInt {
    width: u32,
    value: Value,
}

/// The signed value, in the first variant that holds it.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Value {
    /// The low half, then the high half.
    Small(u64, i64),
    Large(Box<BigInt>),
}

impl WideInt {
    /// `value`, sign-extended or truncated to `width` bits.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        let spare = 128u32.saturating_sub(width);
        let value = value.checked_shl(spare).map_or(0, |top| top >> spare);
        Self { width, value: Value::Small(value as u64, (value >> 64) as i64) }
    }

    /// `value`, zero-extended or truncated to `width` bits.
    #[inline]
    pub fn from_u128(width: u32, value: u128) -> Self {
        if width > 128 && value >> 127 != 0 {
            return Self::from_big(width, value.into());
        }
        Self::from_i128(width, value as i128)
    }

    /// `value`, sign-extended or truncated to `width` bits.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// `value`, zero-extended or truncated to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// Little-endian `bytes`, zero-extended or truncated to `width` bits.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() <= 16 {
            return Self::from_u128(width, load_le(bytes));
        }
        Self::from_big(width, BigUint::from_bytes_le(bytes).into())
    }

    /// `value` modulo `2^width`.
    pub(crate) fn from_big(width: u32, mut value: BigInt) -> Self {
        if width > 0 && value.bits() >= u64::from(width) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        match i128::try_from(&value) {
            Ok(small) => Self::from_i128(width, small),
            Err(_) if width == 0 => Self::from_i128(0, 0),
            Err(_) => Self { width, value: Value::Large(Box::new(value)) },
        }
    }

    /// The number of bits.
    #[doc(alias = "getBitWidth")]
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.to_i128() == Some(0)
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.value {
            Value::Small(_, high) => *high < 0,
            Value::Large(value) => **value < BigInt::ZERO,
        }
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        match self.value {
            Value::Small(low, high) => Some(i128::from(high) << 64 | i128::from(low)),
            Value::Large(_) => None,
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match &self.value {
            Value::Large(value) => u128::try_from(&**value).ok(),
            Value::Small(..) if self.width > 128 => u128::try_from(self.to_i128()?).ok(),
            Value::Small(..) => Some(self.to_i128()? as u128 & low_mask(self.width)),
        }
    }

    /// The signed value, if it fits.
    #[doc(alias = "getSExtValue")]
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    /// The unsigned value, if it fits.
    #[doc(alias = "getZExtValue")]
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    /// The bits as little-endian bytes, as few as hold the width. Spare bits are zero.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.width.div_ceil(8) as usize];
        self.store(&mut bytes);
        bytes
    }

    /// Fills `bytes`, which are as few as hold the width.
    pub(crate) fn store(&self, bytes: &mut [u8]) {
        bytes.fill(if self.is_negative() { 0xFF } else { 0 });
        let mut copy =
            |source: &[u8]| bytes.iter_mut().zip(source).for_each(|(to, from)| *to = *from);
        match self.to_i128() {
            Some(small) => copy(&small.to_le_bytes()),
            None => copy(&self.signed().to_signed_bytes_le()),
        }
        if let Some(last) = bytes.last_mut() {
            *last &= 0xFF >> (self.width.wrapping_neg() % 8);
        }
    }

    /// Sign-extends or truncates to `width` bits.
    #[doc(alias = "sextOrTrunc")]
    pub fn resize_signed(&self, width: u32) -> Self {
        match self.to_i128() {
            Some(small) => Self::from_i128(width, small),
            None => Self::from_big(width, self.signed()),
        }
    }

    /// Zero-extends or truncates to `width` bits.
    #[doc(alias = "zextOrTrunc")]
    pub fn resize_unsigned(&self, width: u32) -> Self {
        match self.to_u128() {
            Some(small) => Self::from_u128(width, small),
            None => Self::from_big(width, self.unsigned()),
        }
    }

    /// The unsigned value in decimal.
    pub fn to_unsigned_string(&self) -> String {
        self.unsigned().to_string()
    }

    /// Appends the value in decimal.
    pub(crate) fn write(&self, out: &mut Vec<u8>, unsigned: bool) {
        let unsigned = unsigned && self.is_negative();
        match (self.to_i64(), self.to_u64()) {
            (Some(small), _) if !unsigned => crate::text::write_i64(out, small),
            (_, Some(small)) if unsigned => {
                out.extend_from_slice(itoa::Buffer::new().format(small).as_bytes())
            }
            _ if unsigned => out.extend_from_slice(self.to_unsigned_string().as_bytes()),
            _ => out.extend_from_slice(self.to_string().as_bytes()),
        }
    }

    /// How many bits the digits of the value stand for, which is what printing it costs.
    pub(crate) fn significant_bits(&self, unsigned: bool) -> u64 {
        match &self.value {
            _ if unsigned && self.is_negative() => self.width.into(),
            Value::Small(..) => {
                self.to_i128().map_or(0, |small| 128 - small.unsigned_abs().leading_zeros()).into()
            }
            Value::Large(value) => value.bits(),
        }
    }

    pub(super) fn signed(&self) -> BigInt {
        match &self.value {
            Value::Small(..) => self.to_i128().unwrap_or_default().into(),
            Value::Large(value) => (**value).clone(),
        }
    }

    pub(super) fn unsigned(&self) -> BigInt {
        if self.is_negative() {
            self.signed() + (BigInt::from(1) << self.width)
        } else {
            self.signed()
        }
    }
}

/// A word with its low `width` bits set.
#[inline]
pub(crate) fn low_mask(width: u32) -> u128 {
    u128::MAX.checked_shr(128u32.saturating_sub(width)).unwrap_or(0)
}

/// The first 16 of `bytes` as a little-endian number.
#[inline(always)]
pub(crate) fn load_le(bytes: &[u8]) -> u128 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]).into(),
        _ => bytes.iter().rev().fold(0, |value, &byte| value << 8 | u128::from(byte)),
    }
}

impl fmt::Display for WideInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Small(..) => self.to_i128().unwrap_or_default().fmt(f),
            Value::Large(value) => value.fmt(f),
        }
    }
}

impl fmt::Debug for WideInt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : i{}", self.width)
    }
}
