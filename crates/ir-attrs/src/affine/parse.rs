//! Reading affine expressions, maps and sets.

use std::ops::DerefMut;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::build::Affine;
use super::expr::{AffineExpr, AffineOp};
use super::map::{AffineMap, Exprs, Inputs};
use super::set::{AffineConstraint, IntegerSet};
use crate::text::quote;
use crate::{Attr, Context, Error, ParseOptions, Parser, Result};

impl AffineExpr {
    /// Reads an expression whose dimensions and symbols are spelled in the caller's way.
    ///
    /// `host` is a `&mut Parser`, or a larger parser that dereferences to one. `variable` is called
    /// at each operand that is not a number, a negation or in parentheses.
    ///
    /// ```
    /// use ir_attrs::{AffineExpr, Context, ParseOptions, Parser};
    ///
    /// let ctx = Context::new();
    /// let mut parser = Parser::new(&ctx, b"2 * (row + 1)", ParseOptions::default());
    /// let expr = AffineExpr::parse_with(&mut &mut parser, |parser| {
    ///     parser.expect_keyword("row").map(|()| AffineExpr::dim(0))
    /// })?;
    /// assert_eq!(expr.display(&ctx).to_string(), "(d0 + 1) * 2");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    #[doc(alias = "parseAffineExprOfSSAIds")]
    pub fn parse_with<'a, P: DerefMut<Target = Parser<'a>>>(
        host: &mut P,
        mut variable: impl FnMut(&mut P) -> Result<Self>,
    ) -> Result<Self> {
        Reader { host, variable: &mut variable }.sum()
    }
}

impl Parser<'_> {
    /// Reads a map without `affine_map<...>` around it.
    #[doc(alias = "parseAffineMap")]
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        map(self)
    }

    /// Reads a set without `affine_set<...>` around it.
    #[doc(alias = "parseIntegerSet")]
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        set(self)
    }
}

impl Context {
    /// Reads a map without `affine_map<...>` around it, such as `(i)[n] -> (n - i)`.
    pub fn parse_affine_map(&self, text: impl AsRef<[u8]>) -> Result<AffineMap> {
        Parser::new(self, text.as_ref(), ParseOptions::default()).parse_all(map)
    }

    /// Reads a set without `affine_set<...>` around it, such as `(i)[n] : (i <= n)`.
    pub fn parse_integer_set(&self, text: impl AsRef<[u8]>) -> Result<IntegerSet> {
        Parser::new(self, text.as_ref(), ParseOptions::default()).parse_all(set)
    }
}

/// Reads what follows the keyword `affine_map`.
pub(crate) fn parse_map_attr(parser: &mut Parser<'_>) -> Result<Attr> {
    parser.delimited("<", ">", map).map(Attr::from)
}

/// Reads what follows the keyword `affine_set`.
pub(crate) fn parse_set_attr(parser: &mut Parser<'_>) -> Result<Attr> {
    parser.delimited("<", ">", set).map(Attr::from)
}

fn map(parser: &mut Parser<'_>) -> Result<AffineMap> {
    let start = parser.offset();
    let scope = Scope::parse(parser)?;
    parser.expect("->")?;
    let mut results = Exprs::new();
    parser.list("(", ")", |parser| scope.expr(parser).map(|result| results.push(result)))?;
    let Inputs { dims, symbols } = scope.inputs;
    parser.context().affine_map(dims, symbols, &results).map_err(|error| error.at(start))
}

fn set(parser: &mut Parser<'_>) -> Result<IntegerSet> {
    let start = parser.offset();
    let scope = Scope::parse(parser)?;
    parser.expect(":")?;
    let mut all = SmallVec::<[AffineConstraint; 4]>::new();
    parser.list("(", ")", |parser| constraint(parser, &scope).map(|one| all.push(one)))?;
    let Inputs { dims, symbols } = scope.inputs;
    parser.context().integer_set(dims, symbols, &all).map_err(|error| error.at(start))
}

fn constraint<'a>(parser: &mut Parser<'a>, scope: &Scope<'a>) -> Result<AffineConstraint> {
    let lhs = scope.expr(parser)?;
    let at = parser.offset();
    let relation = [">", "<", "="].into_iter().find(|first| parser.eat(first));
    let Some(relation) = relation.filter(|_| parser.eat("=")) else {
        return Err(parser.expected("`>=`, `<=` or `==`"));
    };
    let rhs = scope.expr(parser)?;
    let (larger, smaller) = if relation == "<" { (rhs, lhs) } else { (lhs, rhs) };
    let difference = finish(parser.context().affine(larger) - smaller, at)?;
    Ok(match relation {
        "=" => AffineConstraint::Zero(difference),
        _ => AffineConstraint::NonNegative(difference),
    })
}

