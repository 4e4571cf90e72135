//! Functions in generic form: a tensor dialect that neither side knows, among `func`, `arith`, `scf`
//! and `cf`.

use super::{emit, fill, float, name, shape, size};
use crate::rng::Rng;

const ELEMENTWISE: &[&str] = &["add", "multiply", "subtract", "maximum", "divide"];

/// A function that later ones may call.
struct Callee {
    name: String,
    tensor: String,
}

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    let mut callees: Vec<Callee> = Vec::new();
    // A model reuses its shapes, and a larger one has more of them.
    let tensor = |rng: &mut Rng| {
        format!("tensor<{}{}>", shape(rng, 8), rng.pick(&["f32", "f32", "f16", "bf16", "i8"]))
    };
    let tensors: Vec<_> = (0..8 + bytes / 10_000).map(|_| tensor(rng)).collect();
    let functions = fill(bytes, |text, number| {
        let callee =
            Callee { name: format!("{}_{number}", name(rng)), tensor: rng.pick(&tensors).clone() };
        let mut body = Body::new(rng, text, &callee.tensor);
        body.function(&callee, &tensors, &callees);
        callees.push(callee);
    });
    format!("\"builtin.module\"() ({{\n{functions}}}) : () -> ()\n")
}

struct Body<'a> {
    rng: &'a mut Rng,
    text: &'a mut String,
    next_value: usize,
    /// The values in scope of each kind.
    tensors: Vec<(String, String)>,
    floats: Vec<String>,
    indices: Vec<String>,
}

impl<'a> Body<'a> {
    fn new(rng: &'a mut Rng, text: &'a mut String, tensor: &str) -> Self {
        let tensors = vec![("%arg0".to_owned(), tensor.to_owned())];
        Self {
            rng,
            text,
            next_value: 0,
            tensors,
            floats: vec!["%arg1".into()],
            indices: vec!["%arg2".into()],
        }
    }

    fn fresh(&mut self) -> String {
        self.next_value += 1;
        format!("%{}", self.next_value - 1)
    }

    fn define(&mut self, op: String) -> String {
        let value = self.fresh();
        emit!(self.text, "    {value} = {op}");
        value
    }

    fn function(&mut self, this: &Callee, types: &[String], callees: &[Callee]) {
        let Callee { name, tensor } = this;
        let visibility = if self.rng.chance(60) { ", sym_visibility = \"private\"" } else { "" };
        emit!(
            self.text,
            "  \"func.func\"() <{{function_type = ({tensor}, f32, index) -> f32, sym_name = \"{name}\"{visibility}}}> ({{"
        );
        emit!(self.text, "  ^bb0(%arg0: {tensor}, %arg1: f32, %arg2: index):");
        for _ in 0..self.rng.range(8..=70) {
            match self.rng.below(40) {
                0..=19 => self.tensor_op(types),
                20..=27 => self.float_op(),
                28..=35 => self.index_op(),
                36 | 37 => self.counted_loop(),
                _ if callees.is_empty() => {}
                _ => self.call(callees),
            }
        }
        let result = self.rng.pick(&self.floats).clone();
        if self.rng.chance(30) {
            self.branch(&result);
        }
        emit!(self.text, "    \"func.return\"({result}) : (f32) -> ()\n  }}) : () -> ()");
    }

    fn tensor_op(&mut self, types: &[String]) {
        let recent = &self.tensors[self.tensors.len().saturating_sub(4)..];
        let ((a, a_type), (b, b_type)) =
            (self.rng.pick(recent).clone(), self.rng.pick(&self.tensors).clone());
        let kind = self.rng.below(8);
        let result = if kind < 4 { a_type.clone() } else { self.rng.pick(types).clone() };
        let (x, y) = (self.rng.range(1..=3), self.rng.range(0..=2));
        let op = match kind {
            0..=2 => {
                format!("\"nn.{}\"({a}, {b}) : ({a_type}, {b_type})", self.rng.pick(ELEMENTWISE))
            }
            3 => format!(
                "\"nn.normalize\"({a}) {{axis = {y} : i64, epsilon = {} : f32}} : ({a_type})",
                float(self.rng)
            ),
            4 => format!("\"nn.reshape\"({a}) : ({a_type})"),
            5 => format!(
                "\"nn.convolve\"({a}, {b}) <{{groups = {} : i64, padding = array<i64: {y}, {y}>, strides = array<i64: {x}, {x}>}}> : ({a_type}, {b_type})",
                size(self.rng)
            ),
            6 => format!(
                "\"nn.dot\"({a}, {b}) {{precision = #nn.precision<high>, tile = [{x}, {y}]}} : ({a_type}, {b_type})"
            ),
            _ => format!(
                "\"nn.parameter\"() {{name = \"{}.{}\"}} : ()",
                name(self.rng),
                self.rng.below(400)
            ),
        };
        let value = self.define(format!("{op} -> {result}"));
        self.tensors.push((value, result));
    }

