//! Drawing a program, with a leaning towards the shapes that folds and patterns look for.

use super::ops::{self, Operation, Ty};
use super::{Body, Carried, Form, Id, SIDE, Statement};
use crate::rng::Rng;

const BOOL: Ty = Ty::Int(1);
const ELEMENT: Ty = Ty::Int(32);
const INTEGERS: &[Ty] = &[BOOL, Ty::Int(8), Ty::Int(8), Ty::Int(16), ELEMENT, Ty::Int(64)];
const FLOATS: &[f32] = &[
    0.0,
    -0.0,
    1.0,
    1.0,
    -1.0,
    0.1,
    2.5,
    -3.5,
    1e-40,
    3e38,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

struct Drawer<'r> {
    rng: &'r mut Rng,
    types: Vec<Ty>,
    /// The values in scope, and the views with their sizes.
    values: Vec<Id>,
    views: Vec<(Id, [i64; 2])>,
    /// The operands of the latest ops, which an op that undoes them takes again.
    recent: Vec<Id>,
    body: Body,
    depth: usize,
    /// The type that most ops have, so that they feed one another.
    favourite: Ty,
}

/// The body of a function, and the type of each value.
pub(super) fn body(rng: &mut Rng) -> (Body, Vec<Ty>) {
    let favourite = *rng.pick(&[INTEGERS, &[Ty::Index, Ty::Index, Ty::F32]].concat());
    let (types, values, views, recent, body) = Default::default();
    let mut drawer = Drawer { rng, types, values, views, recent, body, depth: 0, favourite };
    (drawer.nested(&[], &[], 14), drawer.types)
}

