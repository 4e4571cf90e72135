//! A program's text.

use super::ops::{Operation, Ty};
use super::play::{MULTIPLIER, Played};
use super::{Body, Carried, Form, Id, SIDE, Statement};
use crate::rng::Rng;

const VIEW: Ty = Ty::View;

struct Writer<'a> {
    name: &'a str,
    types: &'a [Ty],
    played: &'a Played,
    rng: &'a mut Rng,
    text: String,
    /// How many blocks and helper values have been named.
    labels: usize,
}

macro_rules! emit {
    ($writer:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $writer.text += &line;
        $writer.text.push('\n');
    }};
}

pub(super) fn function(
    name: &str,
    body: &Body,
    types: &[Ty],
    played: &Played,
    rng: &mut Rng,
) -> String {
    let mut writer = Writer { name, types, played, rng, text: String::new(), labels: 0 };
    writer.body(body);
    let (buffer, cells, multiplier) =
        (format!("memref<{SIDE}x{SIDE}xi32>"), SIDE * SIDE, MULTIPLIER);
    let allocation = match writer.text.contains("%buffer") {
        true => format!(
            "%cells = memref.alloca() : memref<{cells}xi32>
affine.for %i = 0 to {cells} {{
%cell = arith.index_cast %i : index to i32
affine.store %cell, %cells[%i] : memref<{cells}xi32>
}}
%buffer = memref.expand_shape %cells [[0, 1]] output_shape [{SIDE}, {SIDE}] : memref<{cells}xi32> into {buffer}
"
        ),
        false => String::new(),
    };
    format!(
        "func.func private @{name}_hide(%x: i64) -> i64 {{
return %x : i64
}}
func.func private @{name}_see(%sum: memref<i64>, %x: i64) {{
%multiplier = arith.constant {multiplier} : i64
%one = arith.constant 1 : i64
%old = memref.load %sum[] : memref<i64>
%mixed = arith.xori %old, %x : i64
%spread = arith.muli %mixed, %multiplier : i64
%new = arith.addi %spread, %one : i64
memref.store %new, %sum[] : memref<i64>
return
}}
func.func @{name}() -> i64 {{
%sum = memref.alloca() : memref<i64>
%zero = arith.constant 0 : i64
memref.store %zero, %sum[] : memref<i64>
{allocation}{}%checksum = memref.load %sum[] : memref<i64>
return %checksum : i64
}}
",
        writer.text
    )
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn names(values: &[Id]) -> String {
    list(values.iter().map(|value| format!("%v{value}")))
}

/// `%a, %b = `, or nothing.
fn assigned(values: &[Id]) -> String {
    if values.is_empty() { String::new() } else { names(values) + " = " }
}

