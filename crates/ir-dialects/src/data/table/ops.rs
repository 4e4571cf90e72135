//! An `op` line as a row.

use ir_attrs::Context;
use ir_ops::def::{AttrDef, OpDef, Presence, RegionDef, Rule, SuccessorDef, ValueGroupDef};

use super::{Fields, Shared, Words, keep_all, next, unknown};

impl Shared {
    pub(super) fn op(&self, ctx: &Context, mut fields: Fields) -> OpDef {
        let mut row = OpDef::new(next(&mut fields));
        row.traits = Words::new(next(&mut fields)).pick(&self.traits);
        let (mut operands, mut results, mut attrs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut regions, mut successors, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        for mut words in fields.map(Words::new) {
            match words.word() {
                "in" => operands.push(self.values(words)),
                "out" => results.push(self.values(words)),
                "attr" => attrs.push(self.attr(words)),
                "native" => attrs.push(self.attr(words).native()),
                "region" => {
                    let (name, arity) = words.counted();
                    regions.push(RegionDef::new(name, arity, words.blocks()));
                }
                "successor" => {
                    let (name, arity) = words.counted();
                    successors.push(SuccessorDef::new(name, arity));
                }
                "effects" => row.effects = words.list(Words::effect),
                "terminator" => row.implicit_terminator = Some(words.word()),
                "format" => row.format = Some(words.rest()),
                sort => rules.push(self.rule(ctx, sort, words)),
            }
        }
        (row.operands(keep_all(operands)).results(keep_all(results)).attrs(keep_all(attrs)))
            .regions(keep_all(regions))
            .successors(keep_all(successors))
            .rules(keep_all(rules))
    }

    fn values(&self, mut words: Words) -> ValueGroupDef {
        let (name, arity) = words.counted();
        ValueGroupDef::new(name, arity, words.pick(&self.types)).effects(words.list(Words::effect))
    }

    fn attr(&self, mut words: Words) -> AttrDef {
        let (name, constraint) = (words.word(), words.pick(&self.attrs));
        let presence = match words.word() {
            "" => Presence::Required,
            "?" => Presence::Optional,
            "=" => Presence::Stored(words.rest()),
            "?=" => Presence::Implied(words.rest()),
            other => unknown(other),
        };
        AttrDef::new(name, presence, constraint)
    }

    fn rule(&self, ctx: &Context, sort: &str, mut words: Words) -> Rule {
        match sort {
            "same-types" => Rule::SameTypes(keep_all(words)),
            "same-elements" => Rule::SameElementTypes(keep_all(words)),
            "same" => Rule::Same(words.aspect(), keep_all(words)),
            "meets" => Rule::Meets(words.word(), words.pick(&self.types)),
            "follows" => {
                let (from, to) = (words.word(), words.word());
                Rule::Follows { from, to, steps: words.list(|words| words.step(ctx)) }
            }
            "groups" => Rule::Groups { operand: words.word(), sizes: words.word() },
            "parent" => Rule::Parent(keep_all(words)),
            other => unknown(other),
        }
    }
}