/// The names that a map or set declares.
struct Scope<'a> {
    inputs: Inputs,
    first: SmallVec<[(&'a str, AffineExpr); 8]>,
    /// Names that don't fit in `first`, so that a long list stays linear.
    rest: FxHashMap<&'a str, AffineExpr>,
}

impl<'a> Scope<'a> {
    fn parse(parser: &mut Parser<'a>) -> Result<Self> {
        let inputs = Inputs { dims: 0, symbols: 0 };
        let mut scope = Self { inputs, first: SmallVec::new(), rest: FxHashMap::default() };
        parser.list("(", ")", |parser| {
            scope.declare(parser, AffineExpr::dim(scope.inputs.dims))?;
            scope.inputs.dims = scope.inputs.dims.saturating_add(1);
            Ok(())
        })?;
        if parser.peek() == b'[' {
            parser.list("[", "]", |parser| {
                scope.declare(parser, AffineExpr::symbol(scope.inputs.symbols))?;
                scope.inputs.symbols = scope.inputs.symbols.saturating_add(1);
                Ok(())
            })?;
        }
        Ok(scope)
    }

    fn declare(&mut self, parser: &mut Parser<'a>, variable: AffineExpr) -> Result<()> {
        let at = parser.offset();
        let name = parser.identifier()?;
        if self.lookup(name).is_some() {
            return Err(
                Error::invalid(format!("{} is declared twice", quote(name.as_bytes()))).at(at)
            );
        }
        if self.first.len() < self.first.inline_size() {
            self.first.push((name, variable));
        } else {
            self.rest.insert(name, variable);
        }
        Ok(())
    }

    fn lookup(&self, name: &str) -> Option<AffineExpr> {
        let is_it = |declared: &str| crate::attrs::same_bytes(declared.as_bytes(), name.as_bytes());
        let found = self.first.iter().find(|(declared, _)| is_it(declared));
        found.map(|(_, variable)| variable).or_else(|| self.rest.get(name)).copied()
    }

    fn expr(&self, mut parser: &mut Parser<'a>) -> Result<AffineExpr> {
        AffineExpr::parse_with(&mut parser, |parser| {
            let at = parser.offset();
            let name = parser
                .optional_identifier()
                .ok_or_else(|| parser.expected("an affine expression"))?;
            self.lookup(name).ok_or_else(|| {
                Error::invalid(format!(
                    "{} is not a declared dimension or symbol",
                    quote(name.as_bytes())
                ))
                .at(at)
            })
        })
    }
}

fn finish(expr: Affine<'_>, at: usize) -> Result<AffineExpr> {
    expr.finish().map_err(|error| error.at(at))
}

pub(super) fn not_affine(op: AffineOp) -> Error {
    let which = if op == AffineOp::Mul { "both sides" } else { "the right side" };
    let op = op.name();
    Error::invalid(format!("the expression is not affine: it has a dimension on {which} of `{op}`"))
}

struct Reader<'r, P> {
    host: &'r mut P,
    variable: &'r mut dyn FnMut(&mut P) -> Result<AffineExpr>,
}

impl<'a, P: DerefMut<Target = Parser<'a>>> Reader<'_, P> {
    fn sum(&mut self) -> Result<AffineExpr> {
        let ctx = self.host.context();
        let mut total = self.product()?;
        loop {
            let at = self.host.offset();
            let next = if self.host.eat("+") {
                ctx.affine(total) + self.product()?
            } else if self.host.eat("-") {
                ctx.affine(total) - self.product()?
            } else {
                return Ok(total);
            };
            total = finish(next, at)?;
        }
    }

    fn product(&mut self) -> Result<AffineExpr> {
        let ctx = self.host.context();
        let mut lhs = self.operand()?;
        loop {
            let at = self.host.offset();
            let op = match self.host.peek() {
                b'*' if self.host.eat("*") => AffineOp::Mul,
                b'm' if self.host.eat_keyword("mod") => AffineOp::Mod,
                b'f' if self.host.eat_keyword("floordiv") => AffineOp::FloorDiv,
                b'c' if self.host.eat_keyword("ceildiv") => AffineOp::CeilDiv,
                _ => return Ok(lhs),
            };
            let rhs = self.operand()?;
            if !op.is_affine(lhs.is_symbolic(ctx), rhs.is_symbolic(ctx)) {
                return Err(not_affine(op).at(at));
            }
            lhs = finish(ctx.affine(lhs).binary(op, rhs), at)?;
        }
    }

    fn operand(&mut self) -> Result<AffineExpr> {
        let (ctx, at) = (self.host.context(), self.host.offset());
        if self.host.peek().is_ascii_digit() {
            Ok(AffineExpr::constant(ctx, self.host.integer()?))
        } else if self.host.eat("(") {
            let inner = self.nested(|inner| inner.sum())?;
            self.host.expect(")").map(|()| inner)
        } else if self.host.eat("-") {
            finish(-ctx.affine(self.nested(|inner| inner.operand())?), at)
        } else {
            (self.variable)(self.host)
        }
    }

    fn nested(&mut self, read: fn(&mut Reader<'_, P>) -> Result<AffineExpr>) -> Result<AffineExpr> {
        let variable = &mut *self.variable;
        Parser::nested_in(self.host, |host| read(&mut Reader { host, variable }))
    }
}