impl Writer<'_> {
    fn label(&mut self) -> usize {
        self.labels += 1;
        self.labels
    }

    fn types_of(&self, values: &[Id]) -> String {
        list(values.iter().map(|&value| self.types[value]))
    }

    /// `%a, %b : i8, i8`, or nothing.
    fn typed(&self, values: &[Id]) -> String {
        if values.is_empty() {
            String::new()
        } else {
            format!("{} : {}", names(values), self.types_of(values))
        }
    }

    fn declared(&self, values: &[Id]) -> String {
        list(values.iter().map(|&value| format!("%v{value}: {}", self.types[value])))
    }

    fn body(&mut self, body: &Body) {
        body.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn constant(&mut self, result: Id, bits: u64) {
        match self.types[result] {
            Ty::F32 => emit!(self, "%v{result} = arith.constant {bits:#010X} : f32"),
            ty => emit!(self, "%v{result} = arith.constant {} : {ty}", ty.signed(bits)),
        }
    }

    fn hidden(&mut self, result: Id, bits: u64) {
        let (name, ty) = (self.name, self.types[result]);
        let target = if ty == Ty::Int(64) { "v" } else { "h" };
        emit!(self, "%k{result} = arith.constant {} : i64", bits as i64);
        emit!(self, "%{target}{result} = func.call @{name}_hide(%k{result}) : (i64) -> i64");
        match ty {
            Ty::Int(64) => {}
            Ty::Index => emit!(self, "%v{result} = arith.index_cast %h{result} : i64 to index"),
            Ty::F32 => {
                emit!(self, "%b{result} = arith.trunci %h{result} : i64 to i32");
                emit!(self, "%v{result} = arith.bitcast %b{result} : i32 to f32");
            }
            _ => emit!(self, "%v{result} = arith.trunci %h{result} : i64 to {ty}"),
        }
    }

    fn observe(&mut self, value: Id) {
        let (name, at) = (self.name, self.label());
        match self.types[value] {
            Ty::Int(64) => emit!(self, "%o{at} = arith.ori %v{value}, %zero : i64"),
            Ty::Index => emit!(self, "%o{at} = arith.index_cast %v{value} : index to i64"),
            Ty::F32 => {
                emit!(self, "%nan{at} = arith.cmpf uno, %v{value}, %v{value} : f32");
                emit!(self, "%bits{at} = arith.bitcast %v{value} : f32 to i32");
                emit!(self, "%wide{at} = arith.extui %bits{at} : i32 to i64");
                emit!(self, "%o{at} = arith.select %nan{at}, %zero, %wide{at} : i64");
            }
            ty => emit!(self, "%o{at} = arith.extui %v{value} : {ty} to i64"),
        }
        emit!(self, "func.call @{name}_see(%sum, %o{at}) : (memref<i64>, i64) -> ()");
    }

    fn flags(&mut self, result: Id, name: &str) -> String {
        let held = self.played.held[result];
        let mut chosen = |flags: &[(&'static str, bool)]| {
            list(flags.iter().filter(|it| it.1 && self.rng.chance(70)).map(|it| it.0))
        };
        match name {
            "addi" | "subi" | "muli" | "shli" | "trunci" => {
                let flags = chosen(&[("nsw", held.nsw), ("nuw", held.nuw)]);
                if flags.is_empty() { flags } else { format!("overflow<{flags}>") }
            }
            "divsi" | "divui" | "shrsi" | "shrui" => chosen(&[("exact", held.exact)]),
            _ => String::new(),
        }
    }

    fn compute(&mut self, result: Id, operation: Operation, operands: &[Id]) {
        let (ty, from, values) = (self.types[result], self.types[operands[0]], names(operands));
        let op = match operation {
            Operation::Integer(name) => {
                format!("arith.{name} {values} {} : {ty}", self.flags(result, name))
            }
            Operation::Index(name) => format!("index.{} {values}", &name[..name.len() - 1]),
            Operation::Float(name) => format!("arith.{name} {values} : f32"),
            Operation::FloatUnary(name) => format!("{name} {values} : f32"),
            Operation::BitCount(name) => format!("math.{name} {values} : {ty}"),
            Operation::IntegerTest(name) if from == Ty::Index && result.is_multiple_of(2) => {
                format!("index.cmp {name}({values})")
            }
            Operation::IntegerTest(name) => format!("arith.cmpi {name}, {values} : {from}"),
            Operation::FloatTest(name) => format!("arith.cmpf {name}, {values} : f32"),
            Operation::Cast(name) => {
                format!("arith.{name} {values} {} : {from} to {ty}", self.flags(result, name))
            }
            Operation::Select => format!("arith.select {values} : {ty}"),
            Operation::Affine { factor, op: "min", divisor } => {
                emit!(
                    self,
                    "%s{result} = affine.apply affine_map<(a, b) -> (a * {factor} + b)>({values})"
                );
                format!("affine.min affine_map<(sum) -> (sum, {divisor})>(%s{result})")
            }
            Operation::Affine { factor, op, divisor } => {
                format!(
                    "affine.apply affine_map<(a, b) -> ((a * {factor} + b) {op} {divisor})>({values})"
                )
            }
        };
        emit!(self, "%v{result} = {op}");
    }

    fn arm(&mut self, opening: &str, body: &Body, end: &str) {
        emit!(self, "{opening} {{");
        self.body(body);
        emit!(self, "{end} {}\n}}", self.typed(&body.yields));
    }

    fn jump(&self, label: usize, values: &[Id]) -> String {
        if values.is_empty() {
            format!("^b{label}")
        } else {
            format!("^b{label}({})", self.typed(values))
        }
    }

    fn choose(&mut self, selector: Id, arms: &[Body], results: &[Id], form: Form) {
        let arrow = if results.is_empty() {
            String::new()
        } else {
            format!("-> {}", self.types_of(results))
        };
        match (form, arms) {
            (Form::Blocks, _) => {
                let (labels, end) =
                    (Vec::from_iter(arms.iter().map(|_| self.label())), self.label());
                if let [no, yes] = labels[..] {
                    emit!(self, "cf.cond_br %v{selector}, ^b{yes}, ^b{no}");
                } else {
                    emit!(self, "%flag{end} = arith.index_cast %v{selector} : index to i32");
                    emit!(
                        self,
                        "cf.switch %flag{end} : i32, [default: ^b{}, 0: ^b{}, 1: ^b{}]",
                        labels[2],
                        labels[0],
                        labels[1]
                    );
                }
                for (label, arm) in labels.into_iter().zip(arms) {
                    emit!(self, "^b{label}:");
                    self.body(arm);
                    emit!(self, "cf.br {}", self.jump(end, &arm.yields));
                }
                emit!(self, "^b{end}({}):", self.declared(results));
            }
            (_, [no, yes]) => {
                let opening = format!(
                    "{}scf.if %v{selector} -> ({})",
                    assigned(results),
                    self.types_of(results)
                );
                self.arm(&opening, yes, "scf.yield");
                self.arm("else", no, "scf.yield");
            }
            _ => {
                emit!(self, "{}scf.index_switch %v{selector} {arrow}", assigned(results));
                ["case 0", "case 1", "default"]
                    .iter()
                    .zip(arms)
                    .for_each(|(case, arm)| self.arm(case, arm, "scf.yield"));
            }
        }
    }

    fn repeat(
        &mut self,
        [lower, upper, step]: [Id; 3],
        variable: Id,
        carried: &[Carried],
        body: &Body,
        form: Form,
    ) {
        let part = |of: fn(&Carried) -> Id| Vec::from_iter(carried.iter().map(of));
        let (initial, arguments, results) =
            (part(|it| it.initial), part(|it| it.argument), part(|it| it.result));
        let pairs = list(carried.iter().map(|it| format!("%v{} = %v{}", it.argument, it.initial)));
        let (types, at) = (self.types_of(&results), self.label());
        let tail = if carried.is_empty() {
            String::new()
        } else {
            format!("iter_args({pairs}) -> ({types})")
        };
        let (state, start) =
            ([&[variable], &arguments[..]].concat(), [&[lower], &initial[..]].concat());
        let test = format!("%more{at} = arith.cmpi slt, %v{variable}, %v{upper} : index");
        let advance = format!("%next{at} = arith.addi %v{variable}, %v{step} : index");
        let state_types = self.types_of(&state);
        let yields = body.yields.iter().map(|value| format!("%v{value}"));
        let onward =
            format!("{} : {state_types}", list([format!("%next{at}")].into_iter().chain(yields)));
        match form {
            Form::Structured => {
                let bounds = format!("%v{variable} = %v{lower} to %v{upper} step %v{step}");
                self.arm(
                    &format!("{}scf.for {bounds} {tail}", assigned(&results)),
                    body,
                    "scf.yield",
                );
            }
            Form::Affine => {
                let bounds = format!(
                    "%v{variable} = %v{lower} to %v{upper} step {}",
                    self.played.bits[step].max(1)
                );
                self.arm(
                    &format!("{}affine.for {bounds} {tail}", assigned(&results)),
                    body,
                    "affine.yield",
                );
            }
            Form::While => {
                let pairs =
                    list(state.iter().zip(&start).map(|(to, from)| format!("%v{to} = %v{from}")));
                let all = list(
                    [format!("%last{at}")]
                        .into_iter()
                        .chain(results.iter().map(|it| format!("%v{it}"))),
                );
                emit!(
                    self,
                    "{all} = scf.while ({pairs}) : ({state_types}) -> ({state_types}) {{\n{test}"
                );
                emit!(
                    self,
                    "scf.condition(%more{at}) {}\n}} do {{\n^b{at}({}):",
                    self.typed(&state),
                    self.declared(&state)
                );
                self.body(body);
                emit!(self, "{advance}\nscf.yield {onward}\n}}");
            }
            Form::Blocks => {
                let (inside, end) = (self.label(), self.label());
                emit!(
                    self,
                    "cf.br {}\n^b{at}({}):\n{test}",
                    self.jump(at, &start),
                    self.declared(&state)
                );
                emit!(
                    self,
                    "cf.cond_br %more{at}, ^b{inside}, {}\n^b{inside}:",
                    self.jump(end, &arguments)
                );
                self.body(body);
                emit!(
                    self,
                    "{advance}\ncf.br ^b{at}({onward})\n^b{end}({}):",
                    self.declared(&results)
                );
            }
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match *statement {
            Statement::Constant { result, bits, is_hidden: true } => self.hidden(result, bits),
            Statement::Constant { result, bits, .. } => self.constant(result, bits),
            Statement::Compute { result, .. } if self.played.is_dropped[result] => {
                self.constant(result, 0)
            }
            Statement::Compute { result, operation, ref operands } => {
                self.compute(result, operation, operands)
            }
            Statement::Observe(value) => self.observe(value),
            Statement::Choose { selector, ref arms, ref results, form } => {
                self.choose(selector, arms, results, form)
            }
            Statement::Loop { bounds, variable, ref carried, ref body, form } => {
                self.repeat(bounds, variable, carried, body, form)
            }
            Statement::Buffer(result) => emit!(
                self,
                "%v{result} = memref.cast %buffer : memref<{SIDE}x{SIDE}xi32> to {VIEW}"
            ),
            Statement::Subview { result, source, lists } => {
                let [offsets, sizes, strides] = lists.map(|list| names(&list));
                emit!(
                    self,
                    "%v{result} = memref.subview %v{source}[{offsets}] [{sizes}] [{strides}] : {VIEW} to {VIEW}"
                );
            }
            Statement::Transpose { result, source } => {
                emit!(
                    self,
                    "%v{result} = memref.transpose %v{source} (i, j) -> (j, i) : {VIEW} to {VIEW}"
                );
            }
            Statement::Rebuild { result, source } => {
                let (m, indices) = (format!("%m{result}"), list(["index"; 5]));
                emit!(
                    self,
                    "{m}:6 = memref.extract_strided_metadata %v{source} : {VIEW} -> memref<i32>, {indices}"
                );
                let lists =
                    format!("offset: [{m}#1], sizes: [{m}#2, {m}#3], strides: [{m}#4, {m}#5]");
                emit!(
                    self,
                    "%v{result} = memref.reinterpret_cast {m}#0 to {lists} : memref<i32> to {VIEW}"
                );
            }
            Statement::Size { result, view, dim } => {
                emit!(self, "%v{result} = memref.dim %v{view}, %v{dim} : {VIEW}")
            }
            Statement::Load { result, view, indices } => {
                emit!(self, "%v{result} = memref.load %v{view}[{}] : {VIEW}", names(&indices))
            }
            Statement::Store { value, view, indices } => {
                emit!(self, "memref.store %v{value}, %v{view}[{}] : {VIEW}", names(&indices))
            }
        }
    }
}
