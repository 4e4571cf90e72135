//! Random number types, and literals of them.

use crate::rng::Rng;

#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub width: u32,
    /// About the power of ten of the largest value.
    reach: i64,
}

const fn format(name: &'static str, width: u32, reach: i64) -> Format {
    Format { name, width, reach }
}

/// Written out, so that the generator does not depend on the table that it checks.
pub const FLOATS: [Format; 18] = [
    format("f4E2M1FN", 4, 1),
    format("f6E2M3FN", 6, 1),
    format("f6E3M2FN", 6, 2),
    format("f8E5M2", 8, 5),
    format("f8E4M3", 8, 3),
    format("f8E4M3FN", 8, 3),
    format("f8E5M2FNUZ", 8, 5),
    format("f8E4M3FNUZ", 8, 3),
    format("f8E4M3B11FNUZ", 8, 3),
    format("f8E3M4", 8, 2),
    format("f8E8M0FNU", 8, 39),
    format("bf16", 16, 39),
    format("f16", 16, 6),
    format("tf32", 19, 39),
    format("f32", 32, 42),
    format("f64", 64, 320),
    format("f80", 80, 300),
    format("f128", 128, 300),
];

#[derive(Clone, Copy)]
pub enum Number {
    Integer { prefix: &'static str, width: u32 },
    Index,
    Float(Format),
}

impl Number {
    pub fn any(rng: &mut Rng) -> Self {
        match rng.below(10) {
            0 => Self::Index,
            1..=4 => Self::Float(*rng.pick(&FLOATS)),
            _ => {
                let usual = *rng.pick(&[1, 1, 4, 8, 8, 16, 32, 32, 64, 64, 128]);
                let width = if rng.chance(70) { usual } else { rng.below(300) as u32 };
                Self::Integer { prefix: rng.pick::<&str>(&["i", "i", "si", "ui"]), width }
            }
        }
    }

    /// A number that passes `keep`.
    pub fn such_that(rng: &mut Rng, keep: impl Fn(Self) -> bool) -> Self {
        loop {
            let number = Self::any(rng);
            if keep(number) {
                return number;
            }
        }
    }

    /// A number that a complex type can be made of.
    pub fn part(rng: &mut Rng) -> Self {
        Self::such_that(rng, |number| !matches!(number, Self::Index) && number.width() > 1)
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Integer { width, .. } | Self::Float(Format { width, .. }) => width,
            Self::Index => 64,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Integer { prefix, width } => format!("{prefix}{width}"),
            Self::Index => "index".into(),
            Self::Float(format) => format.name.into(),
        }
    }

    pub fn literal(self, rng: &mut Rng) -> String {
        match self {
            Self::Integer { prefix, width } => integer(rng, prefix, width),
            Self::Index => integer(rng, "si", 64),
            Self::Float(format) => float(rng, format),
        }
    }
}

/// Hex digits for `bits` random bits.
fn hex(rng: &mut Rng, bits: u32) -> String {
    let top = rng.below(1 << (bits % 4));
    format!("{top:X}{}", rng.list(bits as usize / 4, "", |rng| format!("{:x}", rng.below(16))))
}

fn integer(rng: &mut Rng, prefix: &str, width: u32) -> String {
    let negative = prefix != "ui" && width > 0 && rng.chance(40);
    let room = width.saturating_sub(u32::from(negative || prefix == "si"));
    let bits = if rng.chance(30) { room } else { rng.below(room as usize + 1) as u32 };
    let digits = hex(rng, bits);
    let sign = if negative { "-" } else { "" };
    match u128::from_str_radix(&digits, 16) {
        _ if rng.chance(10) && room < 128 => {
            format!("{sign}{}", (1u128 << room) - u128::from(!negative))
        }
        Ok(0) => "0".into(),
        Ok(value) if rng.chance(85) => format!("{sign}{value}"),
        Err(_) if rng.chance(50) => {
            format!("{sign}1{}", decimal_digits(rng, bits as usize * 3 / 10 - 1))
        }
        _ => format!("{sign}0x{digits}"),
    }
}

fn decimal_digits(rng: &mut Rng, count: usize) -> String {
    rng.list(count, "", |rng| rng.below(10).to_string())
}

pub fn float(rng: &mut Rng, format: Format) -> String {
    let sign = if format.name != "f8E8M0FNU" && rng.chance(40) { "-" } else { "" };
    match rng.below(10) {
        0 | 1 => format!("{sign}{:?}", rng.below(100_000) as f64 / f64::from(1 << rng.below(12))),
        _ if format.width > 64 => widened(rng, format.width),
        2..=4 => format!("0x{}", hex(rng, format.width)),
        5 => format!("{sign}{}.", rng.bits() >> rng.below(64)),
        _ => {
            let (count, exponent) = (rng.below(20), rng.range(-format.reach - 4..=format.reach));
            let mark =
                if exponent < 0 { *rng.pick(&["e", "E"]) } else { *rng.pick(&["e", "E+", "e+0"]) };
            format!("{sign}{}.{}{mark}{exponent}", rng.below(10), decimal_digits(rng, count))
        }
    }
}

/// The bits of an `f80` or `f128` that an `f64` can hold: the reference misreads all others.
fn widened(rng: &mut Rng, width: u32) -> String {
    let fraction = u128::from(rng.bits() >> 12 & (u64::MAX << rng.below(53)));
    let exponent =
        if rng.chance(5) { 0x7FFF } else { 0x3FFF + rng.range(-1022..=1023) / *rng.pick(&[1, 20]) };
    let head = u128::from(rng.chance(50)) << 15 | exponent as u128;
    let bits = if width == 80 {
        head << 64 | 1 << 63 | fraction << 11
    } else {
        head << 112 | fraction << 60
    };
    format!("0x{bits:X}")
}
