//! Reading affine expressions, maps and sets.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::build::Affine;
use super::expr::{AffineExpr, AffineOp};
use super::map::{AffineMap, Exprs, Inputs};
use super::set::{AffineConstraint, IntegerSet};
use crate::{Attr, Context, Error, Parser, Result};

/// Reads a dimension or a symbol.
type Variable<'v, 'a> = &'v mut dyn FnMut(&mut Parser<'a>) -> Result<AffineExpr>;

impl<'a> Parser<'a> {
    /// Reads an affine expression whose dimensions and symbols are spelled in the caller's way.
    ///
    /// `variable` is called at each operand that is not a number, a negation or in parentheses.
    ///
    /// ```
    /// use ir_attrs::{AffineExpr, Context, Parser};
    ///
    /// let ctx = Context::new();
    /// let expr = Parser::new(&ctx, "2 * (%i + 1)".as_bytes()).parse_affine_expr(|parser| {
    ///     parser.expect("%i").map(|()| AffineExpr::dim(0))
    /// })?;
    /// assert_eq!(expr.display(&ctx).to_string(), "(d0 + 1) * 2");
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    #[doc(alias = "parseAffineExprOfSSAIds")]
    pub fn parse_affine_expr(
        &mut self,
        mut variable: impl FnMut(&mut Self) -> Result<AffineExpr>,
    ) -> Result<AffineExpr> {
        sum(self, &mut variable)
    }
}

impl Context {
    /// Reads a map without `affine_map<...>` around it, such as `(i)[n] -> (n - i)`.
    pub fn parse_affine_map(&self, text: &str) -> Result<AffineMap> {
        parse_whole(self, text, map)
    }

    /// Reads a set without `affine_set<...>` around it, such as `(i)[n] : (i <= n)`.
    pub fn parse_integer_set(&self, text: &str) -> Result<IntegerSet> {
        parse_whole(self, text, set)
    }
}

