//! `#sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>`.

use ir_attrs::{AffineMap, Attr, ChildMap, DialectAttr, Entity, Parser, Printer, Result};
use rustc_hash::FxHashSet;

use super::levels::LevelType;

const WIDTHS: [&str; 2] = ["posWidth", "crdWidth"];
const VALUES: [&str; 2] = ["explicitVal", "implicitVal"];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Encoding {
    map: LevelMap,
    /// Each is 0 where the width is that of `index`.
    widths: [u32; 2],
    values: [Option<Attr>; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct LevelMap {
    /// From dimensions to levels. The way back follows from it.
    affine: AffineMap,
    /// One for each dimension.
    slices: Vec<Option<Attr>>,
    levels: Vec<LevelType>,
}

impl DialectAttr for Encoding {
    const NAME: &'static str = "sparse_tensor.encoding";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (start, mut map, mut widths, mut values) = (p.offset(), None, [0; 2], [None; 2]);
        p.expect("<")?;
        p.expect("{")?;
        while p.peek_identifier().is_some() {
            let (at, key) = (p.offset(), p.identifier()?);
            p.expect("=")?;
            if key == "map" {
                map = Some(LevelMap::parse(p)?);
            } else if let Some(index) = WIDTHS.iter().position(|&known| known == key) {
                widths[index] = parse_width(p)?;
            } else if let Some(index) = VALUES.iter().position(|&known| known == key) {
                values[index] = Some(p.attr()?);
            } else {
                let known = ["map"].into_iter().chain(WIDTHS).chain(VALUES);
                let fault = format!("`#{}` has no field `{key}`", Self::NAME);
                return Err(p.unknown_name(fault, key, known).at(at));
            }
            if !p.eat(",") {
                break;
            }
        }
        p.expect("}")?;
        p.expect(">")?;
        let map = map.ok_or_else(|| p.error_at(start, "an encoding needs a `map`"))?;
        Ok(Self { map, widths, values })
    }

    fn print(&self, p: &mut Printer<'_>) {
        self.map.print(p.text("<{ map = "));
        for (key, width) in WIDTHS.into_iter().zip(self.widths).filter(|entry| entry.1 != 0) {
            p.text(", ").text(key).text(" = ").integer(width);
        }
        for (key, value) in VALUES.into_iter().zip(self.values) {
            value.into_iter().for_each(|value| _ = p.text(", ").text(key).text(" = ").attr(value));
        }
        p.text(" }>");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.map.slices.iter().chain(&self.values).flatten().for_each(|&it| visit(it.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        let mut mapped = self.clone();
        let children = mapped.map.slices.iter_mut().chain(&mut mapped.values).flatten();
        children.for_each(|child| *child = map.attr(*child));
        Ok(mapped)
    }

    fn alias(&self) -> Option<&str> {
        Some("sparse")
    }
}

fn parse_width(p: &mut Parser<'_>) -> Result<u32> {
    let (start, width) = (p.offset(), p.attr()?.as_i64(p.context()));
    match width {
        Some(width @ (0 | 8 | 16 | 32 | 64)) => Ok(width as u32),
        _ => Err(p.error_at(start, "expected a width of 0, 8, 16, 32 or 64")),
    }
}

impl LevelMap {
    /// `[symbols] {level names} (dimensions) -> (levels)`, of which the first two may be missing.
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let (start, symbols, names) = (p.offset(), names_in(p, "[", "]")?, names_in(p, "{", "}")?);
        let (mut dims, mut slices) = (Vec::new(), Vec::new());
        p.list("(", ")", |p| {
            dims.push(p.identifier()?);
            if p.eat("=") {
                expression_text(p)?;
            }
            slices.push(if p.eat(":") { Some(parse_slice(p)?) } else { None });
            Ok(())
        })?;
        p.expect("->")?;
        let (mut unbound, is_named) = (FxHashSet::from_iter(&names), !names.is_empty());
        let (mut expressions, mut levels) = (Vec::new(), Vec::new());
        p.list("(", ")", |p| {
            if is_named {
                let at = p.offset();
                if !unbound.remove(&p.identifier()?) {
                    return Err(p.error_at(at, "expected a declared level that is not given yet"));
                }
                p.expect("=")?;
            }
            expressions.push(expression_text(p)?);
            p.expect(":")?;
            LevelType::parse(p).map(|level| levels.push(level))
        })?;
        let [dims, symbols, results] = [dims.join(","), symbols.join(","), expressions.join(",")];
        let affine =
            p.context().parse_attr(format!("affine_map<({dims})[{symbols}] -> ({results})>"));
        let affine = affine.map_err(|error| p.error_at(start, error.message()))?.as_affine_map();
        match affine.filter(|map| map.results(p.context()).len() == levels.len()) {
            Some(affine) if !levels.is_empty() && unbound.is_empty() => {
                Ok(Self { affine, slices, levels })
            }
            _ => Err(p.error_at(start, "the map needs a level, and an expression for each")),
        }
    }

    fn print(&self, p: &mut Printer<'_>) {
        let ctx = p.context();
        if let count @ 1.. = self.affine.symbol_count(ctx) {
            p.text("[").separated(0..count, |p, symbol| p.text("s").integer(symbol)).text("]");
        }
        p.text("(").separated((0u32..).zip(&self.slices), |p, (dim, slice)| {
            p.text("d").integer(dim);
            slice.iter().fold(p, |p, &slice| p.text(" : ").attr(slice))
        });
        p.text(") -> (");
        p.separated(self.affine.results(ctx).iter().zip(&self.levels), |p, (result, level)| {
            level.print(p.display(result.display(ctx)).text(" : "));
            p
        });
        p.text(")");
    }
}

fn names_in<'a>(p: &mut Parser<'a>, open: &str, close: &str) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    if p.is_at(open) {
        p.list(open, close, |p| p.identifier().map(|name| names.push(name)))?;
    }
    Ok(names)
}

/// The text of an affine expression, whose names are all known only at the end of the map.
fn expression_text(p: &mut Parser<'_>) -> Result<String> {
    let (mut depth, mut text) = (0usize, String::new());
    loop {
        let (start, next) = (p.offset(), p.peek());
        match next {
            b':' | b',' | b')' if depth == 0 => return Ok(text),
            b'(' | b')' | b'+' | b'-' | b'*' => {
                depth = depth + usize::from(next == b'(') - usize::from(next == b')');
                p.advance(1);
            }
            b'0'..=b'9' => _ = p.integer::<u64>()?,
            _ => _ = p.optional_identifier().ok_or_else(|| p.expected("an affine expression"))?,
        }
        text += &String::from_utf8_lossy(&p.source()[start..p.previous_end()]);
        text.push(' ');
    }
}

fn parse_slice(p: &mut Parser<'_>) -> Result<Attr> {
    let (start, attr) = (p.offset(), p.attr()?);
    match Entity::from(attr).is_of_kind(p.context(), "sparse_tensor.slice") {
        true => Ok(attr),
        false => Err(p.error_at(start, "expected `#sparse_tensor<slice(..)>`")),
    }
}
