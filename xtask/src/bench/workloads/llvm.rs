//! The `llvm` dialect in custom syntax, as a C compiler's output looks once it is imported: globals,
//! stack slots, fields of structs, loops and calls.

use super::{emit, fill, float, name, size};
use crate::rng::Rng;

const TRIPLE: &str = "x86_64-unknown-linux-gnu";
const SCALARS: &[Scalar] = &[I32, I32, I64, I64, F32, F64];
const I32: Scalar = Scalar { name: "i32", alignment: 4 };
const I64: Scalar = Scalar { name: "i64", alignment: 8 };
const F32: Scalar = Scalar { name: "f32", alignment: 4 };
const F64: Scalar = Scalar { name: "f64", alignment: 8 };
/// How many functions share a struct, a table and a message.
const FUNCTIONS_PER_UNIT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Scalar {
    name: &'static str,
    alignment: u32,
}

impl Scalar {
    fn is_float(self) -> bool {
        self.name.starts_with('f')
    }
}

/// What the functions of one source file have in common.
#[derive(Default)]
struct Unit {
    number: usize,
    record: String,
    fields: Vec<Scalar>,
    /// The functions so far, each with the type that it takes and gives.
    functions: Vec<(String, Scalar)>,
}

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    let mut unit = Unit::default();
    let body = fill(bytes, |text, number| {
        if number % FUNCTIONS_PER_UNIT == 0 {
            unit = start_unit(rng, text, number);
        }
        let (name, scalar) = (format!("{}_{number}", name(rng)), *rng.pick(SCALARS));
        Function { rng, text, unit: &unit, scalar, next_value: 0, next_block: 1 }.write(&name);
        unit.functions.push((name, scalar));
    });
    format!(
        "module attributes {{llvm.target_triple = \"{TRIPLE}\"}} {{\n\
         llvm.func @printf(!llvm.ptr {{llvm.noundef}}, ...) -> i32\n{body}}}\n"
    )
}

fn start_unit(rng: &mut Rng, text: &mut String, number: usize) -> Unit {
    let fields = Vec::from_iter((0..rng.range(2..=6)).map(|_| *rng.pick(SCALARS)));
    let members = Vec::from_iter(fields.iter().map(|field| field.name)).join(", ");
    let record = format!(
        "!llvm.struct<\"struct.{}_{number}\", ({members}, ptr, array<{} x i8>)>",
        name(rng),
        size(rng)
    );
    let message = format!("{} has failed", name(rng));
    emit!(
        text,
        "llvm.mlir.global private unnamed_addr constant @message{number}(\"{message}\\0A\\00\") \
         {{addr_space = 0 : i32, alignment = 1 : i64, dso_local}}"
    );
    let length = 2 + rng.below(15);
    let entries = rng.list(length, ", ", |rng| rng.range(0..=9999).to_string());
    emit!(
        text,
        "llvm.mlir.global internal @table{number}(dense<[{entries}]> : tensor<{length}xi32>) \
         {{addr_space = 0 : i32, alignment = 16 : i64, dso_local}} : !llvm.array<{length} x i32>"
    );
    Unit { number, record, fields, functions: Vec::new() }
}

struct Function<'a> {
    rng: &'a mut Rng,
    text: &'a mut String,
    unit: &'a Unit,
    /// The type that it computes in.
    scalar: Scalar,
    next_value: usize,
    next_block: usize,
}

