//! Random functions of affine ops in their custom syntax. Operands are drawn from all values in
//! scope, so whether a function is valid turns on the rules for dimensions and symbols.

use std::fmt::Write;

use crate::Result;
use crate::conform::{Case, Harness, Row};
use crate::rng::Rng;

const HEADER: &str = "func.func @f(%m: memref<?x?xf32>, %t: memref<4xi32>, %n: index, %k: index, \
    %x: f32, %w: i32, %v: vector<4xf32>) {\n";

/// Ops that define an index. `$r` is the result, `$v` a value, `$e` an expression over values, and
/// `$a` perhaps an attribute dictionary.
const DEFINITIONS: &[&str] = &[
    "$r = arith.constant 1 : index",
    "$r = arith.constant 0 : index",
    "$r = arith.constant -1 : index",
    "$r = arith.addi $v, $v : index",
    "$r = arith.divsi $v, $v : index",
    "$r = arith.ceildivui $v, $v : index",
    "$r = arith.index_cast %w : i32 to index",
    "$r = index.remu $v, $v",
    "$r = affine.apply affine_map<(i, j) -> (i + j * 2)>($v, $v) $a",
    "$r = affine.apply affine_map<(i)[s] -> (i mod s)>($v)[$v]",
    "$r = affine.min affine_map<(i)[s] -> (i, s, 4)>($v)[$v] $a",
    "$r = affine.max affine_map<()[s] -> (s, 0)>()[$v] $a",
    "$r = affine.linearize_index disjoint [$v, $v] by (4, $v) $a : index",
    "$r = affine.linearize_index [$v, $v] by (8) : index",
    "$r = affine.delinearize_index $v into ($v) $a : index",
    "$r = memref.dim %m, $v : memref<?x?xf32>",
    "$r_ = memref.alloc($v) : memref<?x2xf32>\n$r = memref.dim $r_, $v : memref<?x2xf32>",
    "$r_ = memref.alloca($v) : memref<?xf32>\n$r = memref.dim $r_, $v : memref<?xf32>",
];

const USES: &[&str] = &[
    "affine.load %m[$e, $e] $a : memref<?x?xf32>",
    "affine.store %x, %m[$e, $e] $a : memref<?x?xf32>",
    "affine.vector_load %m[$e, $e] $a : memref<?x?xf32>, vector<4xf32>",
    "affine.vector_store %v, %m[$e, $e] $a : memref<?x?xf32>, vector<4xf32>",
    "affine.prefetch %t[$e], write, locality<2>, data $a : memref<4xi32>",
    "affine.prefetch %t[$e], read, locality<0>, instr : memref<4xi32>",
    "affine.dma_start %m[$e, 0], %t[$e], %t[$e], $v : memref<?x?xf32>, memref<4xi32>, memref<4xi32>",
    "affine.dma_start %t[$e], %t[0], %t[1], $v, $v, $v : memref<4xi32>, memref<4xi32>, memref<4xi32>",
    "affine.dma_wait %t[$e], $v : memref<4xi32>",
];

/// Ops with regions. `$i` and `$j` are region arguments, and `$b` is a body that sees them.
const NESTS: &[&str] = &[
    "affine.for $i = 0 to 8 {\n$b} $a",
    "affine.for $i = -2 to $v step 3 {\n$b}",
    "affine.for $i = max affine_map<(i)[s] -> (i, s)>($v)[$v] to affine_map<(i) -> (i + 4)>($v) {\n$b}",
    "$r = affine.for $i = 0 to min affine_map<()[s] -> (s, 9)>()[$v] iter_args($j = $v) -> index {\n\
     $baffine.yield $v : index\n}",
    "affine.parallel ($i, $j) = ($e, max($e, $e)) to (min($e, 7), $e) step (2, 1) {\n$b} $a",
    "affine.parallel ($i) = (0) to ($e) reduce (\"mulf\") -> f32 {\n$baffine.yield %x : f32\n}",
    "affine.if affine_set<(i)[s] : (i >= s)>($v)[$v] {\n$b} $a",
    "$r = affine.if affine_set<(i) : (i == 0)>($v) -> index {\n$baffine.yield $v : index\n} else {\n\
     affine.yield %n : index\n}",
    "scf.for $i = %n to %k step %k {\n$b}",
    "$r = scf.for $i = %n to %k step $v iter_args($j = $v) -> index {\n$bscf.yield $v : index\n}",
];

