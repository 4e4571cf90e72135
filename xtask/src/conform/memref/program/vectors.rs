//! Accesses that move vectors, written out and played on the generator's buffers.

use ir_attrs::Dim;

use super::{Generator, Target, View};

/// Lane `n` of a vector that is read counts `2 * n + 1` times this.
const WEIGHT: u64 = 0x9E37_79B9;

/// LLVM takes long over vectors with more lanes than this.
const LONGEST_ROW: i64 = 36;

/// For each lane in row-major order, the cell that it moves, if any.
type Cells = Vec<Option<usize>>;

/// A vector of elements or of `i1`.
struct Vector {
    name: String,
    lanes: Vec<u64>,
}

fn vector_type(shape: &[i64], element: &str) -> String {
    let sizes: String = shape.iter().map(|size| format!("{size}x")).collect();
    format!("vector<{sizes}{element}>")
}

fn points(shape: &[i64]) -> Vec<Vec<i64>> {
    let extend = |outer: Vec<Vec<i64>>, &size: &i64| {
        outer.iter().flat_map(|point| (0..size).map(|at| [point, &[at][..]].concat())).collect()
    };
    shape.iter().fold(vec![Vec::new()], extend)
}

fn nested(lanes: &[impl ToString], shape: &[i64]) -> String {
    let Some((&size, inner)) = shape.split_first() else { return lanes[0].to_string() };
    let rows = lanes.chunks(lanes.len() / size as usize).map(|row| nested(row, inner));
    format!("[{}]", Vec::from_iter(rows).join(", "))
}