impl Function<'_> {
    fn value(&mut self) -> String {
        self.next_value += 1;
        format!("%{}", self.next_value - 1)
    }

    fn define(&mut self, op: String) -> String {
        let value = self.value();
        emit!(self.text, "  {value} = llvm.{op}");
        value
    }

    fn block(&mut self) -> String {
        self.next_block += 1;
        format!("^bb{}", self.next_block - 1)
    }

    fn write(&mut self, name: &str) {
        let ty = self.scalar.name;
        let linkage = self.rng.pick(&["", "", "internal "]);
        let inlining = self.rng.pick(&["", "", "no_inline, ", "always_inline, "]);
        emit!(
            self.text,
            "llvm.func {linkage}@{name}(%data: !llvm.ptr {{llvm.noalias, llvm.noundef}}, \
             %count: i64 {{llvm.noundef}}, %start: {ty} {{llvm.noundef}}) -> {ty} attributes \
             {{dso_local, {inlining}no_unwind, target_cpu = \"x86-64\", tune_cpu = \"generic\"}} {{"
        );
        emit!(self.text, "  %zero = llvm.mlir.constant(0 : i64) : i64");
        emit!(self.text, "  %one = llvm.mlir.constant(1 : i64) : i64");
        let mut result = "%start".to_owned();
        for _ in 0..self.rng.range(2..=7) {
            result = match self.rng.below(10) {
                0..=2 => self.sum_of_fields(&result),
                3..=4 => self.choice(&result),
                5..=6 => self.through_stack(&result),
                7..=8 => self.call(&result),
                _ => self.copy_of_record(&result),
            };
        }
        emit!(self.text, "  llvm.return {result} : {ty}\n}}");
    }

    fn constant(&mut self) -> String {
        let literal = match self.scalar.is_float() {
            true => float(self.rng),
            false => self.rng.range(-8..=255).to_string(),
        };
        self.define(format!("mlir.constant({literal} : {0}) : {0}", self.scalar.name))
    }

    fn arithmetic(&mut self, first: &str, second: &str) -> String {
        let (ty, mut values) = (self.scalar.name, vec![second.to_owned(), self.constant()]);
        let mut last = first.to_owned();
        for _ in 0..self.rng.range(1..=5) {
            let other = self.rng.pick(&values).clone();
            let op = match (self.scalar.is_float(), self.rng.below(4)) {
                (true, 0) => {
                    format!("intr.fmuladd({last}, {other}, {first}) : ({ty}, {ty}, {ty}) -> {ty}")
                }
                (true, _) => {
                    let op = self.rng.pick(&["fadd", "fmul", "fsub", "fdiv"]);
                    format!("{op} {last}, {other} : {ty}")
                }
                (false, 0 | 1) => {
                    let op = self.rng.pick(&["add", "mul", "sub"]);
                    format!("{op} {last}, {other} overflow<nsw> : {ty}")
                }
                (false, _) => {
                    let op = self.rng.pick(&["and", "xor", "or", "ashr", "sdiv"]);
                    format!("{op} {last}, {other} : {ty}")
                }
            };
            last = self.define(op);
            values.push(last.clone());
        }
        last
    }

    /// Loads a value of type `from`, and converts it to the function's own.
    fn load(&mut self, address: &str, from: Scalar) -> String {
        let (Scalar { name, alignment }, to) = (from, self.scalar);
        let value = self.define(format!(
            "load {address} {{alignment = {alignment} : i64}} : !llvm.ptr -> {name}"
        ));
        let cast = match (from.is_float(), to.is_float(), alignment < to.alignment) {
            _ if from == to => return value,
            (true, true, true) => "fpext",
            (true, true, false) => "fptrunc",
            (true, false, _) => "fptosi",
            (false, true, _) => "sitofp",
            (false, false, true) => "sext",
            (false, false, false) => "trunc",
        };
        self.define(format!("{cast} {value} : {name} to {}", to.name))
    }

    /// A loop over an array of structs.
    fn sum_of_fields(&mut self, start: &str) -> String {
        let (ty, unit) = (self.scalar.name, self.unit);
        let ([head, body, exit], [index, sum]) =
            ([(); 3].map(|()| self.block()), [(); 2].map(|()| self.value()));
        emit!(self.text, "  llvm.br {head}(%zero, {start} : i64, {ty})");
        emit!(self.text, "{head}({index}: i64, {sum}: {ty}):");
        let goes_on = self.define(format!("icmp \"slt\" {index}, %count : i64"));
        emit!(self.text, "  llvm.cond_br {goes_on}, {body}, {exit}\n{body}:");
        let mut total = sum.clone();
        for _ in 0..self.rng.range(1..=2) {
            let field = self.rng.below(unit.fields.len());
            let address = self.define(format!(
                "getelementptr inbounds %data[{index}, {field}] : (!llvm.ptr, i64) -> !llvm.ptr, {}",
                unit.record
            ));
            let value = self.load(&address, unit.fields[field]);
            total = self.arithmetic(&total, &value);
        }
        let next = self.define(format!("add {index}, %one overflow<nsw, nuw> : i64"));
        emit!(self.text, "  llvm.br {head}({next}, {total} : i64, {ty})\n{exit}:");
        sum
    }

    /// A select, or a branch that prints a message.
    fn choice(&mut self, value: &str) -> String {
        let (ty, bound) = (self.scalar.name, self.constant());
        let compare = if self.scalar.is_float() { "fcmp \"ogt\"" } else { "icmp \"sgt\"" };
        let test = self.define(format!("{compare} {value}, {bound} : {ty}"));
        if self.rng.chance(50) {
            return self.define(format!("select {test}, {bound}, {value} : i1, {ty}"));
        }
        let (report, merge, merged) = (self.block(), self.block(), self.value());
        emit!(self.text, "  llvm.cond_br {test}, {report}, {merge}({value} : {ty})\n{report}:");
        let message =
            self.define(format!("mlir.addressof @message{} : !llvm.ptr", self.unit.number));
        self.define(format!(
            "call @printf({message}) vararg(!llvm.func<i32 (ptr, ...)>) {{no_unwind}} : (!llvm.ptr) -> i32"
        ));
        emit!(self.text, "  llvm.br {merge}({bound} : {ty})\n{merge}({merged}: {ty}):");
        merged
    }

    fn through_stack(&mut self, value: &str) -> String {
        let Scalar { name: ty, alignment } = self.scalar;
        let aligned = format!("{{alignment = {alignment} : i64}}");
        let slot = self.define(format!("alloca %one x {ty} {aligned} : (i64) -> !llvm.ptr"));
        emit!(self.text, "  llvm.store {value}, {slot} {aligned} : {ty}, !llvm.ptr");
        let table = self.define(format!("mlir.addressof @table{} : !llvm.ptr", self.unit.number));
        let entry = self.define(format!(
            "getelementptr inbounds {table}[%count] : (!llvm.ptr, i64) -> !llvm.ptr, i32"
        ));
        let (first, second) = (self.load(&slot, self.scalar), self.load(&entry, I32));
        self.arithmetic(&first, &second)
    }

    fn call(&mut self, value: &str) -> String {
        let (ty, functions) = (self.scalar.name, &self.unit.functions);
        let Some((callee, _)) = functions.iter().rfind(|(_, scalar)| *scalar == self.scalar) else {
            return self.arithmetic(value, "%start");
        };
        self.define(format!(
            "call @{callee}(%data, %count, {value}) : (!llvm.ptr {{llvm.noundef}}, \
             i64 {{llvm.noundef}}, {ty} {{llvm.noundef}}) -> {ty}"
        ))
    }

    fn copy_of_record(&mut self, value: &str) -> String {
        let Unit { record, fields, .. } = self.unit;
        let copy = self
            .define(format!("alloca %one x {record} {{alignment = 8 : i64}} : (i64) -> !llvm.ptr"));
        let length = self.define(format!("mlir.constant({} : i64) : i64", 8 * fields.len()));
        emit!(
            self.text,
            "  \"llvm.intr.memcpy\"({copy}, %data, {length}) <{{isVolatile = false}}> : \
             (!llvm.ptr, !llvm.ptr, i64) -> ()"
        );
        let first = self.load(&copy, fields[0]);
        self.arithmetic(value, &first)
    }
}
