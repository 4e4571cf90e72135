//! A `kind` line as a kind of attribute or type.

use ir_attrs::{Attr, Context, KindDef, Param, ParamDef, ParamKind};

use super::{Fields, Shared, Words, next, unknown};

impl Shared {
    pub(super) fn kind(&self, ctx: &Context, mut fields: Fields) -> KindDef {
        let (sigil, name) = next(&mut fields).split_at(1);
        let (mut params, mut containers) = (Vec::<ParamDef>::new(), Vec::new());
        let (mut has_alias, mut format) = (false, "");
        for mut words in fields.map(Words::new) {
            match words.word() {
                "param" => {
                    params.push(ParamDef::new(words.word(), self.param_kind(ctx, &mut words)))
                }
                "default" => amend_last(&mut params, |param| param.with_default(default(words))),
                "meets" => amend_last(&mut params, |param| {
                    let constraint = words.pick(&self.types);
                    let accepts = |ctx: &Context, value| constraint.predicate().holds(ctx, value);
                    param.with_constraint(constraint.description(), accepts)
                }),
                "alias" => has_alias = true,
                "within" => containers.push(words.container()),
                "format" => format = words.rest(),
                other => unknown(other),
            }
        }
        let def = match sigil {
            "!" => KindDef::ty(name, params, format),
            _ => KindDef::attr(name, params, format),
        };
        let def = def.expect("a table's kinds are sound").without_wrapping();
        let def = if has_alias { def.with_mnemonic_alias() } else { def };
        containers.into_iter().fold(def, KindDef::as_element_of)
    }

    fn param_kind(&self, ctx: &Context, words: &mut Words) -> ParamKind {
        match words.word() {
            "Bool" => ParamKind::Bool,
            "String" => ParamKind::String,
            "Attr" => ParamKind::Attr,
            "Type" => ParamKind::Type,
            "SelfType" => ParamKind::SelfType,
            "Signed" => ParamKind::Signed(words.number()),
            "Unsigned" => ParamKind::Unsigned(words.number()),
            "Enum" => ParamKind::Enum(words.pick(&self.enums).clone(), words.quoting()),
            "DenseArray" => ParamKind::DenseArray(words.scalar(ctx)),
            "StrippedAttr" => ParamKind::StrippedAttr(words.word().into()),
            "StrippedType" => ParamKind::StrippedType(words.word().into()),
            "List" => ParamKind::List(self.param_kind(ctx, words).into()),
            other => unknown(other),
        }
    }
}

fn amend_last(params: &mut Vec<ParamDef>, amend: impl FnOnce(ParamDef) -> ParamDef) {
    let last = params.pop().map(amend);
    params.extend(last);
}

fn default(mut words: Words) -> Param {
    match words.word() {
        "Absent" => Param::Absent,
        "Bool" => Param::Bool(words.number()),
        "Integer" => Param::Integer(words.number()),
        "String" => Param::String(words.rest().as_bytes().into()),
        "Attr" => Param::Attr(if words.number() { Attr::TRUE } else { Attr::FALSE }),
        "List" => Param::List(Box::default()),
        other => unknown(other),
    }
}
