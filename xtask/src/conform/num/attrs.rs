//! Random builtin attributes, and attributes of unknown dialects.

use super::numbers::{FLOATS, Number, float};
use super::{elements, types};
use crate::rng::Rng;

pub fn any(rng: &mut Rng, depth: usize) -> String {
    let (inner, count) = (depth.saturating_sub(1), rng.below(4));
    match rng.below(if depth == 0 { 18 } else { 26 }) {
        0 => (*rng.pick(&["unit", "true", "false"])).into(),
        1..=5 => {
            let number = Number::any(rng);
            format!("{} : {}", number.literal(rng), number.name())
        }
        6 if rng.chance(50) => (rng.bits() as i64 >> rng.below(64)).to_string(),
        6 => Some(float(rng, FLOATS[15])).filter(|text| text.contains('.')).unwrap_or("1.".into()),
        7 if rng.chance(30) => format!("{} : {}", string(rng), types::any(rng, inner)),
        7 => string(rng),
        8 => rng.list(1 + count, "::", |rng| format!("@{}", key(rng))),
        9 => affine_map(rng, count),
        10 => integer_set(rng, count),
        11 => strided(rng, count),
        12 if rng.chance(30) => format!("{} : {}", opaque(rng, '#'), types::any(rng, inner)),
        12 => opaque(rng, '#'),
        13..=17 => elements::any(rng),
        18 | 19 => format!("[{}]", rng.list(count, ", ", |rng| any(rng, inner))),
        20 | 21 => dictionary(rng, inner),
        22 => types::any(rng, inner),
        23 => distinct(rng, inner),
        _ => format!("loc({})", location(rng, depth)),
    }
}

pub fn string(rng: &mut Rng) -> String {
    const PIECES: &[&str] = &[
        "a", "Z", "name", "0", "_", " ", ".", "$", "-", "<", ">", "/", "é", "\\n", "\\t", "\\\\",
        "\\\"",
    ];
    let count = rng.below(6);
    let piece = |rng: &mut Rng| {
        if rng.chance(15) {
            format!("\\{:02x}", rng.below(256))
        } else {
            (*rng.pick(PIECES)).into()
        }
    };
    format!("\"{}\"", rng.list(count, "", piece))
}

/// A name that is not empty, bare or in quotes.
fn key(rng: &mut Rng) -> String {
    if rng.chance(30) {
        return string(rng).replacen('"', rng.pick::<&str>(&["\"k", "\"9"]), 1);
    }
    (*rng.pick(&["a", "B", "_x", "a.b", "v$1", "i32", "true", "loc", "dense", "f"])).into()
}

pub fn dictionary(rng: &mut Rng, depth: usize) -> String {
    let count = rng.below(5);
    let entry = |index| {
        // The index keeps names apart.
        let key = key(rng);
        let key = key
            .strip_suffix('"')
            .map_or(format!("{key}{index}"), |open| format!("{open}{index}\""));
        if rng.chance(15) { key } else { format!("{key} = {}", any(rng, depth)) }
    };
    format!("{{{}}}", (0..count).map(entry).collect::<Vec<_>>().join(", "))
}

/// A number always stands for one attribute, and a small one is likely to be used twice.
fn distinct(rng: &mut Rng, depth: usize) -> String {
    match rng.below(4) {
        0 => "distinct[0]<>".into(),
        1 => "distinct[7]<\"shared\">".into(),
        _ => format!("distinct[{}]<{}>", 8 + (rng.bits() >> 8), any(rng, depth)),
    }
}

