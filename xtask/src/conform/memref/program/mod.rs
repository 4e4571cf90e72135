//! Random programs over views of small buffers. Each returns a checksum of all that it reads.
//!
//! The generator plays every access on buffers of its own, so it knows that checksum too.

mod accesses;
mod carriers;
mod nests;
mod scenes;
mod vectors;
mod views;

use ir_attrs::{Context, Dim, Result, Type};

use crate::rng::Rng;

/// The attribute that marks an allocation which is never read.
pub const DEAD: &str = "never_read";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Fold,
    Flatten,
    Narrow,
    DeadAllocs,
}

pub struct Program {
    /// The name of the function to call. Its other symbols start with this.
    pub name: String,
    pub text: String,
    /// The same, with plain loads and stores for the narrow atomics that LLVM refuses.
    pub runnable: String,
    pub result: u64,
}

/// A memref value, with what its numbers are at run time.
#[derive(Clone)]
struct View {
    name: String,
    ty: Type,
    buffer: usize,
    offset: i64,
    sizes: Vec<i64>,
    strides: Vec<i64>,
}

struct Buffer {
    root: View,
    cells: Vec<u64>,
    is_read: bool,
    is_on_heap: bool,
}

struct Generator<'c> {
    ctx: &'c Context,
    rng: Rng,
    name: String,
    target: Target,
    has_vectors: bool,
    element: &'static str,
    bits: u32,
    buffers: Vec<Buffer>,
    checksum: u64,
    next_name: usize,
    /// The ops around the code being written, the outermost first.
    nests: Vec<nests::Nest>,
    /// The body being written. Lines that only one of the two texts has start with a mark.
    body: String,
    symbols: String,
}

const ONLY_IN_TEXT: &str = "<";
const ONLY_RUNNABLE: &str = ">";

impl Program {
    pub fn generate(rng: Rng, name: String, target: Target) -> Result<Self> {
        Self::new(rng, name, target, false)
    }

    /// Most of its accesses move vectors.
    pub fn with_vectors(rng: Rng, name: String, target: Target) -> Result<Self> {
        Self::new(rng, name, target, true)
    }

    fn new(mut rng: Rng, name: String, target: Target, has_vectors: bool) -> Result<Self> {
        let narrow = [("i4", 4), ("i4", 4), ("i2", 2), ("i1", 1), ("f4E2M1FN", 4)];
        let wide = [("i32", 32), ("i16", 16), ("i8", 8), ("f32", 32)];
        let &(element, bits) = rng.pick(if target == Target::Narrow { &narrow[..] } else { &wide });
        let symbols =
            format!("func.func @{name}_hide(%n: index) -> index {{\n  return %n : index\n}}\n");
        let (buffers, body, ctx) = (Vec::new(), String::new(), &Context::new());
        let mut generator = Generator {
            ctx,
            rng,
            name,
            target,
            has_vectors,
            element,
            bits,
            buffers,
            checksum: 0,
            next_name: 0,
            nests: Vec::new(),
            body,
            symbols,
        };
        generator.write_body()?;
        let Generator { name, symbols, body, checksum, .. } = generator;
        let whole = format!("{symbols}func.func @{name}() -> i64 {{\n{body}}}\n");
        let pick = |own: &str, other: &str| {
            let lines = whole.lines().filter(|line| !line.trim_start().starts_with(other));
            lines
                .map(|line| line.trim_start().strip_prefix(own).unwrap_or(line).to_owned() + "\n")
                .collect()
        };
        Ok(Self {
            text: pick(ONLY_IN_TEXT, ONLY_RUNNABLE),
            runnable: pick(ONLY_RUNNABLE, ONLY_IN_TEXT),
            name,
            result: checksum,
        })
    }
}

