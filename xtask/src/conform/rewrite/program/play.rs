//! Running a program's tree.

use super::ops::{Promises, Ty};
use super::{Body, Id, SIDE, Statement};

pub(super) const MULTIPLIER: u64 = 0x100_0000_01b3;

/// Where a view lies in the buffer.
#[derive(Clone, Copy, Default)]
struct View {
    offset: i64,
    sizes: [i64; 2],
    strides: [i64; 2],
}

/// One run. Its tables are by [`Id`].
pub(super) struct Played {
    pub checksum: u64,
    /// The ops that would not be defined, and so are zero instead.
    pub is_dropped: Vec<bool>,
    pub held: Vec<Promises>,
    pub bits: Vec<u64>,
    views: Vec<View>,
    cells: Vec<u64>,
}

pub(super) fn until_defined(body: &Body, types: &[Ty]) -> Played {
    let mut is_dropped = vec![false; types.len()];
    loop {
        let mut played = Played {
            checksum: 0,
            is_dropped: is_dropped.clone(),
            held: vec![Promises::ALL; types.len()],
            bits: vec![0; types.len()],
            views: vec![View::default(); types.len()],
            cells: (0..(SIDE * SIDE) as u64).collect(),
        };
        match played.run(body, types) {
            Ok(_) => return played,
            Err(undefined) => is_dropped[undefined] = true,
        }
    }
}

impl Played {
    fn index(&self, value: Id) -> i64 {
        self.bits[value] as i64
    }

    fn cell(&mut self, view: Id, indices: [Id; 2]) -> &mut u64 {
        let (View { offset, strides, .. }, [row, column]) =
            (self.views[view], indices.map(|it| self.index(it)));
        &mut self.cells[(offset + row * strides[0] + column * strides[1]) as usize]
    }

    fn assign(&mut self, values: impl Iterator<Item = Id>, bits: &[u64]) {
        values.zip(bits).for_each(|(value, &bits)| self.bits[value] = bits);
    }

    /// What the body yields, or the first op that is not defined.
    fn run(&mut self, body: &Body, types: &[Ty]) -> Result<Vec<u64>, Id> {
        body.statements.iter().try_for_each(|statement| self.step(statement, types))?;
        Ok(body.yields.iter().map(|&value| self.bits[value]).collect())
    }

    fn step(&mut self, statement: &Statement, types: &[Ty]) -> Result<(), Id> {
        match *statement {
            Statement::Constant { result, bits, .. } => self.bits[result] = bits,
            Statement::Compute { result, .. } if self.is_dropped[result] => {}
            Statement::Compute { result, operation, ref operands } => {
                let (from, inputs) =
                    (types[operands[operands.len() - 1]], operands.iter().map(|&it| self.bits[it]));
                let inputs = Vec::from_iter(inputs);
                self.bits[result] = operation
                    .apply(from, types[result], &inputs, &mut self.held[result])
                    .ok_or(result)?;
            }
            Statement::Observe(value) => {
                let is_nan =
                    types[value] == Ty::F32 && f32::from_bits(self.bits[value] as u32).is_nan();
                let seen = if is_nan { 0 } else { self.bits[value] };
                self.checksum = (self.checksum ^ seen).wrapping_mul(MULTIPLIER).wrapping_add(1);
            }
            Statement::Choose { selector, ref arms, ref results, .. } => {
                let arm = (self.bits[selector] as usize).min(arms.len() - 1);
                let yielded = self.run(&arms[arm], types)?;
                self.assign(results.iter().copied(), &yielded);
            }
            Statement::Loop { bounds, variable, ref carried, ref body, .. } => {
                let [lower, upper, step] = bounds.map(|it| self.index(it));
                let mut current = Vec::from_iter(carried.iter().map(|it| self.bits[it.initial]));
                for index in (lower..upper).step_by(step as usize) {
                    self.bits[variable] = index as u64;
                    self.assign(carried.iter().map(|it| it.argument), &current);
                    current = self.run(body, types)?;
                }
                self.assign(carried.iter().map(|it| it.result), &current);
            }
            Statement::Buffer(result) => {
                self.views[result] = View { offset: 0, sizes: [SIDE; 2], strides: [SIDE, 1] }
            }
            Statement::Subview { result, source, lists } => {
                let (from, [offsets, sizes, steps]) =
                    (self.views[source], lists.map(|it| it.map(|it| self.index(it))));
                let offset =
                    from.offset + offsets[0] * from.strides[0] + offsets[1] * from.strides[1];
                self.views[result] = View {
                    offset,
                    sizes,
                    strides: [0, 1].map(|dim| from.strides[dim] * steps[dim]),
                };
            }
            Statement::Transpose { result, source } => {
                self.views[result] = self.views[source];
                self.views[result].sizes.reverse();
                self.views[result].strides.reverse();
            }
            Statement::Rebuild { result, source } => self.views[result] = self.views[source],
            Statement::Size { result, view, dim } => {
                self.bits[result] = self.views[view].sizes[self.bits[dim] as usize] as u64;
            }
            Statement::Load { result, view, indices } => {
                self.bits[result] = *self.cell(view, indices)
            }
            Statement::Store { value, view, indices } => {
                *self.cell(view, indices) = self.bits[value]
            }
        }
        Ok(())
    }
}
