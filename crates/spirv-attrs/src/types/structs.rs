//! Structs: literal ones, and named ones that may contain themselves.

use ir_attrs::{
    Attr, ChildMap, Context, DialectType, Entity, Error, Name, Parser, Printer, Result,
    StructState, Type,
};

use super::{parse_case, parse_word};
use crate::enums::Decoration;

/// A decoration on a struct or a member, such as `NonWritable` or `MatrixStride=16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decorated {
    /// Which decoration.
    pub decoration: Decoration,
    /// Its value, if it takes one.
    pub value: Option<Attr>,
}

impl From<Decoration> for Decorated {
    fn from(decoration: Decoration) -> Self {
        Self { decoration, value: None }
    }
}

/// One member of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructMember {
    /// Its type.
    pub ty: Type,
    /// Its offset in bytes. Either every member has one, or none has.
    pub offset: Option<u32>,
    /// Its decorations.
    pub decorations: Vec<Decorated>,
}

impl From<Type> for StructMember {
    fn from(ty: Type) -> Self {
        Self { ty, offset: None, decorations: Vec::new() }
    }
}

/// What a struct holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructBody {
    /// The members, in order.
    pub members: Vec<StructMember>,
    /// The decorations of the struct as a whole, such as `Block`.
    pub decorations: Vec<Decorated>,
}

impl StructBody {
    /// Puts a literal's decorations in the order of their numbers, so that equal structs are equal.
    fn normalized(mut self, is_literal: bool) -> Self {
        let members = self.members.iter_mut().map(|member| &mut member.decorations);
        for decorations in members.chain([&mut self.decorations]) {
            // As in MLIR, a named struct keeps its decorations in the order given.
            if is_literal {
                decorations.sort_by_key(|decorated| decorated.decoration.bits());
            }
            decorations.iter_mut().for_each(|d| d.value = d.value.filter(|&v| v != Attr::UNIT));
        }
        self
    }

    fn verify(&self) -> Result<()> {
        let placed = self.members.iter().filter(|member| member.offset.is_some()).count();
        if placed != 0 && placed != self.members.len() {
            return Err(Error::invalid(
                "either every member of a struct has an offset, or none has",
            ));
        }
        Ok(())
    }
}

/// `!spirv.struct<name, (f32 [0], i32 [4, NonWritable]), Block>`.
///
/// A literal struct is equal to any with the same body. A named one is equal by its name, and gets
/// its body once, with [`StructType::define`], so that the body can point back to it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct StructType(StructState<StructBody>);

impl StructType {
    /// A struct with no name.
    pub fn literal(body: StructBody) -> Self {
        Self(StructState::literal(body.normalized(true)))
    }

    /// The struct of this name, which may not have a body yet.
    #[doc(alias = "getIdentified")]
    pub fn named(name: Name) -> Self {
        Self(StructState::named(name))
    }

    /// Gives the struct of this name its body, and returns it. Fails if it has another.
    #[doc(alias = "trySetBody")]
    pub fn define(ctx: &Context, name: Name, body: StructBody) -> Result<Type> {
        let ty = ctx.intern_type(Self::named(name))?;
        let body = body.normalized(false);
        body.verify()?;
        let members: Vec<_> = body.members.iter().map(|member| member.ty).collect();
        ty.downcast::<Self>(ctx)
            .map_or(Ok(()), |stored| stored.0.define(ctx, ty, &body, &members))?;
        Ok(ty)
    }

    /// The name, unless the struct is literal.
    pub fn name(&self) -> Option<Name> {
        self.0.name()
    }

    /// What it holds, unless it is named and not yet defined.
    pub fn body(&self) -> Option<&StructBody> {
        self.0.body()
    }

    /// The members, in order; none until a named struct is defined.
    pub fn members(&self) -> &[StructMember] {
        self.0.body().map_or(&[], |body| &body.members)
    }

    /// The decorations of the struct as a whole.
    pub fn decorations(&self) -> &[Decorated] {
        self.0.body().map_or(&[], |body| &body.decorations)
    }

    fn print_body(&self, p: &mut Printer<'_>) {
        p.text("(").separated(self.members(), print_member).text(")");
        for &decorated in self.decorations() {
            print_decoration(p.text(", "), decorated);
        }
    }
}

