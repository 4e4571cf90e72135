//! Reads, writes, atomic updates and copies, written out and played on the generator's buffers.

use ir_attrs::{Dim, Result};

use super::{Generator, ONLY_IN_TEXT, ONLY_RUNNABLE, View};

const CHECKSUM_FACTOR: u64 = 1_000_003;

impl Generator<'_> {
    pub(super) fn access(&mut self, view: &View) -> Result<()> {
        if self.has_vectors {
            (0..2).for_each(|_| self.vector_access(view));
            return Ok(());
        }
        let is_read = self.buffers[view.buffer].is_read;
        match self.rng.below(if is_read { 14 } else { 5 }) {
            0 | 1 => self.write_all(view),
            2 => self.write_one(view),
            3 => self.copy(view)?,
            4 => self.prefetch(view),
            5 if !self.is_float() => self.update_one(view),
            6 | 7 => self.in_function(view, Self::write_all),
            8 => self.in_function(view, Self::read_all),
            9 | 10 => self.copy_within(view)?,
            _ => self.read_all(view),
        }
        Ok(())
    }

    /// Writes a nest of loops over `view` around `body`, which gets the dialect and the subscript.
    fn each_element(&mut self, view: &View, body: impl FnOnce(&mut Self, &str, &str, &[String])) {
        let (ty, dialect) = (self.show(view.ty), *self.rng.pick(&["memref", "affine"]));
        let (zero, one) = (self.constant(0), self.constant(1));
        let size = |dim: usize| {
            if dialect == "affine" && !self.nests.is_empty() {
                // A size from inside a nest need not be a symbol.
                return self.constant(view.sizes[dim]);
            }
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
    pub(super) fn element_from(&mut self, index: &str) -> String {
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
        self.add_wide_to_checksum(&wide);
    }

    pub(super) fn add_wide_to_checksum(&mut self, wide: &str) {
        let (old, factor) = (
            self.value("memref.load %sum[] : memref<i64>"),
            self.value(format!("arith.constant {CHECKSUM_FACTOR} : i64")),
        );
        let scaled = self.value(format!("arith.muli {old}, {factor} : i64"));
        let new = self.value(format!("arith.addi {scaled}, {wide} : i64"));
        self.line(format!("memref.store {new}, %sum[] : memref<i64>"));
    }

    fn play_read(&mut self, view: &View, index: &[i64]) {
        self.play_checksum(self.buffers[view.buffer].cells[view.position(index)]);
    }

    pub(super) fn play_checksum(&mut self, value: u64) {
        self.checksum = self.checksum.wrapping_mul(CHECKSUM_FACTOR).wrapping_add(value);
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
            // Not in `index`, whose width depends on the target.
            let [mut hash, factor, shift] =
                [seed, FACTOR, SHIFT].map(|it| this.value(format!("arith.constant {it} : i64")));
            for variable in variables {
                let variable = this.value(format!("arith.index_cast {variable} : index to i64"));
                hash = this.value(format!("arith.xori {hash}, {variable} : i64"));
                hash = this.value(format!("arith.muli {hash}, {factor} : i64"));
            }
            let hash = this.value(format!("arith.shrui {hash}, {shift} : i64"));
            let hash = this.value(format!("arith.index_cast {hash} : i64 to index"));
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

    /// A prefetch may name an element that does not exist.
    fn prefetch(&mut self, view: &View) {
        let mut index = |&size: &i64| {
            let at = self.rng.range(-1..=size + 1);
            self.hidden(at)
        };
        let (indices, ty): (Vec<_>, _) =
            (view.sizes.iter().map(&mut index).collect(), self.show(view.ty));
        self.line(format!(
            "memref.prefetch {}[{}], read, locality<3>, data : {ty}",
            view.name,
            indices.join(", ")
        ));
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
        self.copy_between(from, to);
        Ok(())
    }

    /// Copies between two runs of one buffer, which mostly overlap.
    fn copy_within(&mut self, view: &View) -> Result<()> {
        let (room, step) =
            (self.buffers[view.buffer].cells.len() as i64, *self.rng.pick(&[1, 1, 1, 2]));
        let most = (room - 1) / step + 1;
        let length = self.rng.range((most + 1) / 2..=most);
        let mut side = || {
            let offset = self.rng.range(0..=room - 1 - (length - 1) * step);
            let run = self.reinterpret_as(view.clone(), offset, vec![length], vec![step], 15)?;
            Result::<_>::Ok(if self.rng.chance(40) { self.carry(run) } else { run })
        };
        let (from, to) = (side()?, side()?);
        self.copy_between(&from, &to);
        Ok(())
    }

    /// If both types are contiguous, all is read before anything is written.
    fn copy_between(&mut self, from: &View, to: &View) {
        self.line(format!(
            "memref.copy {}, {} : {} to {}",
            from.name,
            to.name,
            self.show(from.ty),
            self.show(to.ty)
        ));
        let is_block = |view: &View| {
            let strides = super::row_major(&view.sizes, 1).into_iter().map(Dim::new);
            let ty = self.memref(view.ty);
            let typed = ty.strides_and_offset(self.ctx).expect("views are strided");
            let is_identity = view.sizes.len() == 1 && typed.offset() == Dim::new(0);
            (is_identity || !self.shape(view.ty).contains(&Dim::DYNAMIC))
                && strides.eq(typed.strides().iter().copied())
        };
        let old = (is_block(from) && is_block(to)).then(|| self.buffers[from.buffer].cells.clone());
        for index in from.indices() {
            let cells = old.as_ref().unwrap_or(&self.buffers[from.buffer].cells);
            self.play_write(to, &index, cells[from.position(&index)]);
        }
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
