//! How the dimensions of an op's operands and results go together, so that shardings can pass it.

use ir_attrs::{DialectAttr, Entity, Parser, Printer, Result};

/// `#sdy.op_sharding_rule<([i, j], [j])->([i]) {i=8, j=4} reduction={j}>`: an op's dimensions as
/// products of factors, which are numbered from `i` on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "OpShardingRuleAttr")]
pub struct ShardingRule {
    /// The size of each factor.
    pub factor_sizes: Vec<i64>,
    /// One for each operand.
    pub operands: Vec<TensorMapping>,
    /// One for each result.
    pub results: Vec<TensorMapping>,
    /// The factors that the op folds away.
    pub reduction: Vec<u32>,
    /// Those that must stay whole.
    pub need_replication: Vec<u32>,
    /// Those along which devices must trade elements.
    pub permutation: Vec<u32>,
    /// Those whose sharding is not passed on.
    pub blocked_propagation: Vec<u32>,
    /// Whether a user gave the rule, so that a compiler must keep it.
    pub is_custom: bool,
}

/// `[i, jk]`: the factors of each dimension of one tensor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorMapping(pub Vec<DimensionMapping>);

/// `jk`: the factors of one dimension, from the coarsest on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "DimMappingAttr")]
pub struct DimensionMapping(pub Vec<u32>);

/// The factor called `z`. Those after it are `z_1`, `z_2` and so on.
const LAST_LETTER: u32 = (b'z' - b'i') as u32;

const SET_LABELS: [&str; 4] =
    ["reduction", "need_replication", "permutation", "blocked_propagation"];

/// The factors that a word such as `ijz_1` names.
fn factors_in(mut word: &str) -> Option<Vec<u32>> {
    let mut factors = Vec::new();
    while let Some(letter) = word.bytes().next() {
        if let Some(rest) = word.strip_prefix("z_") {
            word = rest.trim_start_matches(|it: char| it.is_ascii_digit());
            let number = rest[..rest.len() - word.len()].parse().ok().filter(|&it| it > 0)?;
            factors.push(LAST_LETTER.checked_add(number)?);
        } else if (b'i'..=b'z').contains(&letter) {
            factors.push(u32::from(letter - b'i'));
            word = &word[1..];
        } else {
            return None;
        }
    }
    Some(factors)
}

fn parse_factor(p: &mut Parser<'_>) -> Result<u32> {
    let start = p.offset();
    match DimensionMapping::parse_bare(p)?.0[..] {
        [factor] => Ok(factor),
        _ => Err(p.error_at(start, "expected one factor")),
    }
}

fn print_factor<'p, 'a>(p: &'p mut Printer<'a>, factor: u32) -> &'p mut Printer<'a> {
    match "ijklmnopqrstuvwxyz".get(factor as usize..=factor as usize) {
        Some(letter) => p.text(letter),
        None => p.text("z_").integer(factor - LAST_LETTER),
    }
}

impl DimensionMapping {
    pub(super) fn parse_bare(p: &mut Parser<'_>) -> Result<Self> {
        let factors = p.peek_identifier().and_then(factors_in);
        let factors =
            factors.ok_or_else(|| p.expected("factors from `i` to `z`, or `z_1` and on"))?;
        p.identifier().map(|_| Self(factors))
    }

    pub(super) fn print_bare<'p, 'a>(
        p: &'p mut Printer<'a>,
        mapping: &Self,
    ) -> &'p mut Printer<'a> {
        mapping.0.iter().copied().fold(p, print_factor)
    }
}

impl TensorMapping {
    pub(super) fn parse_bare(p: &mut Parser<'_>) -> Result<Self> {
        let mut dimensions = Vec::new();
        p.list("[", "]", |p| DimensionMapping::parse_bare(p).map(|it| dimensions.push(it)))?;
        Ok(Self(dimensions))
    }

    pub(super) fn print_bare<'p, 'a>(
        p: &'p mut Printer<'a>,
        mapping: &Self,
    ) -> &'p mut Printer<'a> {
        p.text("[").separated(&mapping.0, DimensionMapping::print_bare).text("]")
    }
}

impl ShardingRule {
    /// The sets of factors, in the order in which they are written.
    pub(super) fn sets(&self) -> [&[u32]; 4] {
        [&self.reduction, &self.need_replication, &self.permutation, &self.blocked_propagation]
    }

    pub(super) fn sets_mut(&mut self) -> [&mut Vec<u32>; 4] {
        let Self { reduction, need_replication, permutation, blocked_propagation, .. } = self;
        [reduction, need_replication, permutation, blocked_propagation]
    }

    fn parse_size(&mut self, p: &mut Parser<'_>) -> Result<()> {
        let start = p.offset();
        if parse_factor(p)? as usize != self.factor_sizes.len() {
            return Err(
                p.error_at(start, "the sizes must be those of `i`, `j` and so on, in order")
            );
        }
        p.expect("=")?;
        p.integer().map(|size| self.factor_sizes.push(size))
    }
}

impl DialectAttr for ShardingRule {
    const NAME: &'static str = "sdy.op_sharding_rule";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut rule = Self::default();
        for (lead, tensors) in [("<", &mut rule.operands), ("->", &mut rule.results)] {
            p.expect(lead)?;
            p.list("(", ")", |p| TensorMapping::parse_bare(p).map(|it| tensors.push(it)))?;
        }
        if p.is_at("{") {
            p.list("{", "}", |p| rule.parse_size(p))?;
        }
        for (label, set) in SET_LABELS.into_iter().zip(rule.sets_mut()) {
            if p.eat_keyword(label) {
                p.expect("=")?;
                p.list("{", "}", |p| parse_factor(p).map(|factor| set.push(factor)))?;
            }
        }
        if p.eat(",") {
            p.expect_keyword("custom")?;
            rule.is_custom = true;
        }
        p.expect(">").map(|()| rule)
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<(").separated(&self.operands, TensorMapping::print_bare);
        p.text(")->(").separated(&self.results, TensorMapping::print_bare).text(")");
        if !self.factor_sizes.is_empty() {
            p.text(" {").separated((0..).zip(&self.factor_sizes), |p, (factor, &size)| {
                print_factor(p, factor).text("=").integer(size)
            });
            p.text("}");
        }
        for (label, set) in SET_LABELS.into_iter().zip(self.sets()) {
            if !set.is_empty() {
                p.text(" ").text(label).text("={");
                p.separated(set.iter().copied(), print_factor).text("}");
            }
        }
        p.text(if self.is_custom { ", custom>" } else { ">" });
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
}
