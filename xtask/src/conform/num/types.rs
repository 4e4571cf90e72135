//! Random builtin types, and types of unknown dialects.

use super::attrs::{self, affine_map, opaque, strided};
use super::numbers::Number;
use crate::rng::Rng;

/// The reference prints tensor encodings that start with these, but reads them only through an alias.
pub const UNREAD_ENCODINGS: [&str; 3] = ["array", "strided", "distinct"];

pub fn any(rng: &mut Rng, depth: usize) -> String {
    let inner = depth.saturating_sub(1);
    match rng.below(if depth == 0 { 5 } else { 12 }) {
        0 | 1 => Number::any(rng).name(),
        2 => "none".into(),
        3 => complex(rng),
        4 => opaque(rng, '!'),
        5 => format!("tuple<{}>", several(rng, inner)),
        6 if rng.chance(30) => format!("({}) -> {}", several(rng, inner), tensor(rng, inner)),
        6 => format!("({}) -> ({})", several(rng, inner), several(rng, inner)),
        7 => vector(rng),
        8 | 9 => tensor(rng, inner),
        _ => memref(rng, inner),
    }
}

fn several(rng: &mut Rng, depth: usize) -> String {
    let count = rng.below(4);
    rng.list(count, ", ", |rng| any(rng, depth))
}

fn complex(rng: &mut Rng) -> String {
    format!("complex<{}>", Number::part(rng).name())
}

fn vector(rng: &mut Rng) -> String {
    let rank = rng.below(4);
    let sizes = rng.list(rank, "", |rng| {
        let size = 1 + rng.below(64);
        if rng.chance(20) { format!("[{size}]x") } else { format!("{size}x") }
    });
    format!("vector<{sizes}{}>", Number::any(rng).name())
}

fn sizes(rng: &mut Rng, rank: usize) -> String {
    rng.list(rank, "", |rng| match rng.below(10) {
        0 | 1 => "?x".into(),
        2 => format!("{} x ", rng.bits() >> (1 + rng.below(63))),
        _ => format!("{}x", rng.below(12)),
    })
}

fn element(rng: &mut Rng) -> String {
    match rng.below(10) {
        0 => complex(rng),
        1 => vector(rng),
        _ => Number::any(rng).name(),
    }
}

fn tensor(rng: &mut Rng, depth: usize) -> String {
    let element = if rng.chance(10) { opaque(rng, '!') } else { element(rng) };
    let rank = rng.below(5);
    match rng.below(10) {
        0 => format!("tensor<*x{element}>"),
        1 | 2 => match attrs::any(rng, depth) {
            unread if UNREAD_ENCODINGS.iter().any(|word| unread.starts_with(word)) => {
                tensor(rng, depth)
            }
            encoding => format!("tensor<{}{element}, {encoding}>", sizes(rng, rank)),
        },
        _ => format!("tensor<{}{element}>", sizes(rng, rank)),
    }
}

fn memref(rng: &mut Rng, depth: usize) -> String {
    let element = if depth > 0 && rng.chance(10) { memref(rng, depth - 1) } else { element(rng) };
    let space = match rng.below(12) {
        0 | 1 => format!(", {}", rng.below(4)),
        2 => format!(", {} : i32", rng.below(4)),
        3 => format!(", {}", attrs::string(rng)),
        4 => format!(", {}", attrs::dictionary(rng, depth)),
        _ => String::new(),
    };
    let rank = rng.below(4);
    let layout = match rng.below(10) {
        0 => return format!("memref<*x{element}{space}>"),
        1..=3 => format!(", {}", strided(rng, rank)),
        4 | 5 => format!(", {}", affine_map(rng, rank)),
        _ => String::new(),
    };
    format!("memref<{}{element}{layout}{space}>", sizes(rng, rank))
}