impl Generator<'_> {
    pub(super) fn vector_access(&mut self, view: &View) {
        let layout = self.memref(view.ty).strides_and_offset(self.ctx).expect("views are strided");
        let has_rows = layout.strides().last() == Some(&Dim::new(1));
        let is_read = self.buffers[view.buffer].is_read && self.rng.chance(50);
        match self.rng.below(if has_rows { 14 } else { 5 }) {
            0 if self.target != Target::Narrow && !is_read => self.fill(view),
            0..5 => self.transfer(view, is_read, has_rows),
            5..8 => self.block(view, is_read),
            8 | 9 => self.sweep(view, is_read),
            10 | 11 => self.masked(view, is_read),
            12 => self.scattered(view, is_read),
            _ => self.compressed(view, is_read),
        }
    }

    /// A vector with these `lanes` as `i32`, whose values the compiler cannot see.
    fn opaque_vector(&mut self, lanes: &[impl ToString], shape: &[i64]) -> (String, String) {
        let (ty, zero) = (vector_type(shape, "i32"), self.hidden(0));
        let constant = self.value(format!("arith.constant dense<{}> : {ty}", nested(lanes, shape)));
        let zero = self.value(format!("arith.index_cast {zero} : index to i32"));
        let zeros = self.value(format!("vector.broadcast {zero} : i32 to {ty}"));
        (self.value(format!("arith.addi {constant}, {zeros} : {ty}")), ty)
    }

    fn random_vector(&mut self, shape: &[i64]) -> Vector {
        let lanes = Vec::from_iter(points(shape).iter().map(|_| self.rng.bits() & self.mask()));
        let (mut name, wide) = self.opaque_vector(&lanes, shape);
        let bits = vector_type(shape, &format!("i{}", self.bits));
        if self.bits < 32 {
            name = self.value(format!("arith.trunci {name} : {wide} to {bits}"));
        }
        if self.is_float() {
            let ty = vector_type(shape, self.element);
            name = self.value(format!("arith.bitcast {name} : {bits} to {ty}"));
        }
        Vector { name, lanes }
    }

    /// A mask that leaves out at least the lanes that are not `allowed`.
    fn random_mask(&mut self, shape: &[i64], allowed: &[bool]) -> Vector {
        let percent = *self.rng.pick(&[0, 30, 60, 60, 90, 100]);
        let lanes =
            Vec::from_iter(allowed.iter().map(|&it| u64::from(it && self.rng.chance(percent))));
        let (name, wide) = self.opaque_vector(&lanes, shape);
        let name =
            self.value(format!("arith.trunci {name} : {wide} to {}", vector_type(shape, "i1")));
        Vector { name, lanes }
    }

    fn subscript(&mut self, view: &View, index: &[i64]) -> String {
        let percent = *self.rng.pick(&[0, 50, 100]);
        let name =
            |&at: &i64| if self.rng.chance(percent) { self.hidden(at) } else { self.constant(at) };
        format!("{}[{}]", view.name, Vec::from_iter(index.iter().map(name)).join(", "))
    }

    fn random_index(&mut self, view: &View) -> Vec<i64> {
        let at = |&size: &i64| match self.rng.below(4) {
            0 => 0,
            1 => self.rng.range(0..=size - 1) & !7,
            _ => self.rng.range(0..=size - 1),
        };
        view.sizes.iter().map(at).collect()
    }

    /// At most `room`, and often a whole number of words.
    fn random_length(&mut self, room: i64) -> i64 {
        let room = room.min(LONGEST_ROW);
        let length = self.rng.range(1..=room).max(self.rng.range(1..=room));
        if self.rng.chance(40) { 1 << length.ilog2() } else { length }
    }

    fn add_vector_to_checksum(&mut self, mut name: String, shape: &[i64]) {
        let (count, bits) = (shape.iter().product::<i64>(), format!("i{}", self.bits));
        let [integers, wide] = [&*bits, "i64"].map(|element| vector_type(shape, element));
        if self.is_float() {
            let ty = vector_type(shape, self.element);
            name = self.value(format!("arith.bitcast {name} : {ty} to {integers}"));
        }
        let row = vector_type(&[count], "i64");
        let name = self.value(format!("arith.extui {name} : {integers} to {wide}"));
        let flatten = if shape.is_empty() { "broadcast" } else { "shape_cast" };
        let name = self.value(format!("vector.{flatten} {name} : {wide} to {row}"));
        let weights = Vec::from_iter((0..count as u64).map(|lane| (2 * lane + 1) * WEIGHT));
        let weights = self.value(format!("arith.constant dense<{weights:?}> : {row}"));
        let products = self.value(format!("arith.muli {name}, {weights} : {row}"));
        let sum = self.value(format!("vector.reduction <add>, {products} : {row} into i64"));
        self.add_wide_to_checksum(&sum);
    }

    /// A lane with no cell has its value in `rest`.
    fn play_vector_read(&mut self, view: &View, cells: &Cells, rest: &[u64]) {
        let held = &self.buffers[view.buffer].cells;
        let lanes = cells.iter().enumerate().map(|(lane, cell)| {
            let value = cell.map_or_else(|| rest[lane], |cell| held[cell]);
            value.wrapping_mul((2 * lane as u64 + 1) * WEIGHT)
        });
        self.play_checksum(lanes.fold(0, u64::wrapping_add));
    }

    fn play_vector_write(&mut self, view: &View, cells: &Cells, lanes: &[u64]) {
        for (cell, &lane) in cells.iter().zip(lanes) {
            cell.iter().for_each(|&cell| self.buffers[view.buffer].cells[cell] = lane);
        }
    }

    /// Writes out an op that is `read` or `write`, and plays it. `data` is stored or falls through.
    fn emit(
        &mut self,
        view: &View,
        op: &str,
        is_read: bool,
        shape: &[i64],
        cells: &Cells,
        data: &Vector,
    ) {
        if is_read {
            let loaded = self.value(op);
            self.add_vector_to_checksum(loaded, shape);
            self.play_vector_read(view, cells, &data.lanes);
        } else {
            self.line(op);
            self.play_vector_write(view, cells, &data.lanes);
        }
    }

    /// The cell that is `distance` further along the last dimension, if the view has it.
    fn along_row(view: &View, index: &[i64], distance: i64) -> Option<usize> {
        let (&last, outer) = index.split_last()?;
        let is_inside = (0..view.sizes[outer.len()]).contains(&(last + distance));
        is_inside.then(|| view.position(&[outer, &[last + distance]].concat()))
    }

    fn plain_op(
        &self,
        view: &View,
        dialect: &str,
        place: &str,
        stored: Option<&Vector>,
        shape: &[i64],
    ) -> String {
        let types = format!("{}, {}", self.show(view.ty), vector_type(shape, self.element));
        match stored {
            Some(data) => format!("{dialect}store {}, {place} : {types}", data.name),
            None => format!("{dialect}load {place} : {types}"),
        }
    }

    fn block(&mut self, view: &View, is_read: bool) {
        let (index, rank) = (self.random_index(view), view.sizes.len());
        let first = rank - self.rng.pick(&[1, 1, 2, 3]).min(&rank);
        let limit = |dim: usize| if dim + 1 == rank { LONGEST_ROW >> (dim - first) } else { 3 };
        let shape = Vec::from_iter(
            (first..rank)
                .map(|dim| self.random_length(limit(dim).min(view.sizes[dim] - index[dim]))),
        );
        let cell = |point: &Vec<i64>| {
            let mut at = index.clone();
            at[first..].iter_mut().zip(point).for_each(|(at, step)| *at += step);
            Some(view.position(&at))
        };
        let (cells, data) = (points(&shape).iter().map(cell).collect(), self.random_vector(&shape));
        let (dialect, place) = match shape.len() == 1 && self.rng.chance(25) {
            true => ("affine.vector_", format!("{}{index:?}", view.name)),
            false => ("vector.", self.subscript(view, &index)),
        };
        let op = self.plain_op(view, dialect, &place, (!is_read).then_some(&data), &shape);
        self.emit(view, &op, is_read, &shape, &cells, &data);
    }

    /// A loop along a row, from whose bounds a pass may tell that each access is aligned.
    fn sweep(&mut self, view: &View, is_read: bool) {
        let index = self.random_index(view);
        let (&start, outer) = index.split_last().expect("the view has rows");
        let room = view.sizes[outer.len()] - start;
        let length = self.random_length((room + 1) / 2);
        let step = length + *self.rng.pick(&[0, 0, 0, 1, 2]);
        let (data, variable) = (self.random_vector(&[length]), self.fresh("%i"));
        let mut names = Vec::from_iter(outer.iter().map(|&at| self.constant(at)));
        names.push(variable.clone());
        let end = start + room - length + 1;
        let [from, to, by] = [start, end, step].map(|number| self.constant(number));
        self.line(format!("scf.for {variable} = {from} to {to} step {by} {{"));
        let place = format!("{}[{}]", view.name, names.join(", "));
        let op = self.plain_op(view, "vector.", &place, (!is_read).then_some(&data), &[length]);
        for distance in (0..end - start).step_by(step as usize) {
            let cells =
                (0..length).map(|lane| Self::along_row(view, &index, distance + lane)).collect();
            match (distance, is_read) {
                (0, _) => self.emit(view, &op, is_read, &[length], &cells, &data),
                (_, true) => self.play_vector_read(view, &cells, &[]),
                (_, false) => self.play_vector_write(view, &cells, &data.lanes),
            }
        }
        self.line("}");
    }

    /// Writes out one of the ops that take a mask and a vector. `offsets` are a name and a type.
    fn masked_op(
        &mut self,
        (view, index): (&View, &[i64]),
        (name, is_read): (&str, bool),
        offsets: Option<(String, String)>,
        (mask, cells): (&Vector, &Cells),
    ) {
        let shape = [cells.len() as i64];
        let (data, place) = (self.random_vector(&shape), self.subscript(view, index));
        let (offsets, their_type) =
            offsets.map(|(name, ty)| (format!("[{name}]"), format!("{ty}, "))).unwrap_or_default();
        let [mask_type, ty] = ["i1", self.element].map(|element| vector_type(&shape, element));
        let op = format!(
            "vector.{name} {place}{offsets}, {}, {} : {}, {their_type}{mask_type}, {ty}{}",
            mask.name,
            data.name,
            self.show(view.ty),
            if is_read { format!(" into {ty}") } else { String::new() }
        );
        self.emit(view, &op, is_read, &shape, cells, &data);
    }

    /// A mask for `cells`, which then keep only the lanes that it has.
    fn mask_for(&mut self, cells: &mut Cells) -> Vector {
        let allowed = Vec::from_iter(cells.iter().map(Option::is_some));
        let mask = self.random_mask(&[cells.len() as i64], &allowed);
        cells
            .iter_mut()
            .zip(&mask.lanes)
            .for_each(|(cell, &is_set)| *cell = cell.filter(|_| is_set == 1));
        mask
    }

    fn masked(&mut self, view: &View, is_read: bool) {
        let index = self.random_index(view);
        let length = self.random_length(view.sizes[index.len() - 1] + 2);
        let mut cells = (0..length).map(|lane| Self::along_row(view, &index, lane)).collect();
        let (mask, name) =
            (self.mask_for(&mut cells), if is_read { "maskedload" } else { "maskedstore" });
        self.masked_op((view, &index), (name, is_read), None, (&mask, &cells));
    }

    fn scattered(&mut self, view: &View, is_read: bool) {
        let index = self.random_index(view);
        let (last, size) = (index[index.len() - 1], view.sizes[index.len() - 1]);
        let mut distances = Vec::from_iter(-last - 1..=size - last);
        self.rng.shuffle(&mut distances);
        distances.truncate(self.rng.range(1..=9) as usize);
        if is_read {
            distances.push(distances[0]);
        }
        let mut cells = distances.iter().map(|&it| Self::along_row(view, &index, it)).collect();
        let (mask, name) = (self.mask_for(&mut cells), if is_read { "gather" } else { "scatter" });
        let offsets = self.opaque_vector(&distances, &[distances.len() as i64]);
        self.masked_op((view, &index), (name, is_read), Some(offsets), (&mask, &cells));
    }

    fn compressed(&mut self, view: &View, is_read: bool) {
        let index = self.random_index(view);
        let length =
            self.random_length(view.sizes[index.len() - 1] - index[index.len() - 1]).min(16);
        let (mask, mut distances) =
            (self.random_mask(&[length], &vec![true; length as usize]), 0..);
        let cell = |&is_set: &u64| {
            (is_set == 1).then(|| Self::along_row(view, &index, distances.next()?))?
        };
        let (cells, name) = (
            mask.lanes.iter().map(cell).collect(),
            if is_read { "expandload" } else { "compressstore" },
        );
        self.masked_op((view, &index), (name, is_read), None, (&mask, &cells));
    }

    fn transfer(&mut self, view: &View, is_read: bool, has_rows: bool) {
        let (index, rank) = (self.random_index(view), view.sizes.len());
        let mut dims = Vec::from_iter(
            (0..rank).filter(|&dim| self.rng.chance(if dim + 1 == rank { 85 } else { 45 })),
        );
        dims.drain(..dims.len().saturating_sub(3));
        // The reference lowers a transfer along no dimension only where rows are contiguous.
        if dims.is_empty() && !has_rows {
            dims.extend(rank.checked_sub(1));
        }
        let longest = LONGEST_ROW >> dims.len().saturating_sub(1);
        let mut length = |dim: usize| {
            let (room, limit) =
                (view.sizes[dim] - index[dim], if dim + 1 == rank { longest } else { 3 });
            let extra = *self.rng.pick(&[0, 0, 2]);
            self.random_length(room + extra).min(limit)
        };
        let mask_shape = Vec::from_iter(dims.iter().map(|&dim| length(dim)));
        // Each axis, as a position in the mask, unless it repeats.
        let mut axes = Vec::from_iter((0..dims.len()).map(Some));
        // It fails on some masks whose axes are permuted or skip a dimension. Two passes remove those.
        let is_split = matches!(self.target, Target::Flatten | Target::Narrow) && rank > 1;
        let has_gap = dims.windows(2).any(|pair| pair[0] + 1 != pair[1]);
        let has_mask = !dims.is_empty() && (is_split || !has_gap) && self.rng.chance(35);
        let may_permute = !has_mask || is_split;
        if may_permute && is_read && dims.len() < 3 && self.rng.chance(15) {
            axes.insert(0, None);
        }
        if may_permute && self.rng.chance(30) {
            self.rng.shuffle(&mut axes);
        }
        let shape = Vec::from_iter(axes.iter().map(|axis| axis.map_or(2, |at| mask_shape[at])));
        let mask =
            has_mask.then(|| self.random_mask(&mask_shape, &vec![true; points(&mask_shape).len()]));

        let (mut cells, mut is_masked) = (Cells::new(), Vec::new());
        for point in points(&shape) {
            let (mut at, mut in_mask) = (index.clone(), vec![0; dims.len()]);
            for (axis, step) in
                axes.iter().zip(point).filter_map(|(axis, step)| Some(((*axis)?, step)))
            {
                (at[dims[axis]], in_mask[axis]) = (at[dims[axis]] + step, step);
            }
            let lane = in_mask.iter().zip(&mask_shape).fold(0, |lane, (at, size)| lane * size + at);
            let is_off = mask.as_ref().is_some_and(|mask| mask.lanes[lane as usize] == 0);
            let is_inside = at.iter().zip(&view.sizes).all(|(at, size)| at < size);
            cells.push((is_inside && !is_off).then(|| view.position(&at)));
            is_masked.push(is_off);
        }
        let mut in_bounds = |axis: &Option<usize>| {
            axis.is_none_or(|at| {
                index[dims[at]] + mask_shape[at] <= view.sizes[dims[at]] && self.rng.chance(65)
            })
        };
        let in_bounds = Vec::from_iter(axes.iter().map(&mut in_bounds));
        let names = |dims: &mut dyn Iterator<Item = Option<usize>>| {
            Vec::from_iter(dims.map(|dim| dim.map_or("0".to_owned(), |dim| format!("d{dim}"))))
                .join(", ")
        };
        let attributes = format!(
            "{{in_bounds = {in_bounds:?}, permutation_map = affine_map<({}) -> ({})>}}",
            names(&mut (0..rank).map(Some)),
            names(&mut axes.iter().map(|axis| Some(dims[(*axis)?]))),
        );

        let (place, mut data) = (self.subscript(view, &index), self.random_vector(&shape));
        let (memref, ty) = (self.show(view.ty), vector_type(&shape, self.element));
        let is_wrapped = self.rng.chance(40);
        let own = mask
            .as_ref()
            .filter(|_| !is_wrapped)
            .map(|it| format!(", {}", it.name))
            .unwrap_or_default();
        // The reference cannot lower a `passthru`, and only packing is sure to remove it.
        let has_passthru =
            is_read && is_wrapped && self.target == Target::Narrow && self.rng.chance(40);
        let mut op = if is_read {
            let bits = self.rng.bits() & self.mask();
            let padding = self.constant(bits as i64);
            let padding = self.element_from(&padding);
            let lanes = data.lanes.iter_mut().zip(is_masked);
            lanes
                .filter(|&(_, is_off)| !(is_off && has_passthru))
                .for_each(|(lane, _)| *lane = bits);
            format!("vector.transfer_read {place}, {padding}{own} {attributes} : {memref}, {ty}")
        } else {
            format!(
                "vector.transfer_write {}, {place}{own} {attributes} : {ty}, {memref}",
                data.name
            )
        };
        if let Some(mask) = mask.filter(|_| is_wrapped) {
            let passthru = if has_passthru { format!(", {}", data.name) } else { String::new() };
            let result = if is_read { format!(" -> {ty}") } else { String::new() };
            let mask_type = vector_type(&mask_shape, "i1");
            op = format!("vector.mask {}{passthru} {{ {op} }} : {mask_type}{result}", mask.name);
        }
        self.emit(view, &op, is_read, &shape, &cells, &data);
    }

    fn fill(&mut self, view: &View) {
        let bits = self.rng.bits() & self.mask();
        let constant = self.constant(bits as i64);
        let (value, element, ty) = (self.element_from(&constant), self.element, self.show(view.ty));
        self.line(format!("linalg.fill ins({value} : {element}) outs({} : {ty})", view.name));
        let cells: Cells = view.indices().iter().map(|index| Some(view.position(index))).collect();
        self.play_vector_write(view, &cells, &vec![bits; cells.len()]);
    }
}
