//! Networks in StableHLO's custom syntax, as JAX writes them: convolutions, and then attention,
//! dense layers and norms.

use super::tensors::{Function, Tensor, tensor_type};
use super::{fill, float, size};
use crate::rng::Rng;

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    fill(bytes, |text, number| {
        let side = *rng.pick(&[4, 7, 8, 14, 16, 32]);
        let shape = [*rng.pick(&[1, 2, 4, 8]), side, side, size(rng)];
        let (mut f, mut x) = Function::new(rng, &shape);
        for _ in 0..f.rng.range(0..=2) {
            x = convolution(&mut f, &x);
        }
        x = unary(&mut f, "reshape", &x, "", &[x.shape[0], side * side, x.shape[3]]);
        for _ in 0..f.rng.range(1..=6) {
            let layer = f.rng.pick(&[dense, dense, attention, norm, rotation]);
            x = layer(&mut f, &x);
        }
        f.finish(text, number, &x);
    })
}

fn unary(f: &mut Function<'_>, op: &str, x: &Tensor, rest: &str, shape: &[i64]) -> Tensor {
    f.define(&format!("stablehlo.{op} {x}{rest} : ({}) ->", x.ty), shape)
}

fn map(f: &mut Function<'_>, op: &str, x: &Tensor) -> Tensor {
    f.define(&format!("stablehlo.{op} {x} :"), &x.shape)
}

fn zip(f: &mut Function<'_>, op: &str, x: &Tensor, y: &Tensor) -> Tensor {
    f.define(&format!("stablehlo.{op} {x}, {y} :"), &x.shape)
}

fn broadcast(f: &mut Function<'_>, x: &Tensor, dims: &[usize], shape: &[i64]) -> Tensor {
    unary(f, "broadcast_in_dim", x, &format!(", dims = {dims:?}"), shape)
}

fn scalar(f: &mut Function<'_>, literal: &str) -> Tensor {
    f.define(&format!("stablehlo.constant dense<{literal}> :"), &[])
}

fn splat(f: &mut Function<'_>, shape: &[i64]) -> Tensor {
    let literal = float(f.rng);
    let scalar = scalar(f, &literal);
    broadcast(f, &scalar, &[], shape)
}

/// Reduces the last dimension, and spreads the result over it again.
fn along_rows(f: &mut Function<'_>, op: &str, x: &Tensor) -> Tensor {
    let (last, start) = (x.shape.len() - 1, scalar(f, "0.0"));
    let head = format!(
        "stablehlo.reduce({x} init: {start}) applies stablehlo.{op} across dimensions = [{last}] \
         : ({}, {}) ->",
        x.ty, start.ty
    );
    let rows = f.define(&head, &x.shape[..last]);
    broadcast(f, &rows, &Vec::from_iter(0..last), &x.shape)
}

fn dot(f: &mut Function<'_>, x: &Tensor, y: &Tensor, dims: &str, shape: &[i64]) -> Tensor {
    let head = format!(
        "stablehlo.dot_general {x}, {y}, {dims}, precision = [DEFAULT, DEFAULT] : ({}, {}) ->",
        x.ty, y.ty
    );
    f.define(&head, shape)
}

fn project(f: &mut Function<'_>, x: &Tensor, features: i64) -> Tensor {
    let weights = f.parameter(&[x.shape[2], features]);
    dot(f, x, &weights, "contracting_dims = [2] x [0]", &[x.shape[0], x.shape[1], features])
}

fn with_bias(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let last = x.shape.len() - 1;
    let bias = f.parameter(&x.shape[last..]);
    let bias = broadcast(f, &bias, &[last], &x.shape);
    zip(f, "add", x, &bias)
}

fn activation(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    if f.rng.chance(50) {
        let function = *f.rng.pick(&["tanh", "logistic"]);
        let gate = map(f, function, x);
        return zip(f, "multiply", x, &gate);
    }
    let (bound, mask) = (splat(f, &x.shape), tensor_type(&x.shape, "i1"));
    let compare = format!("stablehlo.compare GT, {x}, {bound}, FLOAT : ({0}, {0}) -> {mask}", x.ty);
    let test = f.define_untyped(&compare, &x.shape);
    f.define(&format!("stablehlo.select {test}, {x}, {bound} : {mask},"), &x.shape)
}

fn convolution(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let (features, margin) = (size(f.rng), f.rng.range(0..=2));
    let filter = f.parameter(&[2 * margin + 1, 2 * margin + 1, x.shape[3], features]);
    let head = format!(
        "stablehlo.convolution({x}, {filter}) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], \
         window = {{stride = [1, 1], pad = [[{margin}, {margin}], [{margin}, {margin}]]}} \
         {{batch_group_count = 1 : i64, feature_group_count = 1 : i64}} : ({}, {}) ->",
        x.ty, filter.ty
    );
    let y = f.define(&head, &[x.shape[0], x.shape[1], x.shape[2], features]);
    let y = with_bias(f, &y);
    activation(f, &y)
}

fn dense(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let features = size(f.rng);
    let y = project(f, x, features);
    let y = with_bias(f, &y);
    activation(f, &y)
}

fn attention(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let [batch, length] = [x.shape[0], x.shape[1]];
    let (heads, depth) = (*f.rng.pick(&[2, 4, 8, 12]), *f.rng.pick(&[16, 32, 64]));
    let by_head = [batch, heads, length, depth];
    let [query, key, value] = [(); 3].map(|()| {
        let y = project(f, x, heads * depth);
        let y = unary(f, "reshape", &y, "", &[batch, length, heads, depth]);
        unary(f, "transpose", &y, ", dims = [0, 2, 1, 3]", &by_head)
    });
    let dims =
        |right| format!("batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [{right}]");
    let scores = dot(f, &query, &key, &dims(3), &[batch, heads, length, length]);
    let largest = along_rows(f, "maximum", &scores);
    let shifted = zip(f, "subtract", &scores, &largest);
    let powers = map(f, "exponential", &shifted);
    let sums = along_rows(f, "add", &powers);
    let shares = zip(f, "divide", &powers, &sums);
    let y = dot(f, &shares, &value, &dims(2), &by_head);
    let y = unary(f, "transpose", &y, ", dims = [0, 2, 1, 3]", &[batch, length, heads, depth]);
    let y = unary(f, "reshape", &y, "", &[batch, length, heads * depth]);
    let y = project(f, &y, x.shape[2]);
    zip(f, "add", x, &y)
}

fn norm(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let squares = zip(f, "multiply", x, x);
    let (sums, epsilon) = (along_rows(f, "add", &squares), splat(f, &x.shape));
    let sums = zip(f, "add", &sums, &epsilon);
    let scale = map(f, "rsqrt", &sums);
    zip(f, "multiply", x, &scale)
}

/// Swaps the two ends of the sequence.
fn rotation(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let [batch, length, features] = [x.shape[0], x.shape[1], x.shape[2]];
    let cut = f.rng.range(1..=length - 1);
    let [front, back] = [(0, cut), (cut, length)].map(|(start, end)| {
        let ranges = format!(" [0:{batch}, {start}:{end}, 0:{features}]");
        unary(f, "slice", x, &ranges, &[batch, end - start, features])
    });
    let head =
        format!("stablehlo.concatenate {back}, {front}, dim = 1 : ({}, {}) ->", back.ty, front.ty);
    f.define(&head, &x.shape)
}
