//! Random ops on constants, which both sides must fold to the same values.

use std::fmt::Write;

use crate::Result;
use crate::conform::{Case, Harness, Row};
use crate::rng::Rng;

const MODULES: usize = 24;
const OPS_EACH: usize = 250;

const INTEGERS: &[(&str, u32)] =
    &[("i1", 1), ("i4", 4), ("i8", 8), ("i16", 16), ("i32", 32), ("i64", 64), ("i128", 128)];
const FLOATS: &[(&str, u32)] = &[("f16", 16), ("bf16", 16), ("f32", 32), ("f64", 64)];
const LAYOUTS: &[&str] = &["e-i64:64", "E-i64:64", "e-p:32:32"];

#[rustfmt::skip]
const ON_INTEGERS: &[&str] = &[
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
];
const ON_FLOATS: &[&str] = &["fadd", "fsub", "fmul", "fdiv", "frem"];
const ORDERS: &[&str] = &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
#[rustfmt::skip]
const FLOAT_ORDERS: &[&str] = &[
    "_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true",
];

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let cases = (0..MODULES)
        .map(|index| Case::new(index, module(harness.rng(&format!("export folds {index}")))));
    super::record_all(harness, row, &Vec::from_iter(cases))?;
    row.note(format!("{} ops in all", MODULES * OPS_EACH));
    Ok(())
}

fn module(mut rng: Rng) -> String {
    let layout = *rng.pick(LAYOUTS);
    let mut body = Body { rng, text: String::new(), values: 0, lanes: None };
    for _ in 0..OPS_EACH {
        body.lanes = body.rng.chance(30).then_some(4);
        let (op, ty) = body.op();
        let result = body.define(&op);
        writeln!(body.text, "llvm.store {result}, %out : {ty}, !llvm.ptr").expect("it is a string");
    }
    format!(
        "module attributes {{llvm.data_layout = \"{layout}\"}} {{\n\
         llvm.mlir.global @table() : !llvm.array<64 x i32>\n\
         llvm.func @f(%out: !llvm.ptr) {{\n{}llvm.return\n}}\n}}\n",
        body.text
    )
}

struct Body {
    rng: Rng,
    text: String,
    values: usize,
    /// Of the op being made.
    lanes: Option<usize>,
}

impl Body {
    fn define(&mut self, op: &str) -> String {
        self.values += 1;
        writeln!(self.text, "%{} = llvm.{op}", self.values).expect("it is a string");
        format!("%{}", self.values)
    }

    fn shaped(&self, element: &str) -> String {
        self.lanes.map_or_else(|| element.to_owned(), |lanes| format!("vector<{lanes}x{element}>"))
    }

    fn constant(&mut self, (element, width): (&str, u32)) -> String {
        let ty = self.shaped(element);
        let number = |rng: &mut Rng| {
            if !element.starts_with('i') && rng.chance(60) {
                return (*rng
                    .pick(&["0.0", "-0.0", "1.0", "-1.5", "0.1", "3.0", "255.5", "-128.0"]))
                .to_owned();
            }
            let (any, top) =
                (u128::from(rng.bits()) << 64 | u128::from(rng.bits()), 1 << (width - 1));
            let bits = *rng.pick(&[0, 1, 2, 3, u128::MAX, top, top - 1, any, any])
                & u128::MAX >> (128 - width);
            format!("{bits:#x}")
        };
        let op = match (self.rng.below(25), self.lanes) {
            (0, _) => format!("mlir.poison : {ty}"),
            (1, None) => format!("mlir.undef : {ty}"),
            (_, None) => format!("mlir.constant({} : {ty}) : {ty}", number(&mut self.rng)),
            (_, Some(lanes)) => format!(
                "mlir.constant(dense<[{}]> : {ty}) : {ty}",
                self.rng.list(lanes, ", ", number)
            ),
        };
        self.define(&op)
    }

