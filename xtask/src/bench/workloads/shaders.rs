//! Compute kernels in one `spirv.module`.

use super::{emit, fill, float, name, size};
use crate::rng::Rng;

const ID: &str = "!spirv.ptr<vector<3xi32>, Input>";
const COUNTER: &str = "!spirv.ptr<i32, Function>";

pub fn program(rng: &mut Rng, bytes: usize) -> String {
    let kernels = fill(bytes, |text, number| {
        let (element, stride) = *rng.pick(&[("f32", 4), ("f32", 4), ("f16", 2), ("i32", 4)]);
        let array = match rng.below(3) {
            0 => format!("!spirv.rtarray<{element}, stride={stride}>"),
            _ => format!("!spirv.array<{} x {element}, stride={stride}>", size(rng) * size(rng)),
        };
        let buffer = format!("!spirv.ptr<!spirv.struct<({array} [0])>, StorageBuffer>");
        let name = format!("{}_{number}", name(rng));
        Kernel { rng, text, name, buffer, element, next_value: 0, values: Vec::new() }.function();
    });
    format!(
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Float16, GroupNonUniformArithmetic], \
         [SPV_KHR_storage_buffer_storage_class]> {{\n  \
         spirv.GlobalVariable @invocation built_in(\"GlobalInvocationId\") : {ID}\n{kernels}}}\n"
    )
}

struct Kernel<'a> {
    rng: &'a mut Rng,
    text: &'a mut String,
    name: String,
    buffer: String,
    element: &'static str,
    next_value: usize,
    /// The elements in scope.
    values: Vec<String>,
}

impl Kernel<'_> {
    fn define(&mut self, op: String) -> String {
        self.next_value += 1;
        let value = format!("%{}", self.next_value - 1);
        emit!(self.text, "    {value} = spirv.{op}");
        value
    }

    fn function(&mut self) {
        let (name, buffer) = (self.name.clone(), self.buffer.clone());
        for (binding, role) in ["in", "out"].iter().enumerate() {
            emit!(self.text, "  spirv.GlobalVariable @{name}_{role} bind(0, {binding}) : {buffer}");
        }
        emit!(self.text, "  spirv.func @{name}() \"None\" {{");
        emit!(
            self.text,
            "    %counter = spirv.Variable : {COUNTER}\n    %zero = spirv.Constant 0 : i32"
        );
        emit!(self.text, "    %in = spirv.mlir.addressof @{name}_in : {buffer}");
        emit!(self.text, "    %out = spirv.mlir.addressof @{name}_out : {buffer}");
        emit!(self.text, "    %address = spirv.mlir.addressof @invocation : {ID}");
        emit!(self.text, "    %ids = spirv.Load \"Input\" %address : vector<3xi32>");
        emit!(
            self.text,
            "    %id = spirv.CompositeExtract %ids[{} : i32] : vector<3xi32>",
            self.rng.below(3)
        );
        for _ in 0..self.rng.range(1..=5) {
            match self.rng.below(6) {
                0 => self.counted_loop(),
                1 => self.selection(),
                _ => self.step("%id"),
            }
        }
        emit!(
            self.text,
            "    spirv.Return\n  }}\n  spirv.EntryPoint \"GLCompute\" @{name}, @invocation"
        );
        emit!(
            self.text,
            "  spirv.ExecutionMode @{name} \"LocalSize\", {}, 1, 1",
            self.rng.pick(&[32, 64, 128, 256])
        );
    }

    fn address(&mut self, base: &str, index: &str) -> String {
        let (offset, op) = (size(self.rng), *self.rng.pick(&["IAdd", "IMul", "UDiv"]));
        let offset = self.define(format!("Constant {offset} : i32"));
        let index = self.define(format!("{op} {index}, {offset} : i32"));
        let pointer = format!("!spirv.ptr<{}, StorageBuffer>", self.element);
        self.define(format!(
            "AccessChain {base}[%zero, {index}] : {}, i32, i32 -> {pointer}",
            self.buffer
        ))
    }

    /// Loads, computes and stores.
    fn step(&mut self, index: &str) {
        let element = self.element;
        let is_float = element.starts_with('f');
        let access = *self.rng.pick(&["", "", " [\"Aligned\", 4]", " [\"Volatile\"]"]);
        let source = self.address("%in", index);
        let mut last = self.define(format!("Load \"StorageBuffer\" {source}{access} : {element}"));
        for _ in 0..self.rng.range(2..=10) {
            self.values.push(last.clone());
            let other = self.rng.pick(&self.values).clone();
            let op = match (self.rng.below(12), is_float) {
                (0 | 1, true) => format!("Constant {} : {element}", float(self.rng)),
                (0 | 1, false) => format!("Constant {} : i32", size(self.rng)),
                (2, true) => format!(
                    "GL.{} {last} : {element}",
                    self.rng.pick(&["Exp", "Sqrt", "Tanh", "FAbs"])
                ),
                (3, true) => format!(
                    "GroupNonUniformFAdd <Subgroup> <Reduce> {last} : {element} -> {element}"
                ),
                (2, false) => {
                    format!("GroupNonUniformIAdd <Subgroup> <InclusiveScan> {last} : i32 -> i32")
                }
                (3, false) => format!(
                    "AtomicIAdd <Device> <AcquireRelease> {source}, {last} : !spirv.ptr<i32, StorageBuffer>"
                ),
                (_, true) => format!(
                    "{} {last}, {other} : {element}",
                    self.rng.pick(&["FAdd", "FMul", "FSub", "GL.FMax"])
                ),
                (_, false) => format!(
                    "{} {last}, {other} : i32",
                    self.rng.pick(&["IAdd", "IMul", "BitwiseAnd", "GL.SMin"])
                ),
            };
            last = self.define(op);
        }
        let target = self.address("%out", index);
        emit!(self.text, "    spirv.Store \"StorageBuffer\" {target}, {last}{access} : {element}");
    }

    fn nested_step(&mut self, index: &str) {
        let outer = self.values.len();
        self.step(index);
        self.values.truncate(outer);
    }

    fn is_below_bound(&mut self, index: &str) -> String {
        let bound = size(self.rng);
        let bound = self.define(format!("Constant {bound} : i32"));
        self.define(format!("SLessThan {index}, {bound} : i32"))
    }

    fn selection(&mut self) {
        let test = self.is_below_bound("%id");
        emit!(
            self.text,
            "    spirv.mlir.selection {{\n    spirv.BranchConditional {test}, ^then, ^merge\n    ^then:"
        );
        self.nested_step("%id");
        emit!(self.text, "    spirv.Branch ^merge\n    ^merge:\n    spirv.mlir.merge\n    }}");
    }

    fn counted_loop(&mut self) {
        emit!(self.text, "    spirv.Store \"Function\" %counter, %zero : i32");
        emit!(self.text, "    spirv.mlir.loop {{\n    spirv.Branch ^header\n    ^header:");
        let index = self.define("Load \"Function\" %counter : i32".into());
        let test = self.is_below_bound(&index);
        emit!(self.text, "    spirv.BranchConditional {test}, ^body, ^merge\n    ^body:");
        self.nested_step(&index);
        emit!(self.text, "    spirv.Branch ^continue\n    ^continue:");
        let next = self.define(format!("IAdd {index}, %id : i32"));
        emit!(self.text, "    spirv.Store \"Function\" %counter, {next} : i32");
        emit!(self.text, "    spirv.Branch ^header\n    ^merge:\n    spirv.mlir.merge\n    }}");
    }
}