fn parse_whole<T>(ctx: &Context, text: &str, parse: fn(&mut Parser<'_>) -> Result<T>) -> Result<T> {
    let mut parser = Parser::new(ctx, text.as_bytes());
    let whole = parse(&mut parser).and_then(|value| match parser.at_end() {
        true => Ok(value),
        false => Err(parser.expected("the end of the text")),
    });
    whole.map_err(|error| error.locate(text.as_bytes()))
}

/// Reads what follows the keyword `affine_map`.
pub(crate) fn parse_map_attr(parser: &mut Parser<'_>) -> Result<Attr> {
    bracketed(parser, map)
}

/// Reads what follows the keyword `affine_set`.
pub(crate) fn parse_set_attr(parser: &mut Parser<'_>) -> Result<Attr> {
    bracketed(parser, set)
}

fn bracketed<T: Into<Attr>>(
    parser: &mut Parser<'_>,
    parse: fn(&mut Parser<'_>) -> Result<T>,
) -> Result<Attr> {
    parser.expect("<")?;
    let value = parse(parser)?;
    parser.expect(">")?;
    Ok(value.into())
}

fn map(parser: &mut Parser<'_>) -> Result<AffineMap> {
    let start = parser.offset();
    let scope = Scope::parse(parser)?;
    parser.expect("->")?;
    let mut results = Exprs::new();
    list(parser, ["(", ")"], |parser| scope.expr(parser).map(|result| results.push(result)))?;
    let Inputs { dims, symbols } = scope.inputs;
    parser.context().affine_map(dims, symbols, &results).map_err(|error| error.at(start))
}

fn set(parser: &mut Parser<'_>) -> Result<IntegerSet> {
    let start = parser.offset();
    let scope = Scope::parse(parser)?;
    parser.expect(":")?;
    let mut all = SmallVec::<[AffineConstraint; 4]>::new();
    list(parser, ["(", ")"], |parser| constraint(parser, &scope).map(|one| all.push(one)))?;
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

fn list<'a>(
    parser: &mut Parser<'a>,
    [open, close]: [&'static str; 2],
    mut item: impl FnMut(&mut Parser<'a>) -> Result<()>,
) -> Result<()> {
    parser.expect(open)?;
    if parser.eat(close) {
        return Ok(());
    }
    item(parser)?;
    while parser.eat(",") {
        item(parser)?;
    }
    parser.expect(close)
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
        list(parser, ["(", ")"], |parser| {
            scope.declare(parser, AffineExpr::dim(scope.inputs.dims))?;
            scope.inputs.dims = scope.inputs.dims.saturating_add(1);
            Ok(())
        })?;
        if parser.peek() == b'[' {
            list(parser, ["[", "]"], |parser| {
                scope.declare(parser, AffineExpr::symbol(scope.inputs.symbols))?;
                scope.inputs.symbols = scope.inputs.symbols.saturating_add(1);
                Ok(())
            })?;
        }
        Ok(scope)
    }

    fn declare(&mut self, parser: &mut Parser<'a>, variable: AffineExpr) -> Result<()> {
        let at = parser.offset();
        let name = parser.identifier().ok_or_else(|| parser.expected("a name"))?;
        if self.lookup(name).is_some() {
            return Err(Error::invalid(format!("`{name}` is declared twice")).at(at));
        }
        if self.first.len() < self.first.inline_size() {
            self.first.push((name, variable));
        } else {
            self.rest.insert(name, variable);
        }
        Ok(())
    }

    fn lookup(&self, name: &str) -> Option<AffineExpr> {
        let found = self.first.iter().find(|(declared, _)| *declared == name);
        found.map(|(_, variable)| variable).or_else(|| self.rest.get(name)).copied()
    }

    fn expr(&self, parser: &mut Parser<'a>) -> Result<AffineExpr> {
        parser.parse_affine_expr(|parser| {
            let at = parser.offset();
            let name =
                parser.identifier().ok_or_else(|| parser.expected("an affine expression"))?;
            self.lookup(name).ok_or_else(|| {
                Error::invalid(format!("`{name}` is not a declared dimension or symbol")).at(at)
            })
        })
    }
}

fn finish(expr: Affine<'_>, at: usize) -> Result<AffineExpr> {
    expr.finish().map_err(|error| error.at(at))
}

fn sum<'a>(parser: &mut Parser<'a>, variable: Variable<'_, 'a>) -> Result<AffineExpr> {
    let ctx = parser.context();
    let mut total = product(parser, variable)?;
    loop {
        let at = parser.offset();
        let next = if parser.eat("+") {
            ctx.affine(total) + product(parser, variable)?
        } else if parser.eat("-") {
            ctx.affine(total) - product(parser, variable)?
        } else {
            return Ok(total);
        };
        total = finish(next, at)?;
    }
}

fn product<'a>(parser: &mut Parser<'a>, variable: Variable<'_, 'a>) -> Result<AffineExpr> {
    let ctx = parser.context();
    let mut lhs = operand(parser, variable)?;
    loop {
        let at = parser.offset();
        let op = match parser.peek() {
            b'*' if parser.eat("*") => AffineOp::Mul,
            b'm' if parser.eat_keyword("mod") => AffineOp::Mod,
            b'f' if parser.eat_keyword("floordiv") => AffineOp::FloorDiv,
            b'c' if parser.eat_keyword("ceildiv") => AffineOp::CeilDiv,
            _ => return Ok(lhs),
        };
        let rhs = operand(parser, variable)?;
        if !(rhs.is_symbolic(ctx) || op == AffineOp::Mul && lhs.is_symbolic(ctx)) {
            return Err(not_affine(op).at(at));
        }
        lhs = finish(ctx.affine(lhs).binary(op, rhs), at)?;
    }
}

fn not_affine(op: AffineOp) -> Error {
    let which = if op == AffineOp::Mul { "both sides" } else { "the right side" };
    let op = op.spelling();
    Error::invalid(format!("the expression is not affine: it has a dimension on {which} of `{op}`"))
}

fn operand<'a>(parser: &mut Parser<'a>, variable: Variable<'_, 'a>) -> Result<AffineExpr> {
    let (ctx, at) = (parser.context(), parser.offset());
    if parser.peek().is_ascii_digit() {
        Ok(AffineExpr::constant(ctx, parser.integer::<i64>()?))
    } else if parser.eat("(") {
        let inner = parser.nested(|parser| sum(parser, variable))?;
        parser.expect(")").map(|()| inner)
    } else if parser.eat("-") {
        finish(-ctx.affine(parser.nested(|parser| operand(parser, variable))?), at)
    } else {
        variable(parser)
    }
}
