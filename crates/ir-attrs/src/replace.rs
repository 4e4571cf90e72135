//! Attributes and types that are like others, but for what they hold.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::{
    Attr, AttrView, Context, Entity, Error, ErrorKind, Location, LocationView, NamedAttr, Result,
    Type, TypeView,
};

/// What takes the place of each child of a value: see
/// [`DialectType::map_children`](crate::DialectType::map_children).
#[derive(Debug)]
pub struct ChildMap<'c> {
    ctx: &'c Context,
    /// An attribute maps to an attribute, and a type to a type.
    new: FxHashMap<Entity, Entity>,
}

impl<'c> ChildMap<'c> {
    /// The context of the values.
    pub fn context(&self) -> &'c Context {
        self.ctx
    }

    /// What takes the place of a type.
    pub fn ty(&self, old: Type) -> Type {
        Type(self.entity(old.into()).handle())
    }

    /// What takes the place of an attribute.
    pub fn attr(&self, old: Attr) -> Attr {
        Attr(self.entity(old.into()).handle())
    }

    /// What takes the place of each of some types.
    pub fn types(&self, old: &[Type]) -> Vec<Type> {
        old.iter().map(|&ty| self.ty(ty)).collect()
    }

    pub(crate) fn entity(&self, old: Entity) -> Entity {
        self.new.get(&old).copied().unwrap_or(old)
    }

    fn location(&self, old: Location) -> Result<Location> {
        let new = self.attr(old.into()).as_location();
        new.ok_or_else(|| Error::invalid("only a location can take the place of a location"))
    }

    fn rebuild_type(&self, ty: Type) -> Result<Type> {
        let (ctx, attr) = (self.ctx, |old: Option<Attr>| old.map(|old| self.attr(old)));
        match ty.view(ctx) {
            TypeView::Integer(_) | TypeView::Index | TypeView::Float(_) | TypeView::None => Ok(ty),
            TypeView::Complex(part) => ctx.complex_type(self.ty(part)),
            TypeView::Tuple(members) => ctx.tuple_type(&self.types(members)),
            TypeView::Function(old) => {
                ctx.function_type(&self.types(old.inputs()), &self.types(old.results()))
            }
            TypeView::Vector(old) => ty.with_element_type(ctx, self.ty(old.element_type())),
            TypeView::Tensor(old) => match (old.shape(), self.ty(old.element_type())) {
                (Some(shape), element) => ctx.tensor_type(shape, element, attr(old.encoding())),
                (None, element) => ctx.unranked_tensor_type(element),
            },
            TypeView::MemRef(old) => {
                let (element, space) = (self.ty(old.element_type()), attr(old.memory_space()));
                match old.shape() {
                    Some(shape) => ctx.memref_type(shape, element, attr(old.layout()), space),
                    None => ctx.unranked_memref_type(element, space),
                }
            }
            TypeView::Opaque(old) => ctx.opaque_type(old.0.mapped(self)),
            TypeView::Dialect(_) | TypeView::Defined(_) => {
                ctx.erased(ty.0).map_or(Ok(ty.0), |value| value.map_children(self)).map(Type)
            }
        }
    }

    fn rebuild_attr(&self, attr: Attr) -> Result<Attr> {
        let (ctx, ty) = (self.ctx, attr.ty(self.ctx).map(|old| self.ty(old)));
        match (attr.view(ctx), ty) {
            (AttrView::Type(old), _) => Ok(ctx.type_attr(self.ty(old))),
            (AttrView::Array(items), _) => {
                ctx.array_attr(&Vec::from_iter(items.iter().map(|&item| self.attr(item))))
            }
            (AttrView::Dictionary(entries), _) => {
                let new = entries.iter().map(|old| NamedAttr::new(old.name, self.attr(old.value)));
                ctx.dictionary(&Vec::from_iter(new)).map(Attr::from)
            }
            (AttrView::Distinct(inner), _) => ctx.distinct_attr(self.attr(inner)),
            (AttrView::Location(old), _) => self.rebuild_location(old).map(Attr::from),
            (AttrView::Opaque(old), _) => ctx.opaque_attr(old.text.mapped(self), ty),
            (AttrView::Dialect(_) | AttrView::Defined(_), _) => {
                ctx.erased(attr.0).map_or(Ok(attr.0), |value| value.map_children(self)).map(Attr)
            }
            (AttrView::String(text, _), Some(ty)) => ctx.typed_string_attr(text.as_bytes(ctx), ty),
            (view, Some(ty)) => retyped(ctx, attr, view, ty),
            _ => Ok(attr),
        }
    }

    fn rebuild_location(&self, location: Location) -> Result<Location> {
        let ctx = self.ctx;
        match location.view(ctx) {
            LocationView::Named { name, child } => ctx.named_location(name, self.location(child)?),
            LocationView::CallSite { callee, caller } => {
                ctx.call_site_location(self.location(callee)?, self.location(caller)?)
            }
            LocationView::Fused { locations, metadata } => {
                let parts: Result<Vec<_>> = locations.iter().map(|&it| self.location(it)).collect();
                ctx.fused_location(&parts?, metadata.map(|old| self.attr(old)))
            }
            _ => Ok(location),
        }
    }
}

