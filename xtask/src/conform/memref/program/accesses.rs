//! Reads, writes, atomic updates and copies, written out and played on the generator's buffers.

use ir_attrs::Result;

use super::{Generator, ONLY_IN_TEXT, ONLY_RUNNABLE, View};

const CHECKSUM_FACTOR: u64 = 1_000_003;

impl Generator<'_> {
    pub(super) fn access(&mut self, view: &View) -> Result<()> {
        let is_read = self.buffers[view.buffer].is_read;
        match self.rng.below(if is_read { 10 } else { 4 }) {
            0 | 1 => self.write_all(view),
            2 => self.write_one(view),
            3 => self.copy(view)?,
            4 if !self.is_float() => self.update_one(view),
            5 | 6 => self.in_function(view, Self::write_all),
            7 => self.in_function(view, Self::read_all),
            _ => self.read_all(view),
        }
        Ok(())
    }

    /// Writes a nest of loops over `view` around `body`, which gets the dialect and the subscript.
    fn each_element(&mut self, view: &View, body: impl FnOnce(&mut Self, &str, &str, &[String])) {
        let (ty, dialect) = (self.show(view.ty), *self.rng.pick(&["memref", "affine"]));
        let (zero, one) = (self.constant(0), self.constant(1));
        let size = |dim| {
            let dim = self.constant(dim as i64);
            self.value(format!("memref.dim {}, {dim} : {ty}", view.name))
        };
        let bounds: Vec<_> = (0..view.sizes.len()).map(size).collect();
        let (mut variables, mut indices) = (Vec::new(), Vec::new());
        for bound in &bounds {
            let variable = self.fresh("%i");
            if dialect == "affine" {
                self.line(format!(
                    "affine.for {variable} = 1 to affine_map<()[n] -> (n + 1)>()[{bound}] {{"
                ));
                indices.push(format!("{variable} - 1"));
            } else {
                self.line(format!("scf.for {variable} = {zero} to {bound} step {one} {{"));
                indices.push(variable.clone());
            }
            variables.push(variable);
        }
        body(self, dialect, &format!("{}[{}] : {ty}", view.name, indices.join(", ")), &variables);
        variables.iter().for_each(|_| self.line("}"));
    }

    /// The element whose bits are the low ones of an index.
    fn element_from(&mut self, index: &str) -> String {
        let mask = self.constant(self.mask() as i64);
        let masked = self.value(format!("arith.andi {index}, {mask} : index"));
        let bits = self.value(format!("arith.index_cast {masked} : index to i{}", self.bits));
        if self.is_float() {
            self.value(format!("arith.bitcast {bits} : i{} to {}", self.bits, self.element))
        } else {
            bits
        }
    }

    fn add_to_checksum(&mut self, mut element: String) {
        if self.is_float() {
            element =
                self.value(format!("arith.bitcast {element} : {} to i{}", self.element, self.bits));
        }
        let wide = self.value(format!("arith.extui {element} : i{} to i64", self.bits));
        let (old, factor) = (
            self.value("memref.load %sum[] : memref<i64>"),
            self.value(format!("arith.constant {CHECKSUM_FACTOR} : i64")),
        );
        let scaled = self.value(format!("arith.muli {old}, {factor} : i64"));
        let new = self.value(format!("arith.addi {scaled}, {wide} : i64"));
        self.line(format!("memref.store {new}, %sum[] : memref<i64>"));
    }

    fn play_read(&mut self, view: &View, index: &[i64]) {
        let cell = self.buffers[view.buffer].cells[view.position(index)];
        self.checksum = self.checksum.wrapping_mul(CHECKSUM_FACTOR).wrapping_add(cell);
    }

    fn play_write(&mut self, view: &View, index: &[i64], value: u64) {
        self.buffers[view.buffer].cells[view.position(index)] = value & self.mask();
    }

    pub(super) fn read_all(&mut self, view: &View) {
        self.each_element(view, |this, dialect, subscript, _| {
            let element = this.value(format!("{dialect}.load {subscript}"));
            this.add_to_checksum(element);
        });
        view.indices().iter().for_each(|index| self.play_read(view, index));
    }

    /// Gives each element a hash of its loop variables.
    pub(super) fn write_all(&mut self, view: &View) {
        const FACTOR: i64 = 0x2545_F491_4F6C_DD1D;
        const SHIFT: i64 = 36;
        let (seed, mut first) = (self.rng.range(1..=1 << 40), 0);
        self.each_element(view, |this, dialect, subscript, variables| {
            first = i64::from(dialect == "affine");
            let (mut hash, factor, shift) =
                (this.constant(seed), this.constant(FACTOR), this.constant(SHIFT));
            for variable in variables {
                hash = this.value(format!("arith.xori {hash}, {variable} : index"));
                hash = this.value(format!("arith.muli {hash}, {factor} : index"));
            }
            let hash = this.value(format!("arith.shrui {hash}, {shift} : index"));
            let element = this.element_from(&hash);
            this.line(format!("{dialect}.store {element}, {subscript}"));
        });
        for index in view.indices() {
            let hash =
                index.iter().fold(seed, |hash, at| (hash ^ (at + first)).wrapping_mul(FACTOR));
            self.play_write(view, &index, hash.cast_unsigned() >> SHIFT);
        }
    }

    /// A random element with its subscript, and a random value with its name.
    fn one_element(&mut self, view: &View) -> (Vec<i64>, String, u64, String) {
        let index: Vec<_> = view.sizes.iter().map(|&size| self.rng.range(0..=size - 1)).collect();
        let names: Vec<_> = index
            .iter()
            .map(|&at| if self.rng.chance(50) { self.hidden(at) } else { self.constant(at) })
            .collect();
        let bits = self.rng.bits() & self.mask();
        let constant = self.constant(bits as i64);
        (index, format!("{}[{}]", view.name, names.join(", ")), bits, self.element_from(&constant))
    }

    fn write_one(&mut self, view: &View) {
        let (index, subscript, bits, element) = self.one_element(view);
        self.line(format!("memref.store {element}, {subscript} : {}", self.show(view.ty)));
        self.play_write(view, &index, bits);
    }

    fn update_one(&mut self, view: &View) {
        let (index, subscript, bits, operand) = self.one_element(view);
        let (ty, element, old) = (self.show(view.ty), self.element, self.fresh("%old"));
        let cell = self.buffers[view.buffer].cells[view.position(&index)];
        let kinds = [
            ("maxu", "maxui", cell.max(bits)),
            ("ori", "ori", cell | bits),
            ("addi", "addi", cell + bits),
        ];
        // A sum may carry past the mask of a 32-bit element.
        let (kind, op, new) = *self.rng.pick(&kinds[..2 + usize::from(self.bits < 32)]);
        let combine = format!("{old}_new = arith.{op} {old}_was, {operand} : {element}");
        let atomic = match self.rng.chance(60) {
            true => format!(
                "{old}_was = memref.atomic_rmw {kind} {operand}, {subscript} : ({element}, {ty}) -> {element}"
            ),
            false => {
                let body = format!(
                    "^bb0({old}_in: {element}): {} memref.atomic_yield {old}_new : {element}",
                    combine.replace("_was", "_in")
                );
                format!("{old}_was = memref.generic_atomic_rmw {subscript} : {ty} {{ {body} }}")
            }
        };
        if self.bits < 8 {
            self.line(format!("{ONLY_IN_TEXT}{atomic}"));
            self.line(format!("{ONLY_RUNNABLE}{old}_was = memref.load {subscript} : {ty} {combine} memref.store {old}_new, {subscript} : {ty}"));
        } else {
            self.line(atomic);
        }
        self.add_to_checksum(format!("{old}_was"));
        self.play_read(view, &index);
        self.play_write(view, &index, new);
    }

    /// Copies between `view` and a new buffer. A copy out of a buffer that is never read goes to
    /// another such.
    fn copy(&mut self, view: &View) -> Result<()> {
        let other = self.allocate(view.sizes.clone(), self.buffers[view.buffer].is_read)?;
        let (from, to) = if self.rng.chance(50) { (view, &other) } else { (&other, view) };
        self.line(format!(
            "memref.copy {}, {} : {} to {}",
            from.name,
            to.name,
            self.show(from.ty),
            self.show(to.ty)
        ));
        for index in view.indices() {
            self.play_write(to, &index, self.buffers[from.buffer].cells[from.position(&index)]);
        }
        Ok(())
    }

    /// Does `action` in a function that gets `view` as an argument.
    fn in_function(&mut self, view: &View, action: fn(&mut Self, &View)) {
        let (function, ty) = (self.fresh(&format!("@{}_visit", self.name)), self.show(view.ty));
        let outer = std::mem::take(&mut self.body);
        action(self, view);
        let body = std::mem::replace(&mut self.body, outer);
        self.symbols += &format!(
            "func.func {function}({}: {ty}, %sum: memref<i64>) {{\n{body}  return\n}}\n",
            view.name
        );
        self.line(format!("func.call {function}({}, %sum) : ({ty}, memref<i64>) -> ()", view.name));
    }
}
