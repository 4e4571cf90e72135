//! The dialect's types, and the encoding that bounds a tensor's dynamic sizes.

use ir_attrs::{
    Context, DialectAttr, Dim, Entity, ParamKind, Parser, Printer, Result, TensorEncoding, Type,
};

use super::rules::ensure;
use super::syntax::attributes::parse_label;

ir_attrs::define_type! {
    /// `!stablehlo.token`, which orders effects.
    pub struct TokenType as "stablehlo.token";
}

ir_attrs::define_type! {
    /// `!stablehlo.future<..>`: tensors that an asynchronous op will give.
    pub struct FutureType as "stablehlo.future" = "`<` $types `>`" {
        /// The tensors' types.
        pub types: Vec<Type> as (ParamKind::List(ParamKind::Type.into())),
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            let is_ranked = |ty: &Type| ty.as_tensor(ctx).is_some_and(|it| it.shape().is_some());
            ensure!(
                !self.types.is_empty() && self.types.iter().all(is_ranked),
                "a future holds one or more ranked tensors"
            );
            Ok(())
        }
    }
}

/// `#stablehlo.bounds<4, ?>`: for each dimension of a tensor, the most that its size can be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "TypeExtensionsAttr")]
pub struct Bounds(pub Vec<Dim>);

impl Bounds {
    fn parse_between(p: &mut Parser<'_>, open: &str, close: &str) -> Result<Self> {
        let mut bounds = Vec::new();
        p.list(open, close, |p| {
            bounds.push(if p.eat("?") { Dim::DYNAMIC } else { Dim::new(p.integer()?) });
            Ok(())
        })?;
        Ok(Self(bounds))
    }
}

impl DialectAttr for Bounds {
    const NAME: &'static str = "stablehlo.bounds";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        Self::parse_between(p, "<", ">")
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").separated(&self.0, |p, &bound| p.dim(bound)).text(">");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
}

/// `#stablehlo.type_extensions<bounds = [4, ?]>`, as early releases wrote [`Bounds`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct TypeExtensions(Bounds);

impl DialectAttr for TypeExtensions {
    const NAME: &'static str = "stablehlo.type_extensions";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| {
            parse_label(p, "bounds")?;
            Bounds::parse_between(p, "[", "]").map(Self)
        })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<bounds = [").separated(&self.0.0, |p, &bound| p.dim(bound)).text("]>");
    }

    fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
}

impl From<TypeExtensions> for Bounds {
    fn from(extensions: TypeExtensions) -> Self {
        extensions.0
    }
}

impl TensorEncoding for Bounds {
    fn verify_encoding(&self, _: &Context, shape: &[Dim], _: Type) -> Result<()> {
        let (count, rank) = (self.0.len(), shape.len());
        ensure!(count == rank, "a tensor of rank {rank} cannot have {count} bounds");
        for (index, (size, bound)) in shape.iter().zip(&self.0).enumerate() {
            ensure!(
                size.is_dynamic() || bound.is_dynamic(),
                "dimension {index} has a static size, so its bound must be `?`"
            );
        }
        Ok(())
    }
}
