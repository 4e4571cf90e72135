//! The two ways to write a map's operands: after it, as in `#map(%i)[%n]`, or inside its
//! expressions, as in `[%i + symbol(%n)]`.

use ir_attrs::{AffineExpr, AffineMap, AffineToken, Attr, Result, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Op, OpParser, OpPrinter, OpState, Operand, Value};

pub(super) type Operands = SmallVec<[Operand; 4]>;
pub(super) type Exprs = SmallVec<[AffineExpr; 4]>;

/// Reads an attribute that `narrow` accepts.
pub(super) fn parse_attr_as<T>(
    p: &mut OpParser<'_, '_>,
    what: &str,
    narrow: fn(Attr) -> Option<T>,
) -> Result<T> {
    let at = p.offset();
    narrow(p.attr()?).ok_or_else(|| p.error_at(at, format!("expected {what}")))
}

/// Reads an optional dictionary, which may not repeat what the op's own syntax has set.
pub(super) fn parse_attributes(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, dictionary) = (p.context(), p.optional_dictionary()?);
    let mut names = dictionary.entries(ctx).iter().map(|entry| entry.name);
    if let Some(name) = names.find(|&name| state.property(name).is_some()) {
        let name = name.as_bytes(ctx).escape_ascii();
        return Err(
            p.op_error(format_args!("sets `{name}` both in its syntax and as an attribute"))
        );
    }
    state.add_attributes(ctx, dictionary);
    Ok(())
}

/// Reads `(dims)` and an optional `[symbols]` into `values`, and tells how many of each there were.
pub(super) fn parse_lists(
    p: &mut OpParser<'_, '_>,
    values: &mut Vec<Value>,
) -> Result<(usize, usize)> {
    let mut operands = Operands::new();
    p.delimited_operands("(", ")", &mut operands)?;
    let dims = operands.len();
    if p.peek() == b'[' {
        p.delimited_operands("[", "]", &mut operands)?;
    }
    p.resolve_each(&operands, Type::INDEX, values)?;
    Ok((dims, operands.len() - dims))
}

/// As [`parse_lists`], for a map or set with this many dimensions and symbols.
pub(super) fn parse_exact_lists(
    p: &mut OpParser<'_, '_>,
    (dims, symbols): (u32, u32),
    values: &mut Vec<Value>,
) -> Result<()> {
    match parse_lists(p, values)? {
        given if given == (dims as usize, symbols as usize) => Ok(()),
        (given_dims, given_symbols) => Err(p.op_error(format_args!(
            "has {given_dims} dimension and {given_symbols} symbol operands, not {dims} and {symbols}"
        ))),
    }
}

/// Prints a map or set with `dims` dimensions, and what [`parse_lists`] reads.
pub(super) fn print_applied(
    p: &mut OpPrinter<'_>,
    attr: impl Into<Attr>,
    dims: u32,
    values: &[Value],
) {
    let (dims, symbols) = values.split_at(values.len().min(dims as usize));
    p.attr(attr.into());
    p.text("(");
    p.operands(dims);
    p.text(")");
    if !symbols.is_empty() {
        p.text("[");
        p.operands(symbols);
        p.text("]");
    }
}

/// Checks that there is one of `values` for each input of `map`.
pub(super) fn verify_count(op: Op<'_>, map: AffineMap, values: &[Value]) -> Result<()> {
    match (map.input_count(op.context()), values.len()) {
        (inputs, given) if inputs == given => Ok(()),
        (inputs, given) => {
            Err(op.error(format_args!("has a map of {inputs} inputs, but {given} operands for it")))
        }
    }
}

/// The values that some expressions name. Each keeps the role in which it first appears.
#[derive(Default)]
pub(super) struct Names {
    pub dims: Operands,
    pub symbols: Operands,
    first: SmallVec<[(Operand, AffineExpr); 8]>,
    /// Names that don't fit in `first`, so that a long list stays linear.
    rest: FxHashMap<Operand, AffineExpr>,
}

impl Names {
    pub fn parse_expr(&mut self, p: &mut OpParser<'_, '_>) -> Result<AffineExpr> {
        AffineExpr::parse_with(p, |p| {
            if !p.eat_keyword("symbol") {
                return self.parse_name(p, false);
            }
            p.expect("(")?;
            let variable = self.parse_name(p, true)?;
            p.expect(")").map(|()| variable)
        })
    }

    fn parse_name(&mut self, p: &mut OpParser<'_, '_>, is_symbol: bool) -> Result<AffineExpr> {
        let operand = p.operand()?;
        let known =
            self.first.iter().find(|(name, _)| *name == operand).map(|(_, variable)| variable);
        if let Some(&variable) = known.or_else(|| self.rest.get(&operand)) {
            return Ok(variable);
        }
        let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
        let position = list.len() as u32;
        list.push(operand);
        let variable =
            if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dim(position) };
        if self.first.len() < self.first.inline_size() {
            self.first.push((operand, variable));
        } else {
            self.rest.insert(operand, variable);
        }
        Ok(variable)
    }

    /// Reads a list of expressions between `open` and `close`.
    pub fn parse_list(
        &mut self,
        p: &mut OpParser<'_, '_>,
        open: &'static str,
        close: &'static str,
    ) -> Result<Exprs> {
        let mut exprs = Exprs::new();
        p.list(open, close, |p| self.parse_expr(p).map(|expr| exprs.push(expr)))?;
        Ok(exprs)
    }
}

/// `%memref[expressions]`, as read.
pub(super) struct Subscript {
    memref: Operand,
    pub map: AffineMap,
    indices: Operands,
}

impl Subscript {
    pub fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let memref = p.operand()?;
        let mut names = Names::default();
        let results = names.parse_list(p, "[", "]")?;
        let (dims, symbols) = (names.dims.len() as u32, names.symbols.len() as u32);
        let map =
            p.context().affine_map(dims, symbols, &results).map_err(|e| e.at(memref.offset()))?;
        names.dims.append(&mut names.symbols);
        Ok(Self { memref, map, indices: names.dims })
    }

    /// Adds the memref, whose type is `ty`, and the indices to `values`.
    pub fn resolve(
        &self,
        p: &mut OpParser<'_, '_>,
        ty: Type,
        values: &mut Vec<Value>,
    ) -> Result<()> {
        values.push(p.resolve(self.memref, ty)?);
        p.resolve_each(&self.indices, Type::INDEX, values)
    }

    /// Prints what [`Self::parse`] reads.
    pub fn print(
        p: &mut OpPrinter<'_>,
        op: Op<'_>,
        memref: Value,
        map: AffineMap,
        indices: &[Value],
    ) -> Result<()> {
        verify_count(op, map, indices)?;
        p.operand(memref);
        p.text("[");
        print_exprs(p, map.results(op.context()), map.dim_count(op.context()), indices);
        p.text("]");
        Ok(())
    }
}

/// Prints results of a map with `dims` dimensions. `values` has an entry for each of its inputs.
pub(super) fn print_exprs(
    p: &mut OpPrinter<'_>,
    exprs: &[AffineExpr],
    dims: u32,
    values: &[Value],
) {
    let ctx = p.context();
    p.separated(exprs, |p, expr| {
        expr.for_each_token(ctx, |token| match token {
            AffineToken::Dim(position) => p.operand(values[position as usize]),
            AffineToken::Symbol(position) => {
                p.text("symbol(");
                p.operand(values[dims as usize + position as usize]);
                p.text(")");
            }
            _ => token.print(p),
        });
    });
}