impl DialectType for StructType {
    const NAME: &'static str = "spirv.struct";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            let (ctx, start) = (p.context(), p.offset());
            let is_quoted = p.peek() == b'"';
            if p.peek_identifier().is_none() && !is_quoted {
                return parse_body(p).map(Self::literal);
            }
            let name = p.keyword_or_string()?;
            // MLIR reads no quotes here, so they are only for names that it cannot spell.
            if is_quoted && name.is_identifier(ctx) {
                return Err(p.error_at(start, "this name is an identifier, so it takes no quotes"));
            }
            let ty = ctx.intern_type(Self::named(name))?;
            let fault = match (p.eat(","), p.is_inside(ty)) {
                (false, false) => "has no body here, and is not the struct around this one",
                (true, true) => "is already the name of a struct around this one",
                (false, true) => return Ok(Self::named(name)),
                (true, false) => {
                    let body = p.inside(ty, parse_body)?;
                    return Self::define(ctx, name, body).map(|_| Self::named(name));
                }
            };
            Err(p.error_at(start, format!("`{}` {fault}", name.as_bytes(ctx).escape_ascii())))
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        let ctx = p.context();
        p.text("<");
        match self.name().map(|name| (name, ctx.intern_type(Self::named(name)))) {
            None => self.print_body(p),
            Some((name, Ok(ty))) if p.is_inside(ty) => _ = p.keyword_or_string(name),
            Some((name, Ok(ty))) => {
                p.keyword_or_string(name).text(", ").inside(ty, |p| self.print_body(p));
            }
            Some((_, Err(error))) => p.fail(error),
        }
        p.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        let values = |list: &[Decorated], visit: &mut dyn FnMut(Entity)| {
            list.iter()
                .filter_map(|decorated| decorated.value)
                .for_each(|value| visit(value.into()));
        };
        for member in self.members() {
            visit(member.ty.into());
            values(&member.decorations, visit);
        }
        values(self.decorations(), visit);
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        let mut body = self.0.replaceable_body(map.context())?.clone();
        body.members.iter_mut().for_each(|member| member.ty = map.ty(member.ty));
        let members = body.members.iter_mut().flat_map(|member| &mut member.decorations);
        for decorated in members.chain(&mut body.decorations) {
            decorated.value = decorated.value.map(|value| map.attr(value));
        }
        Ok(Self::literal(body))
    }

    fn verify(&self, _: &Context) -> Result<()> {
        self.0.body().map_or(Ok(()), StructBody::verify)
    }
}

fn parse_body(p: &mut Parser<'_>) -> Result<StructBody> {
    let mut body = StructBody::default();
    p.list("(", ")", |p| parse_member(p).map(|member| body.members.push(member)))?;
    while p.eat(",") {
        body.decorations.push(parse_decoration(p)?);
    }
    Ok(body)
}

fn parse_member(p: &mut Parser<'_>) -> Result<StructMember> {
    let mut member = StructMember::from(p.ty()?);
    if p.is_at("[") {
        p.list("[", "]", |p| {
            let is_first = member.offset.is_none() && member.decorations.is_empty();
            if is_first && matches!(p.peek_identifier(), None | Some("true" | "false")) {
                member.offset = Some(parse_word(p)?);
            } else {
                member.decorations.push(parse_decoration(p)?);
            }
            Ok(())
        })?;
    }
    Ok(member)
}

fn parse_decoration(p: &mut Parser<'_>) -> Result<Decorated> {
    let decoration = parse_case(p)?;
    Ok(Decorated { decoration, value: p.eat("=").then(|| p.attr()).transpose()? })
}

fn print_member<'p, 'a>(p: &'p mut Printer<'a>, member: &StructMember) -> &'p mut Printer<'a> {
    p.ty(member.ty);
    match (member.offset, member.decorations.is_empty()) {
        (None, true) => return p,
        (None, false) => p.text(" ["),
        (Some(offset), alone) => p.text(" [").integer(offset).text(if alone { "" } else { ", " }),
    };
    p.separated(member.decorations.iter().copied(), print_decoration).text("]")
}

fn print_decoration<'p, 'a>(p: &'p mut Printer<'a>, decorated: Decorated) -> &'p mut Printer<'a> {
    p.text(decorated.decoration.as_str());
    match decorated.value {
        Some(value) => p.text("=").attr_without_type(value),
        None => p,
    }
}