/// A number or a constant with another type, which must leave its values as they are.
fn retyped(ctx: &Context, attr: Attr, view: AttrView<'_>, ty: Type) -> Result<Attr> {
    let layout =
        |ty: Type| ty.as_shaped(ctx).map(|it| (it.element_type(), it.element_count().ok()));
    let keeps_elements = attr.ty(ctx).and_then(layout) == layout(ty);
    let new = match view {
        AttrView::Integer(old) => old.to_i64().and_then(|value| {
            ctx.integer_attr(ty, value).ok().filter(|new| new.as_i64(ctx) == Some(value))
        }),
        AttrView::Dense(old) if keeps_elements => Some(old.with_type(ctx, ty)?),
        AttrView::Sparse(old) if keeps_elements => {
            Some(ctx.sparse_elements(ty, old.indices(), old.values())?)
        }
        AttrView::Resource(old) if keeps_elements => {
            Some(ctx.resource_elements(ty, old.resource())?)
        }
        _ => None,
    };
    new.ok_or_else(|| {
        let (attr, ty) = (attr.display(ctx).brief(), ty.display(ctx).brief());
        let message = format!("{attr} cannot be given the type {ty} with its values unchanged");
        Error::new(ErrorKind::Unsupported, message)
    })
}

fn same_sort(old: Entity, new: Entity) -> Result<Entity> {
    if matches!(old, Entity::Type(_)) == matches!(new, Entity::Type(_)) {
        return Ok(new);
    }
    Err(Error::invalid("an attribute and a type cannot take each other's place"))
}

impl Entity {
    /// This value with what `map` gives for each one that [`Entity::for_each_child`] visits. `map`
    /// is asked once for each. A distinct attribute whose child changes becomes a new one.
    ///
    /// # Errors
    ///
    /// If `map` fails or the new value would be invalid. These give [`ErrorKind::Unsupported`] if a
    /// child changes: a number or constant whose values would change with its type, a named struct,
    /// and a hand-written kind that lacks
    /// [`DialectType::map_children`](crate::DialectType::map_children).
    #[doc(alias = "replaceImmediateSubElements")]
    pub fn map_children(
        self,
        ctx: &Context,
        mut map: impl FnMut(Entity) -> Result<Entity>,
    ) -> Result<Entity> {
        let (mut children, mut new) = (Vec::new(), FxHashMap::default());
        self.for_each_child(ctx, |child| children.push(child));
        for child in children {
            if let std::collections::hash_map::Entry::Vacant(slot) = new.entry(child) {
                slot.insert(same_sort(child, map(child)?)?);
            }
        }
        self.with_children(&ChildMap { ctx, new })
    }

    fn with_children(self, map: &ChildMap<'_>) -> Result<Entity> {
        match self {
            _ if map.new.iter().all(|(old, new)| old == new) => Ok(self),
            Self::Attr(attr) => map.rebuild_attr(attr).map(Self::Attr),
            Self::Type(ty) => map.rebuild_type(ty).map(Self::Type),
        }
    }
}

/// Replaces attributes and types at any depth, and remembers its answers.
///
/// ```
/// use ir_attrs::{Context, Replacer, Type};
///
/// let ctx = Context::new();
/// let mut widen = Replacer::new(&ctx, |it| Ok((it == Type::F16.into()).then(|| Type::F32.into())));
/// let ty = widen.ty(ctx.parse_type("(tensor<4xf16>, i8) -> complex<f16>")?)?;
/// assert_eq!(ty.display(&ctx).to_string(), "(tensor<4xf32>, i8) -> complex<f32>");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "AttrTypeReplacer")]
pub struct Replacer<'c, F> {
    ctx: &'c Context,
    rule: F,
    done: FxHashMap<Entity, Entity>,
}

impl<'c, F: FnMut(Entity) -> Result<Option<Entity>>> Replacer<'c, F> {
    /// `rule` gives what takes the place of a value, or `None` to have its children looked at.
    pub fn new(ctx: &'c Context, rule: F) -> Self {
        Self { ctx, rule, done: FxHashMap::default() }
    }

    /// A type after the replacements. It fails as [`Entity::map_children`] does.
    pub fn ty(&mut self, ty: Type) -> Result<Type> {
        self.outermost(ty.into()).map(|new| Type(new.handle()))
    }

    /// An attribute after the replacements. It fails as [`Entity::map_children`] does.
    pub fn attr(&mut self, attr: impl Into<Attr>) -> Result<Attr> {
        self.outermost(attr.into().into()).map(|new| Attr(new.handle()))
    }

    fn outermost(&mut self, old: Entity) -> Result<Entity> {
        // Some answers assumed that a recursive type stays as it is.
        self.replace(old).inspect_err(|_| self.done.clear())
    }

    /// Walks over a stack of its own, as chains of locations and of structs can be long.
    fn replace(&mut self, root: Entity) -> Result<Entity> {
        // The values whose children are being replaced, and whether each was met within itself.
        let mut open = FxHashMap::<Entity, bool>::default();
        let mut pending = vec![Visit::Enter(root)];
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(old) if self.done.contains_key(&old) => {}
                Visit::Enter(old) if open.contains_key(&old) => _ = open.insert(old, true),
                Visit::Enter(old) => match (self.rule)(old)? {
                    Some(new) => _ = self.done.insert(old, same_sort(old, new)?),
                    None => {
                        open.insert(old, false);
                        pending.push(Visit::Leave(old));
                        let first = pending.len();
                        old.for_each_child(self.ctx, |child| pending.push(Visit::Enter(child)));
                        pending[first..].reverse();
                    }
                },
                Visit::Leave(old) => {
                    let replaced = |child| Ok(self.done.get(&child).copied().unwrap_or(child));
                    let new = old.map_children(self.ctx, replaced)?;
                    if open.remove(&old) == Some(true) && new != old {
                        let message = "nothing can be replaced within a type that holds itself";
                        return Err(Error::new(ErrorKind::Unsupported, message));
                    }
                    self.done.insert(old, new);
                }
            }
        }
        Ok(self.done[&root])
    }
}

enum Visit {
    Enter(Entity),
    Leave(Entity),
}

impl<F> fmt::Debug for Replacer<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replacer").finish_non_exhaustive()
    }
}