    /// An op on new constants, and the type that it gives.
    fn op(&mut self) -> (String, String) {
        let kind = if self.rng.chance(60) { INTEGERS } else { FLOATS };
        let (scalar, is_integer) = (*self.rng.pick(kind), kind == INTEGERS);
        let (a, b, ty) = (self.constant(scalar), self.constant(scalar), self.shaped(scalar.0));
        match self.rng.below(10) {
            0..4 => (
                format!(
                    "{} {a}, {b} : {ty}",
                    self.rng.pick(if is_integer { ON_INTEGERS } else { ON_FLOATS })
                ),
                ty,
            ),
            4 => {
                let (op, orders) =
                    if is_integer { ("icmp", ORDERS) } else { ("fcmp", FLOAT_ORDERS) };
                (format!("{op} \"{}\" {a}, {b} : {ty}", self.rng.pick(orders)), self.shaped("i1"))
            }
            5 => (
                format!(
                    "select {}, {a}, {b} : {}, {ty}",
                    self.constant(INTEGERS[0]),
                    self.shaped("i1")
                ),
                ty,
            ),
            6 if self.lanes.is_some() => self.on_lanes(&a, &b, scalar),
            6 => self.address(),
            _ => self.cast(&a, scalar, is_integer),
        }
    }

    fn cast(&mut self, value: &str, from: (&str, u32), is_integer: bool) -> (String, String) {
        let kind = if self.rng.chance(60) { INTEGERS } else { FLOATS };
        let to = *self.rng.pick(kind);
        let ops: &[&str] = match (is_integer, kind == INTEGERS) {
            // LLVM leaves a cast between `half` and `bfloat` as an expression.
            (false, false) if from.1 == to.1 => {
                return (format!("fneg {value} : {}", self.shaped(from.0)), self.shaped(from.0));
            }
            _ if from.1 == to.1 => &["bitcast"],
            (true, true) if from.1 > to.1 => &["trunc"],
            (true, true) => &["zext", "sext"],
            (true, false) => &["sitofp", "uitofp"],
            (false, true) => &["fptosi", "fptoui"],
            (false, false) if from.1 > to.1 => &["fptrunc"],
            (false, false) => &["fpext"],
        };
        let (from, to) = (self.shaped(from.0), self.shaped(to.0));
        (format!("{} {value} : {from} to {to}", self.rng.pick(ops)), to)
    }

    fn on_lanes(&mut self, a: &str, b: &str, (element, width): (&str, u32)) -> (String, String) {
        let (ty, lane) = (self.shaped(element), self.rng.below(5));
        let lane = self.define(&format!("mlir.constant({lane} : i32) : i32"));
        match self.rng.below(4) {
            0 => (format!("extractelement {a}[{lane} : i32] : {ty}"), element.to_owned()),
            1 => {
                self.lanes = None;
                (
                    format!(
                        "insertelement {}, {a}[{lane} : i32] : {ty}",
                        self.constant((element, width))
                    ),
                    ty,
                )
            }
            2 if width <= 32 => {
                (format!("bitcast {a} : {ty} to i{}", 4 * width), format!("i{}", 4 * width))
            }
            _ => (
                format!(
                    "shufflevector {a}, {b} [{}] : {ty}",
                    self.rng.list(4, ", ", |rng| rng.range(-1..=7).to_string())
                ),
                ty,
            ),
        }
    }

    fn address(&mut self) -> (String, String) {
        let base = *self.rng.pick(&["mlir.addressof @table : !llvm.ptr", "mlir.zero : !llvm.ptr"]);
        let mut pointer = self.define(base);
        for _ in 0..=self.rng.below(2) {
            let flags = self.rng.pick(&["", "inbounds", "nuw", "inbounds|nuw"]);
            let (first, field) = (self.rng.range(-1..=12), self.rng.below(3));
            pointer = self.define(&format!(
                "getelementptr {flags} {pointer}[{first}, {field}] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i64, ptr)>"
            ));
        }
        (format!("ptrtoint {pointer} : !llvm.ptr to i32"), "i32".to_owned())
    }
}
