//! The weights of a model, as large dense constants.

use std::fmt::Write;

use super::{emit, fill, name};
use crate::rng::Rng;

/// A weight from a bell curve whose width is `scale`.
fn weight(rng: &mut Rng, scale: f64) -> f32 {
    ((rng.unit() + rng.unit() + rng.unit() - 1.5) * scale) as f32
}

/// One function for each matrix, whose literal `write` appends at about `bytes_each` an element.
fn model(
    rng: &mut Rng,
    bytes: usize,
    bytes_each: usize,
    write: fn(&mut String, usize, usize, &mut dyn FnMut() -> f32),
) -> String {
    fill(bytes, |text, number| {
        let columns = *rng.pick(&[9, 27, 64, 128, 256, 384, 768]);
        let rows = (*rng.pick(&[1, 16, 64, 96, 128, 256, 512]))
            .min((bytes - text.len()) / bytes_each / columns + 1);
        let ty = format!("tensor<{rows}x{columns}xf32>");
        emit!(text, "func.func @{}_weights_{number}() -> {ty} {{", name(rng));
        text.push_str("  %0 = arith.constant dense<");
        let scale = *rng.pick(&[0.002, 0.05, 0.3, 4.0]);
        write(text, rows, columns, &mut || weight(rng, scale));
        emit!(text, "> : {ty}\n  return %0 : {ty}\n}}");
    })
}

pub fn decimal(rng: &mut Rng, bytes: usize) -> String {
    model(rng, bytes, 15, |text, rows, columns, weight| {
        for row in 0..rows {
            for column in 0..columns {
                let opening = if column > 0 {
                    ", "
                } else if row > 0 {
                    "], ["
                } else {
                    "[["
                };
                let _ = match weight() {
                    small if small.abs() < 0.01 => write!(text, "{opening}{small:.8e}"),
                    large => write!(text, "{opening}{large:.9}"),
                };
            }
        }
        text.push_str("]]");
    })
}

pub fn hex(rng: &mut Rng, bytes: usize) -> String {
    model(rng, bytes, 8, |text, rows, columns, weight| {
        text.push_str("\"0x");
        for _ in 0..rows * columns {
            let _ = write!(text, "{:08X}", weight().to_bits().swap_bytes());
        }
        text.push('"');
    })
}
