//! Loop kernels in the custom syntax of `memref`, `scf` and `arith`, with work for every memref pass:
//! views, dead allocations and 4-bit buffers.

use super::{emit, fill, float, name, size};
use crate::rng::Rng;

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    // A small file would otherwise overshoot its size by half.
    let most_stages = if bytes < 10_000 { 1 } else { 4 };
    fill(bytes, |text, number| {
        let (rows, columns) = (4 * size(rng), 4 * size(rng));
        let element = *rng.pick(&["f32", "f32", "f32", "f64", "f16", "i32", "i64"]);
        let mut kernel = Kernel { rng, text, rows, columns, element, next_value: 0 };
        kernel.function(number, most_stages);
    })
}

struct Kernel<'a> {
    rng: &'a mut Rng,
    text: &'a mut String,
    rows: i64,
    columns: i64,
    element: &'static str,
    next_value: usize,
}

/// A buffer and the subscripts that a loop body reads it with.
struct Access {
    value: String,
    subscripts: &'static str,
    ty: String,
}

impl Kernel<'_> {
    fn matrix(&self) -> String {
        format!("memref<{}x{}x{}>", self.rows, self.columns, self.element)
    }

    fn define(&mut self, depth: usize, op: String) -> String {
        self.next_value += 1;
        let value = format!("%{}", self.next_value - 1);
        emit!(self.text, "{}{value} = {op}", "  ".repeat(depth));
        value
    }

    fn function(&mut self, number: usize, most_stages: i64) {
        let (matrix, name) = (self.matrix(), name(self.rng));
        emit!(
            self.text,
            "func.func @{name}_{number}(%input: {matrix}, %output: {matrix}, %start: index) {{"
        );
        for (name, value) in
            [("c0", 0), ("c1", 1), ("rows", self.rows / 2), ("columns", self.columns / 2)]
        {
            emit!(self.text, "  %{name} = arith.constant {value} : index");
        }
        for _ in 0..self.rng.range(1..=most_stages) {
            if self.rng.chance(12) { self.unpack() } else { self.stage() }
        }
        emit!(self.text, "  return\n}}");
    }

    /// The input, or a view of it.
    fn source(&mut self) -> Access {
        let (rows, columns, element, matrix) =
            (self.rows, self.columns, self.element, self.matrix());
        let (half_rows, half_columns) = (rows / 2, columns / 2);
        let tile = format!(
            "memref<{half_rows}x{half_columns}x{element}, strided<[{columns}, 1], offset: ?>>"
        );
        let (expanded, flat) = (
            format!("memref<2x{half_rows}x{columns}x{element}>"),
            format!("memref<{}x{element}>", rows * columns),
        );
        let (op, subscripts, ty) = match self.rng.below(6) {
            0 | 1 => (
                format!(
                    "subview %input[%start, 0] [{half_rows}, {half_columns}] [1, 1] : {matrix} to"
                ),
                "%i, %j",
                tile,
            ),
            2 => (
                format!(
                    "expand_shape %input [[0, 1], [2]] output_shape [2, {half_rows}, {columns}] : {matrix} into"
                ),
                "%c1, %i, %j",
                expanded,
            ),
            3 => (format!("collapse_shape %input [[0, 1]] : {matrix} into"), "%j", flat),
            _ => return Access { value: "%input".into(), subscripts: "%i, %j", ty: matrix },
        };
        Access { value: self.define(1, format!("memref.{op} {ty}")), subscripts, ty }
    }

    fn constant(&mut self) -> String {
        let literal = if self.element.starts_with('f') {
            float(self.rng)
        } else {
            self.rng.range(-8..=255).to_string()
        };
        self.define(1, format!("arith.constant {literal} : {}", self.element))
    }

    /// A loop nest that computes a matrix from views of the input.
    fn stage(&mut self) {
        let (matrix, element) = (self.matrix(), self.element);
        let sources: Vec<_> = (0..self.rng.range(1..=2)).map(|_| self.source()).collect();
        let mut values = vec![self.constant()];
        let scratch = self
            .rng
            .chance(40)
            .then(|| self.define(1, format!("memref.alloc() {{alignment = 64 : i64}} : {matrix}")));

        emit!(self.text, "  scf.for %i = %c0 to %rows step %c1 {{");
        let is_reduction = self.rng.chance(30);
        let sum = if is_reduction {
            let header = format!(
                "scf.for %j = %c0 to %columns step %c1 iter_args(%sum = {}) -> ({element}) {{",
                values[0]
            );
            values.push("%sum".into());
            Some(self.define(2, header))
        } else {
            emit!(self.text, "    scf.for %j = %c0 to %columns step %c1 {{");
            None
        };
        for Access { value, subscripts, ty } in &sources {
            values.push(self.define(3, format!("memref.load {value}[{subscripts}] : {ty}")));
        }
        let result = self.arithmetic(values);
        if let Some(scratch) = &scratch {
            emit!(self.text, "      memref.store {result}, {scratch}[%i, %j] : {matrix}");
        }
        match sum {
            Some(sum) => emit!(
                self.text,
                "      scf.yield {result} : {element}\n    }}\n    memref.store {sum}, %output[%i, %c0] : {matrix}\n  }}"
            ),
            None => emit!(
                self.text,
                "      memref.store {result}, %output[%i, %j] : {matrix}\n    }}\n  }}"
            ),
        }
        if let Some(scratch) = scratch {
            if self.rng.chance(50) {
                let corner = self.define(1, format!("memref.load {scratch}[%c0, %c0] : {matrix}"));
                emit!(self.text, "  memref.store {corner}, %output[%start, %c1] : {matrix}");
            }
            emit!(self.text, "  memref.dealloc {scratch} : {matrix}");
        }
    }

    fn arithmetic(&mut self, mut values: Vec<String>) -> String {
        let element = self.element;
        let (ops, comparison) = if element.starts_with('f') {
            (["addf", "mulf", "subf", "divf", "maximumf"], "cmpf olt")
        } else {
            (["addi", "muli", "subi", "andi", "maxsi"], "cmpi slt")
        };
        let mut last = values[values.len() - 1].clone();
        for _ in 0..self.rng.range(1..=7) {
            let other = self.rng.pick(&values).clone();
            let op = if self.rng.chance(12) {
                let test =
                    self.define(3, format!("arith.{comparison}, {last}, {other} : {element}"));
                format!("arith.select {test}, {last}, {other} : {element}")
            } else {
                format!("arith.{} {last}, {other} : {element}", self.rng.pick(&ops))
            };
            last = self.define(3, op);
            values.push(last.clone());
        }
        last
    }

    /// Writes and reads a buffer of 4-bit weights.
    fn unpack(&mut self) {
        let (matrix, element) = (self.matrix(), self.element);
        let packed = format!("memref<{}x{}xi4>", self.rows, self.columns);
        let literal = self.rng.range(-8..=7);
        let nibble = self.define(1, format!("arith.constant {literal} : i4"));
        let weights = self.define(1, format!("memref.alloc() : {packed}"));
        emit!(
            self.text,
            "  scf.for %i = %c0 to %rows step %c1 {{\n    scf.for %j = %c0 to %columns step %c1 {{"
        );
        emit!(self.text, "      memref.store {nibble}, {weights}[%i, %j] : {packed}");
        let weight = self.define(3, format!("memref.load {weights}[%i, %c0] : {packed}"));
        let widen = if element.starts_with('f') { "sitofp" } else { "extsi" };
        let wide = self.define(3, format!("arith.{widen} {weight} : i4 to {element}"));
        emit!(self.text, "      memref.store {wide}, %output[%i, %j] : {matrix}\n    }}\n  }}");
    }
}