    fn float_op(&mut self) {
        let op = if self.rng.chance(25) {
            format!("\"arith.constant\"() <{{value = {} : f32}}> : () -> f32", float(self.rng))
        } else {
            let (a, b) = (self.rng.pick(&self.floats), self.rng.pick(&self.floats));
            let (op, flags) = (
                self.rng.pick(&["addf", "mulf", "subf", "divf"]),
                self.rng.pick(&["none", "none", "fast"]),
            );
            format!(
                "\"arith.{op}\"({a}, {b}) <{{fastmath = #arith.fastmath<{flags}>}}> : (f32, f32) -> f32"
            )
        };
        let value = self.define(op);
        self.floats.push(value);
    }

    fn index_op(&mut self) {
        let op = if self.rng.chance(40) {
            format!("\"arith.constant\"() <{{value = {} : index}}> : () -> index", size(self.rng))
        } else {
            let (a, b) = (self.rng.pick(&self.indices), self.rng.pick(&self.indices));
            let op = self.rng.pick(&["addi", "muli", "subi"]);
            format!(
                "\"arith.{op}\"({a}, {b}) <{{overflowFlags = #arith.overflow<none>}}> : (index, index) -> index"
            )
        };
        let value = self.define(op);
        self.indices.push(value);
    }

    fn counted_loop(&mut self) {
        let bounds = self.rng.list(3, ", ", |rng| rng.pick(&self.indices).clone());
        let (result, counter, carried) = (self.fresh(), self.fresh(), self.fresh());
        emit!(
            self.text,
            "    {result} = \"scf.for\"({bounds}, {}) ({{",
            self.rng.pick(&self.floats)
        );
        emit!(self.text, "    ^bb0({counter}: index, {carried}: f32):");
        let outer = self.floats.len();
        self.floats.push(carried);
        (0..self.rng.range(1..=6)).for_each(|_| self.float_op());
        emit!(
            self.text,
            "      \"scf.yield\"({}) : (f32) -> ()",
            self.floats[self.floats.len() - 1]
        );
        emit!(self.text, "    }}) : (index, index, index, f32) -> f32");
        self.floats.truncate(outer);
        self.floats.push(result);
    }

    fn call(&mut self, callees: &[Callee]) {
        let Callee { name, tensor } = self.rng.pick(callees);
        let (source, source_type) = self.rng.pick(&self.tensors).clone();
        let input = self.define(format!("\"nn.reshape\"({source}) : ({source_type}) -> {tensor}"));
        let value = self.define(format!(
            "\"func.call\"({input}, %arg1, %arg2) <{{callee = @{name}}}> : ({tensor}, f32, index) -> f32"
        ));
        self.floats.push(value);
    }

    fn branch(&mut self, result: &str) {
        let (other, predicate) = (self.rng.pick(&self.indices).clone(), self.rng.below(10));
        let test = self.define(format!(
            "\"arith.cmpi\"(%arg2, {other}) <{{predicate = {predicate} : i64}}> : (index, index) -> i1"
        ));
        let early = self.fresh();
        emit!(
            self.text,
            "    \"cf.cond_br\"({test}, {result})[^bb1, ^bb2] <{{operandSegmentSizes = array<i32: 1, 1, 0>}}> : (i1, f32) -> ()"
        );
        emit!(
            self.text,
            "  ^bb1({early}: f32):\n    \"func.return\"({early}) : (f32) -> ()\n  ^bb2:"
        );
    }
}
