//! The text of affine expressions, maps and sets.

use std::fmt;

use super::expr::{AffineExpr, AffineExprView as View, AffineOp};
use super::map::{AffineMap, AffineMapData, Inputs};
use super::set::{AffineConstraint, IntegerSet, IntegerSetData};
use crate::{Context, Printer};

/// A piece of an expression's text: see [`AffineExpr::for_each_token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AffineToken {
    /// An operator or a parenthesis, with its spaces.
    Text(&'static str),
    /// A number.
    Constant(i64),
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
}
use AffineToken::{Constant, Text};

impl fmt::Display for AffineToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Text(text) => f.write_str(text),
            Constant(value) => write!(f, "{value}"),
            Self::Dim(position) => write!(f, "d{position}"),
            Self::Symbol(position) => write!(f, "s{position}"),
        }
    }
}

impl AffineToken {
    /// Prints the token, naming dimensions `d0`, `d1`, ... and symbols `s0`, `s1`, ...
    pub fn print(self, printer: &mut Printer<'_>) {
        match self {
            Text(text) => printer.text(text),
            Constant(value) => printer.integer(value),
            Self::Dim(position) => printer.text("d").integer(position),
            Self::Symbol(position) => printer.text("s").integer(position),
        };
    }
}

struct Writer<'a> {
    ctx: &'a Context,
    emit: &'a mut dyn FnMut(AffineToken),
}

impl Writer<'_> {
    fn text(&mut self, text: &'static str) {
        (self.emit)(Text(text));
    }

    /// An operand of an operator that binds tighter than `+`.
    fn operand(&mut self, expr: AffineExpr) {
        let nested = matches!(expr.view(self.ctx), View::Binary(..));
        self.grouped(nested, expr);
    }

    fn grouped(&mut self, parentheses: bool, expr: AffineExpr) {
        if parentheses {
            self.text("(");
        }
        self.expr(expr);
        if parentheses {
            self.text(")");
        }
    }

    fn expr(&mut self, expr: AffineExpr) {
        match expr.view(self.ctx) {
            View::Dim(position) => (self.emit)(AffineToken::Dim(position)),
            View::Symbol(position) => (self.emit)(AffineToken::Symbol(position)),
            // The magnitude of this one is not a valid literal.
            View::Constant(i64::MIN) => self.text("(-9223372036854775807 - 1)"),
            View::Constant(value) => (self.emit)(Constant(value)),
            View::Binary(AffineOp::Add, ..) => {
                let (first, sums) = expr.partial_sums(self.ctx);
                self.expr(first);
                sums.iter().for_each(|next| self.addend(next.term));
            }
            View::Binary(AffineOp::Mul, lhs, rhs) if rhs.as_constant(self.ctx) == Some(-1) => {
                self.text("-");
                self.operand(lhs);
            }
            View::Binary(op, lhs, rhs) => {
                self.operand(lhs);
                [" ", op.name(), " "].into_iter().for_each(|text| self.text(text));
                self.operand(rhs);
            }
        }
    }

    /// The right side of a sum, as a subtraction where it has a negative constant.
    fn addend(&mut self, expr: AffineExpr) {
        let magnitude = |value: i64| value.checked_neg().filter(|&magnitude| magnitude > 0);
        let product = expr.with_constant(self.ctx, AffineOp::Mul);
        if let Some(value) = expr.as_constant(self.ctx).and_then(magnitude) {
            self.text(" - ");
            (self.emit)(Constant(value));
        } else if let Some((term, -1)) = product {
            self.text(" - ");
            self.grouped(term.operands(self.ctx, AffineOp::Add).is_some(), term);
        } else if let Some((term, Some(factor))) = product.map(|(term, c)| (term, magnitude(c))) {
            self.text(" - ");
            self.operand(term);
            self.text(" * ");
            (self.emit)(Constant(factor));
        } else {
            self.text(" + ");
            self.expr(expr);
        }
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, each: impl Fn(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            each(self, item);
        }
    }

    fn inputs(&mut self, inputs: Inputs) {
        self.text("(");
        self.list((0..inputs.dims).map(AffineExpr::dim), Self::expr);
        self.text(")");
        if inputs.symbols > 0 {
            self.text("[");
            self.list((0..inputs.symbols).map(AffineExpr::symbol), Self::expr);
            self.text("]");
        }
    }

    fn map(&mut self, map: &AffineMapData) {
        self.inputs(map.inputs);
        self.text(" -> (");
        self.list(map.results.iter().copied(), Self::expr);
        self.text(")");
    }

    fn set(&mut self, set: &IntegerSetData) {
        self.inputs(set.inputs);
        self.text(" : (");
        self.list(&set.constraints, |writer, constraint| {
            writer.expr(constraint.expr());
            writer.text(match constraint {
                AffineConstraint::Zero(_) => " == 0",
                AffineConstraint::NonNegative(_) => " >= 0",
            });
        });
        self.text(")");
    }
}

fn display<'a>(ctx: &'a Context, write: impl Fn(&mut Writer<'_>) + 'a) -> impl fmt::Display + 'a {
    fmt::from_fn(move |f| {
        let mut result = Ok(());
        let emit = &mut |token| result = result.and_then(|()| write!(f, "{token}"));
        write(&mut Writer { ctx, emit });
        result
    })
}

fn print(printer: &mut Printer<'_>, keyword: &'static str, write: impl Fn(&mut Writer<'_>)) {
    let ctx = printer.context();
    let mut writer = Writer { ctx, emit: &mut |token| token.print(printer) };
    writer.text(keyword);
    write(&mut writer);
    writer.text(">");
}

impl AffineExpr {
    /// The text, such as `d0 * 4 + s0`.
    pub fn display(self, ctx: &Context) -> impl fmt::Display {
        display(ctx, move |writer| writer.expr(self))
    }

    /// Gives the text piece by piece, so that the caller can name dimensions and symbols.
    ///
    /// ```
    /// use ir_attrs::{AffineToken, Context};
    ///
    /// let ctx = Context::new();
    /// let [i, j] = ctx.affine_dims();
    /// let mut text = String::new();
    /// (i - j * 2).finish()?.for_each_token(&ctx, |token| match token {
    ///     AffineToken::Dim(position) => text += ["%row", "%column"][position as usize],
    ///     other => text += &other.to_string(),
    /// });
    /// assert_eq!(text, "%row - %column * 2");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    #[doc(alias = "printAffineExprOfSSAIds")]
    pub fn for_each_token(self, ctx: &Context, mut emit: impl FnMut(AffineToken)) {
        Writer { ctx, emit: &mut emit }.expr(self);
    }
}

impl AffineMap {
    /// The text without `affine_map<...>` around it, such as `(d0)[s0] -> (d0 + s0)`.
    pub fn display(self, ctx: &Context) -> impl fmt::Display {
        display(ctx, move |writer| writer.map(self.data(writer.ctx)))
    }
}

impl IntegerSet {
    /// The text without `affine_set<...>` around it, such as `(d0) : (d0 - 1 >= 0)`.
    pub fn display(self, ctx: &Context) -> impl fmt::Display {
        display(ctx, move |writer| writer.set(self.data(writer.ctx)))
    }
}

impl AffineMapData {
    /// Prints `affine_map<...>`.
    pub(crate) fn print(&self, printer: &mut Printer<'_>) {
        print(printer, "affine_map<", |writer| writer.map(self));
    }
}

impl IntegerSetData {
    /// Prints `affine_set<...>`.
    pub(crate) fn print(&self, printer: &mut Printer<'_>) {
        print(printer, "affine_set<", |writer| writer.set(self));
    }
}