struct Writer<'r> {
    rng: &'r mut Rng,
    text: String,
    values: Vec<String>,
    names: usize,
}

impl Writer<'_> {
    /// Recent values are likelier, which makes chains.
    fn value(&mut self) -> String {
        let back = self.rng.below(self.values.len()).min(self.rng.below(self.values.len()));
        self.values[self.values.len() - 1 - back].clone()
    }

    fn expr(&mut self) -> String {
        let (a, b) = (self.value(), self.value());
        match self.rng.below(10) {
            0 => "3".into(),
            1 => format!("symbol({a})"),
            2 => format!("{a} + {b} * 4 - 1"),
            3 => format!("({b} - {a}) floordiv 2"),
            4 => format!("{a} * symbol(%n) + %k"),
            _ => a,
        }
    }

    fn block(&mut self, depth: usize) {
        for _ in 0..1 + self.rng.below(3) {
            let templates = match self.rng.below(10) {
                _ if depth == 0 && self.names == 0 => NESTS,
                0..=1 if depth < 3 => NESTS,
                0..=6 => DEFINITIONS,
                _ => USES,
            };
            let template = *self.rng.pick(templates);
            self.op(template, depth);
        }
    }

    fn op(&mut self, template: &str, depth: usize) {
        self.names += 1;
        let (number, outer) = (self.names, self.values.len());
        let mut arguments = Vec::new();
        let mut pieces = template.split('$');
        self.text += pieces.next().unwrap_or_default();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            let filling = match hole {
                "v" => self.value(),
                "e" => self.expr(),
                "a" => self.rng.pick(&["", "", "{note = 1}"]).to_string(),
                "b" => {
                    self.values.append(&mut arguments);
                    self.block(depth + 1);
                    String::new()
                }
                _ => format!("%{hole}{number}"),
            };
            if let "i" | "j" = hole {
                arguments.push(filling.clone());
            }
            write!(self.text, "{filling}{rest}").expect("a string takes any text");
        }
        self.text.push('\n');
        self.values.truncate(outer);
        self.values.extend(template.starts_with("$r").then(|| format!("%r{number}")));
    }
}

fn random_body(rng: &mut Rng) -> String {
    let values = vec!["%n".into(), "%k".into()];
    let mut writer = Writer { rng, text: String::new(), values, names: 0 };
    writer.block(0);
    writer.text
}

fn case(index: usize, body: &str) -> Case {
    Case::new(index, format!("{HEADER}{body}return\n}}\n"))
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("affine programs");
    let cases: Vec<Case> = (0..3_000).map(|index| case(index, &random_body(&mut rng))).collect();
    super::compare_and_count(harness, row, &cases)
}

/// One affine op each, with one token dropped, or a stray one put before it or in its place.
pub fn damaged(harness: &Harness, row: &mut Row) -> Result<()> {
    const STRAY: &str = ", : ( ) [ ] - * -> 0 -1 1.5 true %n %x %m %undefined min max step symbol \
        index f32 memref<*xf32> \"addf\" {} {map} {step} {steps} {condition} loc(unknown) affine_map<()->(0)>";
    let stray: Vec<&str> = STRAY.split_whitespace().collect();
    let is_affine = |template: &&&str| template.contains("affine.");
    let templates: Vec<_> = DEFINITIONS.iter().chain(USES).chain(NESTS).filter(is_affine).collect();
    let mut rng = harness.rng("damaged affine ops");
    let mut cases = Vec::new();
    for index in 0..6_000 {
        let template = rng.pick(&templates).replace("$b", "");
        let values = vec!["%n".into(), "%k".into()];
        let mut writer = Writer { rng: &mut rng, text: String::new(), values, names: 0 };
        writer.op(&template, 0);
        let pad = |text: String, mark| text.replace(mark, &format!(" {mark} "));
        let text = ["(", ")", "[", "]", ","].into_iter().fold(writer.text, pad);
        let mut tokens: Vec<&str> = text.split(' ').filter(|token| !token.is_empty()).collect();
        let at = rng.below(tokens.len());
        match rng.below(3) {
            0 => _ = tokens.remove(at),
            1 => tokens.insert(at, rng.pick::<&str>(&stray)),
            _ => tokens[at] = rng.pick::<&str>(&stray),
        }
        cases.push(case(index, &(tokens.join(" ") + "\n")));
    }
    super::compare_and_count(harness, row, &cases)
}
