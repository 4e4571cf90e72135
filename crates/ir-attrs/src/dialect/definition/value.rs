//! The values of kinds that are defined at run time.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use super::{KindDef, Param};
use crate::context::{Handle, hash_of};
use crate::dialect::erased::{Erased, Slot, cast};
use crate::dialect::{StoredAttr, StoredType};
use crate::{Attr, ChildMap, Container, Context, Entity, Printer, Result, Type};

pub(crate) struct DefinedValue {
    def: Arc<KindDef>,
    params: Box<[Param]>,
}

impl DefinedValue {
    pub(crate) fn intern(ctx: &Context, def: &Arc<KindDef>, params: &[Param]) -> Result<Handle> {
        match def.is_type {
            true => Self::intern_in::<StoredType>(ctx, def, params),
            false => Self::intern_in::<StoredAttr>(ctx, def, params),
        }
    }

    fn intern_in<S: Slot>(ctx: &Context, def: &Arc<KindDef>, params: &[Param]) -> Result<Handle> {
        let matches =
            |present: &S| cast::<Self>(present.get()).is_some_and(|it| it.is(def, params));
        ctx.intern(hash_of(&(&def.name, params)), matches, || {
            let value = Self { def: def.clone(), params: params.into() };
            let extent = ctx.check_erased(&value)?;
            Ok((S::new(Box::new(value)), extent))
        })
    }

    fn is(&self, def: &Arc<KindDef>, params: &[Param]) -> bool {
        Arc::ptr_eq(&self.def, def) && *self.params == *params
    }
}

impl Erased for DefinedValue {
    fn name(&self) -> &str {
        &self.def.name
    }

    fn as_defined_attr(&self) -> Option<&str> {
        Some(self.name()).filter(|_| !self.def.is_type)
    }

    fn value(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Erased) -> bool {
        cast::<Self>(other).is_some_and(|other| self.is(&other.def, &other.params))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        self.def.print(printer, &self.params);
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.def.for_each_child(&self.params, visit);
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Handle> {
        let params = Vec::from_iter(self.params.iter().map(|param| param.mapped(map)));
        Self::intern(map.context(), &self.def, &params)
    }

    fn parameters(&self) -> Option<Cow<'_, [Param]>> {
        Some(Cow::Borrowed(&self.params))
    }

    fn survey(&self, ctx: &Context, visit: &mut dyn FnMut(Entity)) -> Result<usize> {
        self.def.survey(ctx, &self.params, visit)
    }

    fn alias(&self) -> Option<&str> {
        self.def.alias.as_deref()
    }

    fn ty(&self) -> Option<Type> {
        self.def.self_type_in(&self.params)
    }

    fn with_type(&self, ctx: &Context, ty: Type) -> Option<Result<Attr>> {
        let index = self.def.self_type?;
        let mut params = self.params.clone();
        params[index] = Param::Type(ty);
        Some(Self::intern(ctx, &self.def, &params).map(Attr))
    }

    fn can_be_element_of(&self, container: Container) -> bool {
        self.def.containers.contains(&container)
    }
}
