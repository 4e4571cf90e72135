//! A function on tensors in the making, for the workloads that are networks.

use std::fmt;

use super::{emit, name};
use crate::rng::Rng;

/// A value. It displays as its name.
#[derive(Clone)]
pub struct Tensor {
    pub name: String,
    pub shape: Vec<i64>,
    pub ty: String,
}

impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

pub fn tensor_type(shape: &[i64], element: &str) -> String {
    let sizes = String::from_iter(shape.iter().map(|size| format!("{size}x")));
    format!("tensor<{sizes}{element}>")
}

pub struct Function<'a> {
    pub rng: &'a mut Rng,
    pub element: &'static str,
    pub body: String,
    parameters: Vec<String>,
    next_value: usize,
}

impl<'a> Function<'a> {
    /// The function, and its input of this shape.
    pub fn new(rng: &'a mut Rng, shape: &[i64]) -> (Self, Tensor) {
        let element = *rng.pick(&["f32", "f32", "f32", "bf16", "f16"]);
        let mut function =
            Self { rng, element, body: String::new(), parameters: Vec::new(), next_value: 0 };
        let input = function.parameter(shape);
        (function, input)
    }

    fn tensor(&self, name: String, shape: &[i64]) -> Tensor {
        Tensor { name, shape: shape.to_vec(), ty: tensor_type(shape, self.element) }
    }

    pub fn parameter(&mut self, shape: &[i64]) -> Tensor {
        let tensor = self.tensor(format!("%arg{}", self.parameters.len()), shape);
        self.parameters.push(format!("{tensor}: {}", tensor.ty));
        tensor
    }

    /// Adds an op whose text is `head` and then the type of its result.
    pub fn define(&mut self, head: &str, shape: &[i64]) -> Tensor {
        self.define_untyped(&format!("{head} {}", tensor_type(shape, self.element)), shape)
    }

    pub fn define_untyped(&mut self, op: &str, shape: &[i64]) -> Tensor {
        let tensor = self.tensor(format!("%{}", self.next_value), shape);
        self.next_value += 1;
        emit!(self.body, "  {tensor} = {op}");
        tensor
    }

    pub fn finish(self, text: &mut String, number: usize, result: &Tensor) {
        let (name, parameters, ty) = (name(self.rng), self.parameters.join(", "), &result.ty);
        emit!(text, "func.func @{name}_{number}({parameters}) -> {ty} {{");
        emit!(text, "{}  return {result} : {ty}\n}}", self.body);
    }
}
