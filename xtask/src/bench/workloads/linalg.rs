//! Networks in the custom syntax of `linalg` and `tensor`, as a model's importer writes them:
//! convolutions and pools, and then products, biases and softmaxes.

use super::tensors::{Function, Tensor};
use super::{emit, fill, float, size};
use crate::rng::Rng;

const MAPS: &str = "\
#matrix = affine_map<(d0, d1) -> (d0, d1)>
#row = affine_map<(d0, d1) -> (d0)>
#column = affine_map<(d0, d1) -> (d1)>
#image = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#channel = affine_map<(d0, d1, d2, d3) -> (d1)>
";

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    let functions = fill(bytes, |text, number| {
        let side = *rng.pick(&[14, 28, 32, 56, 112, 224]);
        let shape = [*rng.pick(&[1, 1, 4, 8]), size(rng), side, side];
        let (mut f, mut x) = Function::new(rng, &shape);
        emit!(f.body, "  %zero = arith.constant 0.0 : {}", f.element);
        for _ in 0..f.rng.range(0..=3) {
            x = if f.rng.chance(75) { convolution(&mut f, &x) } else { pool(&mut f, &x) };
        }
        let flat = [x.shape[0], x.shape[1..].iter().product()];
        let head = format!("tensor.collapse_shape {x} [[0], [1, 2, 3]] : {} into", x.ty);
        x = f.define(&head, &flat);
        for _ in 0..f.rng.range(1..=4) {
            x = if f.rng.chance(75) { dense(&mut f, &x) } else { softmax(&mut f, &x) };
        }
        f.finish(text, number, &x);
    });
    format!("{MAPS}{functions}")
}

fn empty(f: &mut Function<'_>, shape: &[i64]) -> Tensor {
    f.define("tensor.empty() :", shape)
}

fn zeros(f: &mut Function<'_>, shape: &[i64]) -> Tensor {
    let out = empty(f, shape);
    f.define(&format!("linalg.fill ins(%zero : {}) outs({out} : {}) ->", f.element, out.ty), shape)
}

fn operands(inputs: &[&Tensor], out: &Tensor) -> String {
    let names = Vec::from_iter(inputs.iter().map(|it| it.name.as_str())).join(", ");
    let types = Vec::from_iter(inputs.iter().map(|it| it.ty.as_str())).join(", ");
    format!("ins({names} : {types}) outs({out} : {})", out.ty)
}

/// A `linalg.generic` on `x` and `y`, whose body starts with `op`. `map` is that of `y`.
fn elementwise(f: &mut Function<'_>, op: &str, x: &Tensor, y: &Tensor, map: &str) -> Tensor {
    let (element, out) = (f.element, empty(f, &x.shape));
    let identity = if x.shape.len() == 2 { "#matrix" } else { "#image" };
    let iterators = vec!["\"parallel\""; x.shape.len()].join(", ");
    let mut head = format!(
        "linalg.generic {{indexing_maps = [{identity}, {map}, {identity}], \
         iterator_types = [{iterators}]}} {} {{\n",
        operands(&[x, y], &out)
    );
    emit!(head, "  ^bb0(%in: {element}, %other: {element}, %out: {element}):");
    emit!(head, "    %first = arith.{op} %in, %other : {element}");
    match f.rng.below(4) {
        0 => {
            emit!(head, "    %is_positive = arith.cmpf ugt, %first, %zero : {element}");
            emit!(head, "    %last = arith.select %is_positive, %first, %zero : {element}");
        }
        1 => {
            emit!(head, "    %scale = arith.constant {} : {element}", float(f.rng));
            emit!(head, "    %last = arith.mulf %first, %scale : {element}");
        }
        _ => {
            let function = f.rng.pick(&["exp", "tanh", "erf", "rsqrt"]);
            emit!(head, "    %last = math.{function} %first : {element}");
        }
    }
    f.define(&format!("{head}    linalg.yield %last : {element}\n  }} ->"), &x.shape)
}

fn window(stride: i64) -> String {
    format!("{{dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>}}")
}

fn convolution(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let [batch, channels, side] = [x.shape[0], x.shape[1], x.shape[2]];
    let (features, margin) = (size(f.rng), f.rng.range(1..=2));
    let pad = format!(
        "tensor.pad {x} low[0, 0, {margin}, {margin}] high[0, 0, {margin}, {margin}] {{\n  \
         ^bb0(%n: index, %c: index, %h: index, %w: index):\n    tensor.yield %zero : {}\n  }} : {} to",
        f.element, x.ty
    );
    let padded = f.define(&pad, &[batch, channels, side + 2 * margin, side + 2 * margin]);
    let filter = f.parameter(&[features, channels, 2 * margin + 1, 2 * margin + 1]);
    let out = zeros(f, &[batch, features, side, side]);
    let operands = operands(&[&padded, &filter], &out);
    let y = f.define(&format!("linalg.conv_2d_nchw_fchw {} {operands} ->", window(1)), &out.shape);
    let bias = f.parameter(&[features]);
    elementwise(f, "addf", &y, &bias, "#channel")
}

fn pool(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let (kind, half) = (*f.rng.pick(&["max", "sum"]), x.shape[2] / 2);
    let (extent, out) = (empty(f, &[2, 2]), zeros(f, &[x.shape[0], x.shape[1], half, half]));
    let operands = operands(&[x, &extent], &out);
    f.define(&format!("linalg.pooling_nchw_{kind} {} {operands} ->", window(2)), &out.shape)
}

fn dense(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let (inputs, outputs) = (x.shape[1], size(f.rng));
    let (stored, turned) = (f.parameter(&[outputs, inputs]), empty(f, &[inputs, outputs]));
    let transpose =
        format!("linalg.transpose {} permutation = [1, 0]", operands(&[&stored], &turned));
    let weights = f.define_untyped(&transpose, &turned.shape);
    let out = zeros(f, &[x.shape[0], outputs]);
    let y = f.define(&format!("linalg.matmul {} ->", operands(&[x, &weights], &out)), &out.shape);
    let bias = f.parameter(&[outputs]);
    elementwise(f, "addf", &y, &bias, "#column")
}

fn softmax(f: &mut Function<'_>, x: &Tensor) -> Tensor {
    let mut x = x.clone();
    for (combine, apply) in [("maximumf", "subf"), ("addf", "divf")] {
        let out = zeros(f, &x.shape[..1]);
        let operands = operands(&[&x], &out);
        let reduce = format!("linalg.reduce {{ arith.{combine} }} {operands} dimensions = [1]");
        let rows = f.define_untyped(&reduce, &out.shape);
        x = elementwise(f, apply, &x, &rows, "#row");
    }
    x
}
