//! The types and attributes that cases are made of, sorted by the parts of each op that they fit.

use std::ops::RangeInclusive;

use ir_attrs::{Attr, Context, Type};
use ir_ops::def::{self, Arity, AttrDef, EnumDef, OpDef, Presence, Traits, ValueGroupDef};

use super::Suite;
use crate::Result;

#[rustfmt::skip]
const COMMON_ATTRIBUTES: &[&str] = &[
    "unit", "true", "false", "0 : i32", "1 : i32", "4 : i32", "-1 : i32", "0 : i64", "1 : i64", "16 : i64", "99 : i64",
    "2 : index", "1.0 : f32", "\"\"", "\"text\"", "@case", "@missing", "@outer::@inner", "i32", "[]", "[1, 2]",
    "[0 : i32]", "{}", "array<i32>", "array<i32: 1>", "array<i64>", "array<i64: 2>", "dense<1.0> : tensor<4xf32>",
    "affine_map<(d0) -> (d0)>", "#my.attribute",
];

pub struct Pools {
    pub types: Vec<String>,
    pub attributes: Vec<String>,
}

/// What the generator takes from an op's definition.
pub struct OpShape {
    pub name: &'static str,
    pub operands: Vec<ValueShape>,
    pub results: Vec<ValueShape>,
    pub attributes: Vec<AttributeShape>,
    pub has_segments: bool,
    pub is_terminator: bool,
    /// Regions and successors come only from seeds.
    pub can_be_drawn: bool,
}

pub struct ValueShape {
    pub count: RangeInclusive<i64>,
    /// The types of the pool that meet the constraint.
    pub fitting: Vec<String>,
}

pub struct AttributeShape {
    pub name: &'static str,
    pub is_required: bool,
    /// The attributes of the pool that meet the constraint, or the cases of its enum.
    pub fitting: Vec<String>,
}

impl Pools {
    /// The suite's pools, and the ops of its dialect.
    pub fn of(ctx: &Context, suite: &Suite) -> Result<(Self, Vec<OpShape>)> {
        def::lookup_dialect(ctx, suite.dialect).ok_or("the dialect is not registered")?;
        let parts = def::dialects(ctx).iter().filter(|part| part.name == suite.dialect);
        let pools = Self {
            types: suite.types.iter().map(ToString::to_string).collect(),
            attributes: COMMON_ATTRIBUTES
                .iter()
                .chain(suite.attributes)
                .map(ToString::to_string)
                .collect(),
        };
        let parsed = Parsed {
            types: parse_all(&pools.types, |text| ctx.parse_type(text))?,
            attributes: parse_all(&pools.attributes, |text| ctx.parse_attr(text))?,
            ctx,
        };
        let shapes = parts.flat_map(|part| part.all_ops()).map(|op| parsed.op(op)).collect();
        Ok((pools, shapes))
    }
}

fn parse_all<T>(
    texts: &[String],
    parse: impl Fn(&str) -> ir_attrs::Result<T>,
) -> Result<Vec<(&str, T)>> {
    let entry =
        |text| Ok((text, parse(text).map_err(|error| format!("`{text}` in the pool: {error}"))?));
    texts.iter().map(String::as_str).map(entry).collect()
}

struct Parsed<'a> {
    ctx: &'a Context,
    types: Vec<(&'a str, Type)>,
    attributes: Vec<(&'a str, Attr)>,
}

impl Parsed<'_> {
    fn op(&self, op: &OpDef) -> OpShape {
        OpShape {
            name: op.name,
            operands: op.operands.iter().map(|group| self.values(group)).collect(),
            results: op.results.iter().map(|group| self.values(group)).collect(),
            attributes: op.attrs.iter().map(|attribute| self.attribute(attribute)).collect(),
            has_segments: op.traits.contains(Traits::OPERAND_SEGMENTS),
            is_terminator: op.traits.contains(Traits::TERMINATOR),
            can_be_drawn: op.regions.is_empty() && op.successors.is_empty(),
        }
    }

    fn values(&self, group: &ValueGroupDef) -> ValueShape {
        let count = match group.arity {
            Arity::One => 1..=1,
            Arity::Optional => 0..=1,
            Arity::Variadic => 0..=2,
        };
        ValueShape {
            count,
            fitting: fitting(&self.types, |ty| group.constraint.accepts(self.ctx, ty)),
        }
    }

    fn attribute(&self, attribute: &AttrDef) -> AttributeShape {
        let fitting = match attribute.constraint.enumeration() {
            Some(enumeration) => self.cases(enumeration),
            None => fitting(&self.attributes, |attr| attribute.constraint.accepts(self.ctx, attr)),
        };
        AttributeShape {
            name: attribute.name,
            is_required: attribute.presence == Presence::Required,
            fitting,
        }
    }

    /// Each case, and for a bit set also each with its neighbour.
    fn cases(&self, enumeration: &EnumDef) -> Vec<String> {
        let cases = enumeration.cases();
        let pairs = cases
            .windows(2)
            .filter(|_| enumeration.separator().is_some())
            .map(|pair| pair[0].1 | pair[1].1);
        let attrs = cases
            .iter()
            .map(|&(_, bits)| bits)
            .chain(pairs)
            .flat_map(|bits| enumeration.write(self.ctx, bits));
        attrs.map(|attr| attr.display(self.ctx).to_string()).collect()
    }
}

fn fitting<T: Copy>(pool: &[(&str, T)], fits: impl Fn(T) -> bool) -> Vec<String> {
    pool.iter().filter(|&&(_, value)| fits(value)).map(|&(text, _)| text.to_owned()).collect()
}