impl Generator<'_> {
    fn write_body(&mut self) -> Result<()> {
        self.line("%sum = memref.alloca() : memref<i64>");
        let zero = self.value("arith.constant 0 : i64");
        self.line(format!("memref.store {zero}, %sum[] : memref<i64>"));
        for number in 0..self.rng.range(1..=2) + i64::from(self.target == Target::DeadAllocs) {
            let is_read = self.target != Target::DeadAllocs || number > 0 && self.rng.chance(70);
            let mut sizes: Vec<i64> = (0..*self.rng.pick(&[0, 1, 1, 2, 2, 2, 3, 3]))
                .map(|_| *self.rng.pick(&[1, 2, 3, 4, 5, 6, 6, 9]))
                .collect();
            if let Some((last, outer)) = sizes.split_last_mut().filter(|_| self.has_vectors) {
                *last = *self.rng.pick(&[7, 8, 16, 24, 33, 72]);
                outer.iter_mut().for_each(|size| *size = (*size).min(4));
            }
            self.allocate(sizes, is_read)?;
        }
        for _ in 0..self.rng.range(2..=3) {
            let buffer = self.rng.below(self.buffers.len());
            let mut view = self.buffers[buffer].root.clone();
            for _ in 0..self.rng.range(if self.has_vectors { 0..=3 } else { 1..=6 }) {
                let escapes = self.buffers[buffer].is_read && self.rng.chance(20);
                view = match escapes {
                    true if self.rng.chance(30) => self.pass_on_and_widen(view)?,
                    true => self.carry(view),
                    false => self.derive(view)?,
                };
                if self.rng.chance(15) {
                    self.access(&view)?;
                }
            }
            self.access(&view)?;
            if !self.has_vectors && self.rng.chance(35) {
                self.work_in_nest(view)?;
            }
        }
        if !self.has_vectors {
            self.scene();
        }
        for index in 0..self.buffers.len() {
            let Buffer { root, is_read, is_on_heap, .. } = &self.buffers[index];
            let (mut root, is_read, is_on_heap) = (root.clone(), *is_read, *is_on_heap);
            if is_read {
                self.read_all(&root);
            }
            if is_on_heap && is_read && self.rng.chance(25) {
                root = self.reallocate(root)?;
            }
            if is_on_heap {
                self.line(format!("memref.dealloc {} : {}", root.name, self.show(root.ty)));
            }
        }
        let sum = self.value("memref.load %sum[] : memref<i64>");
        self.line(format!("return {sum} : i64"));
        Ok(())
    }

    /// A new buffer, with every element set.
    fn allocate(&mut self, sizes: Vec<i64>, is_read: bool) -> Result<View> {
        let kind =
            *self.rng.pick(&["alloc", "alloc", "alloca", "get_global"][..3 + usize::from(is_read)]);
        let (mut shape, mut operands) = (Vec::new(), Vec::new());
        for &size in &sizes {
            let (dim, text) = self.mixed(size, if kind == "get_global" { 0 } else { 35 });
            operands.extend(dim.is_dynamic().then_some(text));
            shape.push(dim);
        }
        let ty = self.ctx.memref_type(&shape, self.ctx.parse_type(self.element)?, None, None)?;
        let cells: Vec<_> =
            (0..sizes.iter().product()).map(|_: i64| self.rng.bits() & self.mask()).collect();
        let (shown, buffer) = (self.show(ty), self.buffers.len());
        let name = if kind == "get_global" {
            let (global, value) =
                (format!("@{}_global{buffer}", self.name), self.literal(&cells, &sizes));
            self.symbols +=
                &format!("memref.global \"private\" {global} : {shown} = dense<{value}>\n");
            self.value(format!("memref.get_global {global} : {shown}"))
        } else {
            let mark = if is_read { String::new() } else { format!(" {{{DEAD}}}") };
            self.value(format!("memref.{kind}({}){mark} : {shown}", operands.join(", ")))
        };
        let root = View { name, ty, buffer, offset: 0, strides: row_major(&sizes, 1), sizes };
        self.buffers.push(Buffer {
            root: root.clone(),
            cells,
            is_read,
            is_on_heap: kind == "alloc",
        });
        if kind != "get_global" {
            self.write_all(&root);
        }
        Ok(root)
    }

    fn literal(&self, cells: &[u64], sizes: &[i64]) -> String {
        let Some((&size, inner)) = sizes.split_first() else {
            return if self.is_float() {
                format!("0x{:X}", cells[0])
            } else {
                cells[0].to_string()
            };
        };
        let rows: Vec<_> =
            cells.chunks(cells.len() / size as usize).map(|row| self.literal(row, inner)).collect();
        format!("[{}]", rows.join(", "))
    }

    fn is_float(&self) -> bool {
        self.element.starts_with('f')
    }

    /// Keeps 32-bit values clear of NaNs, whose bits need not survive a move.
    fn mask(&self) -> u64 {
        (1 << self.bits.min(24)) - 1
    }

    fn show(&self, ty: Type) -> String {
        ty.display(self.ctx).to_string()
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.next_name += 1;
        format!("{prefix}{}", self.next_name)
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.body += &format!("  {}\n", text.as_ref());
    }

    fn value(&mut self, op: impl AsRef<str>) -> String {
        let name = self.fresh("%v");
        self.line(format!("{name} = {}", op.as_ref()));
        name
    }

    fn constant(&mut self, number: i64) -> String {
        self.value(format!("arith.constant {number} : index"))
    }

    /// A value that equals `number`, which a pass usually cannot see.
    fn hidden(&mut self, number: i64) -> String {
        let constant = self.constant(number);
        if self.rng.chance(20) {
            constant
        } else if let Some(value) = self.hidden_in_nest(&constant) {
            value
        } else {
            self.value(format!("func.call @{}_hide({constant}) : (index) -> index", self.name))
        }
    }

    /// `number` as a literal, or with the given chance as a value.
    fn mixed(&mut self, number: i64, percent: usize) -> (Dim, String) {
        if self.rng.chance(percent) {
            (Dim::DYNAMIC, self.hidden(number))
        } else {
            (Dim::new(number), number.to_string())
        }
    }

    fn mixed_list(&mut self, numbers: &[i64], percent: usize) -> (Vec<Dim>, String) {
        let (dims, texts): (_, Vec<_>) =
            numbers.iter().map(|&number| self.mixed(number, percent)).unzip();
        (dims, format!("[{}]", texts.join(", ")))
    }
}

/// `template` with each word replaced, in the order given.
fn fill_in(template: &str, words: &[(&str, impl AsRef<str>)]) -> String {
    words.iter().fold(template.to_owned(), |text, (word, with)| text.replace(word, with.as_ref()))
}

fn row_major(sizes: &[i64], innermost: i64) -> Vec<i64> {
    (0..sizes.len()).map(|dim| innermost * sizes[dim + 1..].iter().product::<i64>()).collect()
}

impl View {
    /// Every index, in row-major order.
    fn indices(&self) -> Vec<Vec<i64>> {
        let extend = |outer: Vec<Vec<i64>>, &size: &i64| {
            outer.iter().flat_map(|index| (0..size).map(|at| [index, &[at][..]].concat())).collect()
        };
        self.sizes.iter().fold(vec![Vec::new()], extend)
    }

    fn position(&self, index: &[i64]) -> usize {
        (self.offset + index.iter().zip(&self.strides).map(|(at, stride)| at * stride).sum::<i64>())
            as usize
    }
}