impl Drawer<'_> {
    fn fresh(&mut self, ty: Ty) -> Id {
        self.types.push(ty);
        self.types.len() - 1
    }

    fn define(&mut self, ty: Ty, statement: impl FnOnce(Id) -> Statement) -> Id {
        let result = self.fresh(ty);
        self.body.statements.push(statement(result));
        self.values.push(result);
        result
    }

    fn number(&mut self, ty: Ty, value: i64, hidden_percent: usize) -> Id {
        let (bits, is_hidden) = (ty.cut(value.into()), self.rng.chance(hidden_percent));
        self.define(ty, |result| Statement::Constant { result, bits, is_hidden })
    }

    fn constant(&mut self, ty: Ty, hidden_percent: usize) -> Id {
        let (top, any) = (1i64 << (ty.width() - 1), self.rng.bits() as i64);
        let value = match ty {
            Ty::F32 => self.rng.pick(FLOATS).to_bits().into(),
            Ty::Index => self.rng.range(-3..=9),
            _ => *self.rng.pick(&[
                0,
                0,
                1,
                1,
                -1,
                -1,
                2,
                3,
                7,
                90,
                -100,
                top,
                top.wrapping_sub(1),
                any,
            ]),
        };
        self.number(ty, value, hidden_percent)
    }

    fn name(&mut self, names: &[&'static str]) -> &'static str {
        names[self.rng.below(names.len())]
    }

    fn ty(&mut self) -> Ty {
        match self.rng.chance(60) {
            true => self.favourite,
            false => *self.rng.pick(&[INTEGERS, &[Ty::Index, Ty::F32]].concat()),
        }
    }

    fn operand(&mut self, ty: Ty) -> Id {
        let of_type = |all: &[Id]| {
            let found =
                all.iter().rev().filter(|&&it| self.types[it] == ty && self.values.contains(&it));
            Vec::from_iter(found.copied().take(3))
        };
        let (latest, again) = (of_type(&self.values), of_type(&self.recent));
        match self.rng.below(10) {
            0..3 if !latest.is_empty() => latest[0],
            3..5 if !latest.is_empty() => *self.rng.pick(&latest),
            5..7 if !again.is_empty() => *self.rng.pick(&again),
            7..9 => self.constant(ty, 0),
            _ => self.constant(ty, 80),
        }
    }

    fn compute(&mut self, ty: Ty, operation: Operation, operands: Vec<Id>) -> Id {
        self.recent.extend(&operands);
        self.define(ty, |result| Statement::Compute { result, operation, operands })
    }

    fn apply(&mut self, ty: Ty, operation: Operation, operand_types: &[Ty]) -> Id {
        let operands = operand_types.iter().map(|&ty| self.operand(ty)).collect();
        self.compute(ty, operation, operands)
    }

    fn test(&mut self) -> Id {
        let ty = self.ty();
        let operation = match ty {
            Ty::F32 => Operation::FloatTest(self.name(ops::FLOAT_TESTS)),
            _ => Operation::IntegerTest(self.name(ops::INTEGER_TESTS)),
        };
        self.apply(BOOL, operation, &[ty, ty])
    }

    fn condition(&mut self) -> Id {
        if self.rng.chance(50) { self.test() } else { self.operand(BOOL) }
    }

    fn cast(&mut self) {
        let from = self.values.last().map(|&it| self.types[it]).filter(|&it| it != Ty::View);
        let (from, to) = (from.unwrap_or(self.favourite), self.ty());
        let names = match (from, to) {
            (Ty::Int(a), Ty::Int(b)) if a < b => ["extsi", "extui"],
            (Ty::Int(a), Ty::Int(b)) if a > b => ["trunci", "trunci"],
            (Ty::Int(_), Ty::Index) | (Ty::Index, Ty::Int(_)) => ["index_cast", "index_castui"],
            (Ty::Int(_), Ty::F32) => ["sitofp", "uitofp"],
            (Ty::F32, Ty::Int(2..)) => ["fptosi", "fptoui"],
            _ => return,
        };
        let name = *self.rng.pick(&names);
        self.apply(to, Operation::Cast(name), &[from]);
    }

    fn arithmetic(&mut self) {
        let (ty, kind) = (self.ty(), self.rng.below(10));
        let (operation, count) = match ty {
            Ty::F32 if kind < 3 => (Operation::FloatUnary(self.name(ops::FLOAT_UNARY)), 1),
            Ty::F32 => (Operation::Float(self.name(ops::FLOAT)), 2),
            Ty::Index if kind < 4 => {
                let op = *self.rng.pick(&["floordiv", "ceildiv", "mod", "+", "min"]);
                (
                    Operation::Affine {
                        factor: self.rng.range(-2..=4),
                        op,
                        divisor: self.rng.range(1..=4),
                    },
                    2,
                )
            }
            Ty::Index if kind < 7 => (Operation::Index(self.name(ops::INTEGER)), 2),
            Ty::Int(8..) if kind == 0 => (Operation::BitCount(self.name(ops::BIT_COUNTS)), 1),
            _ => (Operation::Integer(self.name(ops::INTEGER)), 2),
        };
        self.apply(ty, operation, &[ty, ty][..count]);
    }

    /// A body in which `arguments` are in scope, and which yields values of these types.
    fn nested(&mut self, arguments: &[Id], yields: &[Ty], length: usize) -> Body {
        let (outer, values, views) =
            (std::mem::take(&mut self.body), self.values.len(), self.views.len());
        self.values.extend(arguments);
        self.depth += 1;
        (0..length).for_each(|_| self.statement());
        for &ty in yields {
            let value = self.operand(ty);
            self.body.yields.push(value);
        }
        self.depth -= 1;
        self.values.truncate(values);
        self.views.truncate(views);
        std::mem::replace(&mut self.body, outer)
    }

    fn statement(&mut self) {
        match self.rng.below(24) {
            0..2 if self.depth < 3 => self.choose(),
            2..4 if self.depth < 3 => self.repeat(),
            4..7 => self.memory(),
            7..10 => self.cast(),
            10 => _ = self.test(),
            11..13 => {
                let (condition, ty) = (self.condition(), self.ty());
                let operands = vec![condition, self.operand(ty), self.operand(ty)];
                self.compute(ty, Operation::Select, operands);
            }
            _ => (0..self.rng.range(1..=3)).for_each(|_| self.arithmetic()),
        }
        let last = self.values.last().copied().filter(|&it| self.types[it] != Ty::View);
        if let Some(last) = last.filter(|_| self.rng.chance(if self.depth == 1 { 70 } else { 30 }))
        {
            self.body.statements.push(Statement::Observe(last));
        }
    }

    fn passed_types(&mut self) -> Vec<Ty> {
        (0..self.rng.below(4)).map(|_| self.ty()).collect()
    }

    /// Only the function's own region can hold several blocks.
    fn form(&mut self, nested: &[Form]) -> Form {
        if self.depth == 1 && self.rng.chance(35) { Form::Blocks } else { *self.rng.pick(nested) }
    }

    fn choose(&mut self) {
        let is_switch = self.rng.chance(20);
        let selector = if is_switch { self.operand(Ty::Index) } else { self.condition() };
        for _ in 0..if self.rng.chance(25) { 2 } else { 1 } {
            let (types, form) = (self.passed_types(), self.form(&[Form::Structured]));
            let arm = |_| {
                let length = self.rng.below(3);
                self.nested(&[], &types, length)
            };
            let arms = (0..2 + usize::from(is_switch)).map(arm).collect();
            let results = Vec::from_iter(types.iter().map(|&ty| self.fresh(ty)));
            self.values.extend(&results);
            self.body.statements.push(Statement::Choose { selector, arms, results, form });
        }
    }

    fn repeat(&mut self) {
        let nested = [Form::Structured, Form::Structured, Form::While, Form::Affine];
        let form = self.form(&nested);
        let (lower, step) = (self.rng.range(-1..=2), self.rng.range(1..=3));
        let upper = lower + self.rng.range(-1..=5);
        // An affine loop takes constants anywhere, and other values only from the top level.
        let hidden = if form == Form::Affine && self.depth > 1 { 0 } else { 25 };
        let step = self.number(Ty::Index, step, if form == Form::Affine { 0 } else { hidden });
        let bounds =
            [self.number(Ty::Index, lower, hidden), self.number(Ty::Index, upper, hidden), step];
        let (types, variable) = (self.passed_types(), self.fresh(Ty::Index));
        let carry = |&ty: &Ty| Carried {
            initial: self.operand(ty),
            argument: self.fresh(ty),
            result: self.fresh(ty),
        };
        let carried = Vec::from_iter(types.iter().map(carry));
        let arguments =
            Vec::from_iter([variable].into_iter().chain(carried.iter().map(|it| it.argument)));
        let length = self.rng.below(4);
        let body = self.nested(&arguments, &types, length);
        self.values.extend(carried.iter().map(|it| it.result));
        self.body.statements.push(Statement::Loop { bounds, variable, carried, body, form });
    }

    fn memory(&mut self) {
        if self.views.is_empty() {
            let buffer = self.define(Ty::View, Statement::Buffer);
            self.views.push((buffer, [SIDE; 2]));
        }
        let (source, sizes) =
            self.views[self.views.len() - 1 - self.rng.below(self.views.len().min(2))];
        let (view, sizes) = match self.rng.below(6) {
            0..3 => self.subview(source, sizes),
            3 => (
                self.define(Ty::View, |result| Statement::Transpose { result, source }),
                [sizes[1], sizes[0]],
            ),
            4 => (self.define(Ty::View, |result| Statement::Rebuild { result, source }), sizes),
            _ => (source, sizes),
        };
        self.views.push((view, sizes));
        let indices = [0, 1].map(|dim| {
            let (index, dim) = (self.rng.range(0..=9), self.number(Ty::Index, dim, 0));
            let size = self.define(Ty::Index, |result| Statement::Size { result, view, dim });
            let operands = vec![self.number(Ty::Index, index, 30), size];
            self.compute(Ty::Index, Operation::Integer("remui"), operands)
        });
        for _ in 0..self.rng.range(1..=3) {
            if self.rng.chance(40) {
                let value = self.operand(ELEMENT);
                self.body.statements.push(Statement::Store { value, view, indices });
            } else {
                let loaded =
                    self.define(ELEMENT, |result| Statement::Load { result, view, indices });
                self.body.statements.push(Statement::Observe(loaded));
            }
        }
    }

    fn subview(&mut self, source: Id, whole: [i64; 2]) -> (Id, [i64; 2]) {
        let parts = whole.map(|size| {
            if self.rng.chance(35) {
                return [0, size, 1];
            }
            let (offset, stride) = (self.rng.range(0..=size - 1), self.rng.range(1..=2));
            [offset, self.rng.range(1..=(size - offset - 1) / stride + 1), stride]
        });
        let lists = [0, 1, 2].map(|list| parts.map(|part| self.number(Ty::Index, part[list], 15)));
        (
            self.define(Ty::View, |result| Statement::Subview { result, source, lists }),
            parts.map(|part| part[1]),
        )
    }
}
