//! Ops that carry every kind of builtin attribute and type.

use super::{emit, fill, float, name, shape, size};
use crate::rng::Rng;

const KEYS: &[&str] = &[
    "axis",
    "config",
    "dilations",
    "epsilon",
    "indexing_maps",
    "kind",
    "layout",
    "mode",
    "name",
    "padding",
    "rank",
    "sharding",
    "strides",
    "target",
    "tile_sizes",
    "type",
    "value",
    "version",
    "my.tag",
    "my.origin",
];
const SCALARS: &[&str] = &[
    "f32", "f32", "f16", "bf16", "f64", "i1", "i8", "i32", "i64", "ui8", "si32", "index",
    "f8E4M3FN",
];

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    fill(bytes, |text, number| {
        emit!(
            text,
            "%{number} = \"meta.{}\"() {} : () -> ({})",
            name(rng),
            dictionary(rng, 2),
            ty(rng, 2)
        );
    })
}

fn dictionary(rng: &mut Rng, depth: usize) -> String {
    let mut keys = KEYS.to_vec();
    rng.shuffle(&mut keys);
    keys.truncate(1 + rng.below(2 + 2 * depth));
    let entries: Vec<_> =
        keys.iter().map(|key| format!("{key} = {}", attribute(rng, depth))).collect();
    format!("{{{}}}", entries.join(", "))
}

fn attribute(rng: &mut Rng, depth: usize) -> String {
    let count = 1 + rng.below(5);
    let sizes = |rng: &mut Rng| rng.list(count, ", ", |rng| size(rng).to_string());
    match rng.below(if depth == 0 { 14 } else { 17 }) {
        0 | 1 => format!("{} : {}", size(rng), rng.pick(&["i32", "i64", "index", "ui16"])),
        2 => rng.range(-1_000_000..=1_000_000_000_000).to_string(),
        3 => format!("{} : {}", float(rng), rng.pick(&["f32", "f32", "f64", "f16", "bf16"])),
        4 => format!("\"{}/{}\"", name(rng), rng.below(100)),
        5 => (*rng.pick(&["true", "false", "unit"])).to_owned(),
        6 => ty(rng, 1),
        7 => format!("array<{}: {}>", rng.pick(&["i32", "i64"]), sizes(rng)),
        8 => format!("dense<[{}]> : tensor<{count}xi64>", sizes(rng)),
        9 => format!("dense<{}> : tensor<{}f32>", float(rng), shape(rng, 0)),
        10 => format!("@{}::@{}", name(rng), name(rng)),
        11 => format!(
            "affine_map<(d0, d1, d2)[s0] -> ({})>",
            rng.list(count.min(3), ", ", affine_expression)
        ),
        12 => format!("#meta.mode<{}, {}>", name(rng), size(rng)),
        13 => format!("strided<[{}], offset: ?>", sizes(rng)),
        14 | 15 => format!("[{}]", rng.list(count, ", ", |rng| attribute(rng, depth - 1))),
        _ => dictionary(rng, depth - 1),
    }
}

fn affine_expression(rng: &mut Rng) -> String {
    let (dimension, constant) = (rng.below(3), rng.pick(&[2, 4, 8, 32]));
    match rng.below(8) {
        0 => format!("d0 * {constant} + d{}", 1 + rng.below(2)),
        1 => format!("d{dimension} {} {constant}", rng.pick(&["floordiv", "mod", "ceildiv"])),
        2 => format!("d{dimension} + s0"),
        _ => format!("d{dimension}"),
    }
}

fn ty(rng: &mut Rng, depth: usize) -> String {
    let scalar = *rng.pick(SCALARS);
    let mut types = |count| rng.list(count, ", ", |rng| ty(rng, depth.saturating_sub(1)));
    if depth > 1 {
        return match scalar {
            "i1" => format!("tuple<{}>", types(3)),
            "i8" => format!("({}) -> ({})", types(2), types(1)),
            _ => types(1),
        };
    }
    match rng.below(10) {
        0..=3 => format!("tensor<{}{scalar}>", shape(rng, 15)),
        4 => format!("memref<{}{scalar}>", shape(rng, 15)),
        5 => format!("memref<{}x{}x{scalar}, strided<[?, 1], offset: ?>, 3>", size(rng), size(rng)),
        6 => format!("vector<{}x{scalar}>", size(rng)),
        7 => format!("!meta.handle<{scalar}>"),
        _ => scalar.to_owned(),
    }
}