fn location(rng: &mut Rng, depth: usize) -> String {
    let inner = depth.saturating_sub(1);
    let [line, column, end_line, end_column] = [3, 80, 3, 80].map(|bound| rng.below(bound));
    match rng.below(if depth == 0 { 6 } else { 10 }) {
        0 => "unknown".into(),
        1 => string(rng),
        2 => format!("{}:{line}:{column}", string(rng)),
        3 => format!("{}:{line}", string(rng)),
        4 => format!("{}:{line}:{column} to :{end_column}", string(rng)),
        5 => format!("{}:{line}:{column} to {end_line}:{end_column}", string(rng)),
        6 => format!("{}({})", string(rng), location(rng, inner)),
        7 => format!("callsite({} at {})", location(rng, inner), location(rng, inner)),
        kind => {
            let metadata = if kind == 8 { format!("<{}>", any(rng, inner)) } else { String::new() };
            let count = rng.below(4);
            format!("fused{metadata}[{}]", rng.list(count, ", ", |rng| location(rng, inner)))
        }
    }
}

/// An attribute or type of an unknown dialect, in its short or long spelling.
pub fn opaque(rng: &mut Rng, sigil: char) -> String {
    const BODIES: &[&str] =
        &["", "1", "a, b", "(i32) -> f32", "[{x = <y>}]", "\"a>b\"", "  spaced  ", "4x?xf32"];
    let body = *rng.pick(BODIES);
    match rng.below(5) {
        0 => format!("{sigil}demo.plain"),
        1 => format!("{sigil}demo<{body}>"),
        2 => format!("{sigil}demo<kind<{body}>>"),
        _ => format!("{sigil}demo.some.kind<{body}>"),
    }
}

pub fn strided(rng: &mut Rng, rank: usize) -> String {
    let number =
        |rng: &mut Rng| if rng.chance(25) { "?".into() } else { rng.range(-4..=40).to_string() };
    let offset = if rng.chance(50) { format!(", offset: {}", number(rng)) } else { String::new() };
    format!("strided<[{}]{offset}>", rng.list(rank, ", ", number))
}

fn expression(rng: &mut Rng, names: &[String], depth: usize) -> String {
    let (inner, constant) = (depth.saturating_sub(1), rng.range(1..=8));
    match rng.below(if depth == 0 { 3 } else { 8 }) {
        1 | 2 if !names.is_empty() => rng.pick(names).clone(),
        0..=2 => rng.range(-9..=9).to_string(),
        3 | 4 => format!(
            "{} {} {}",
            expression(rng, names, inner),
            rng.pick(&["+", "-"]),
            expression(rng, names, inner)
        ),
        5 => format!("-({})", expression(rng, names, inner)),
        _ => format!(
            "({}) {} {constant}",
            expression(rng, names, inner),
            rng.pick(&["*", "floordiv", "ceildiv", "mod"])
        ),
    }
}

/// The `(i0, i1)[n0]` of a map or set, and the names in it.
fn inputs(rng: &mut Rng, dims: usize) -> (String, Vec<String>) {
    let names =
        |letter, count| (0..count).map(|index| format!("{letter}{index}")).collect::<Vec<_>>();
    let (dims, symbols) = (names('i', dims), names('n', rng.below(3)));
    let brackets =
        if symbols.is_empty() { String::new() } else { format!("[{}]", symbols.join(", ")) };
    (format!("({}){brackets}", dims.join(", ")), [dims, symbols].concat())
}

pub fn affine_map(rng: &mut Rng, dims: usize) -> String {
    let ((inputs, names), count) = (inputs(rng, dims), rng.below(4));
    let results = if rng.chance(20) {
        names[..dims].join(", ")
    } else {
        rng.list(count, ", ", |rng| expression(rng, &names, 3))
    };
    format!("affine_map<{inputs} -> ({results})>")
}

fn integer_set(rng: &mut Rng, dims: usize) -> String {
    let ((inputs, names), count) = (inputs(rng, dims), rng.below(4));
    let constraint = |rng: &mut Rng| {
        format!(
            "{} {} {}",
            expression(rng, &names, 2),
            rng.pick(&[">=", "==", "<="]),
            expression(rng, &names, 0)
        )
    };
    format!("affine_set<{inputs} : ({})>", rng.list(count, ", ", constraint))
}
