//! The weights of a module that is in memory.

use std::sync::Arc;

use ir_attrs::{
    Attr, AttrKind, AttrView, Blob, Context, Entity, Error, Limit, Name, NamedAttr, Resource,
    ResourceElements, Result,
};
use ir_ops::{Module, OpId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::{Catalog, Scopes, USE_BYTES, short_text};
use super::settings::holds_weight;
use super::weight::{Data, dimensions, is_placeholder};
use super::{NewWeight, Use, Weight, Weights};
use crate::Codec;

/// As many weights on each op never reach a limit.
const USES_PER_OP: usize = 16;

/// Where a dense constant stands.
#[derive(Clone)]
struct Site {
    op: OpId,
    name: Name,
    is_property: bool,
    /// Its position in each array or dictionary on the way down.
    path: Vec<usize>,
}

struct Walk<'c> {
    ctx: &'c Context,
    catalog: Catalog,
    sites: Vec<Site>,
    /// Each with its number in the catalog, which is also its place in `resource_list`.
    resources: FxHashMap<Resource, usize>,
    resource_list: Vec<Resource>,
    /// Values that hold no weight, or none that is still to be found.
    exhausted: FxHashSet<Entity>,
    /// How many more weights may be met. Arrays that share their items can multiply them.
    room: usize,
}

impl Weights {
    /// Lists the weights of a module.
    ///
    /// # Errors
    ///
    /// If a limit of the context is reached.
    pub fn of(module: &Module<'_>) -> Result<Self> {
        Ok(Walk::over(module)?.catalog.finish())
    }
}

/// Puts new elements in place of those of the named weights. A resource keeps its key, and gets a
/// new blob, which clones of the module see too.
///
/// # Errors
///
/// If a name is unknown or given twice, or a shape or type differs. Nothing is changed then.
pub fn replace(module: &mut Module<'_>, new: &[NewWeight<'_>]) -> Result<()> {
    let ctx = module.context();
    let Walk { catalog, sites, resource_list, .. } = Walk::over(module)?;
    let weights = catalog.finish();
    let (mut blobs, mut changed) = (Vec::new(), FxHashMap::default());
    for (weight, bytes) in weights.matching(ctx, new)? {
        if weight.is_resource {
            let resource = resource_list[weight.origin];
            let alignment = resource.blob(ctx).map_or(weight.natural_alignment(), Blob::alignment);
            blobs.push((resource, Blob::new(bytes, alignment)?));
            continue;
        }
        let Site { op, name, is_property, ref path } = sites[weight.origin];
        let holder = module.op(op);
        let all = if is_property { holder.properties() } else { holder.discardable_attributes() };
        let value = changed
            .entry((op, name, is_property))
            .or_insert(all.get(ctx, name).unwrap_or(Attr::UNIT));
        *value = with_part(ctx, *value, path, ctx.dense_elements_from_bytes(weight.ty, bytes)?)?;
    }
    for ((op, name, is_property), value) in changed {
        match is_property {
            true => module.set_property(op, name, value)?,
            false => module.set_attribute(op, name, value)?,
        }
    }
    blobs.into_iter().for_each(|(resource, blob)| resource.set_blob(ctx, blob));
    Ok(())
}

fn with_part(ctx: &Context, whole: Attr, path: &[usize], part: Attr) -> Result<Attr> {
    match (path, whole.view(ctx)) {
        ([at, rest @ ..], AttrView::Array(items)) => {
            let mut items = items.to_vec();
            items[*at] = with_part(ctx, items[*at], rest, part)?;
            ctx.array_attr(&items)
        }
        ([at, rest @ ..], AttrView::Dictionary(entries)) => {
            let mut entries = entries.entries().to_vec();
            entries[*at].value = with_part(ctx, entries[*at].value, rest, part)?;
            ctx.dictionary(&entries).map(Attr::from)
        }
        _ => Ok(part),
    }
}

fn is_elided(ctx: &Context, elements: &ResourceElements) -> bool {
    let resource = elements.resource();
    resource.blob(ctx).is_none() && is_placeholder(resource.key().as_bytes(ctx))
}

impl<'c> Walk<'c> {
    fn over(module: &Module<'c>) -> Result<Self> {
        let ctx = module.context();
        let mut walk = Self {
            ctx,
            catalog: Catalog::default(),
            sites: Vec::new(),
            resources: FxHashMap::default(),
            resource_list: Vec::new(),
            exhausted: FxHashSet::default(),
            room: ctx.limits().max_expanded_size as usize / USE_BYTES
                + USES_PER_OP * module.op_index_bound(),
        };
        let (mut scopes, mut open) = (Scopes::default(), Vec::new());
        let mut op_names = FxHashMap::<&str, Arc<str>>::default();
        for op in module.root().walk() {
            let parent = op.parent().map(|parent| parent.id());
            while open.pop_if(|last| Some(*last) != parent).is_some() {}
            let name =
                op_names.entry(op.name()).or_insert_with(|| short_text(op.name().as_bytes()));
            let place = scopes.enter(open.len(), name, op.symbol_name().map(|it| it.as_bytes(ctx)));
            open.push(op.id());

            let tagged = |is_property| move |entry: &NamedAttr| (*entry, is_property);
            let mut entries = Vec::from_iter(op.properties().entries(ctx).iter().map(tagged(true)));
            entries.extend(op.discardable_attributes().entries(ctx).iter().map(tagged(false)));
            let dialect = op.name().split('.').next().unwrap_or_default();
            let codec = Codec::of(ctx, dialect.as_bytes());
            entries.retain(|(entry, _)| {
                entry.value.as_resource_elements(ctx).is_some_and(|it| !is_elided(ctx, it))
                    || holds_weight(codec, op.name(), entry.name.as_str(ctx).unwrap_or_default())
            });
            entries.sort_by_key(|(entry, _)| entry.name.as_bytes(ctx));
            for (NamedAttr { name, value }, is_property) in entries {
                walk.attr(
                    value,
                    &mut Site { op: op.id(), name, is_property, path: Vec::new() },
                    &place,
                )?;
            }
        }
        Ok(walk)
    }

    /// Tells whether `attr` holds a weight.
    fn attr(&mut self, attr: Attr, site: &mut Site, place: &Use) -> Result<bool> {
        if matches!(attr.kind(), AttrKind::Dense | AttrKind::Resource) {
            let room = self.room.checked_sub(1);
            self.room = room.ok_or_else(|| Error::limit(Limit::ExpandedSize, self.ctx.limits()))?;
        }
        let parts = match attr.view(self.ctx) {
            AttrView::Dense(dense) if let Some(bytes) = dense.as_bytes() => {
                let (ty, data) = (Some(dense.ty()), Data::Dense(attr));
                let weight = Weight::new(self.ctx, ty, Some(bytes.len()), dense.is_splat(), data)?;
                self.catalog.add_constant(weight, Some(place.clone()));
                self.sites.push(site.clone());
                return Ok(true);
            }
            AttrView::Resource(elements) if is_elided(self.ctx, elements) => {
                // Strings are left out too, and were no weight.
                if dimensions(self.ctx, elements.ty()).is_some() {
                    let weight =
                        Weight::new(self.ctx, Some(elements.ty()), None, false, Data::Missing)?;
                    self.catalog.add_constant(weight, Some(place.clone()));
                    self.sites.push(site.clone());
                }
                return Ok(true);
            }
            AttrView::Resource(elements) => {
                let resource = self.resource(elements)?;
                self.catalog.use_resource(resource, place.clone());
                return Ok(true);
            }
            _ if self.exhausted.contains(&attr.into()) => return Ok(false),
            AttrView::Array(items) => items.to_vec(),
            AttrView::Dictionary(entries) => entries.iter().map(|entry| entry.value).collect(),
            _ => return self.resources_inside(attr.into()).map(|()| false),
        };
        let mut holds_weight = false;
        for (position, part) in parts.into_iter().enumerate() {
            site.path.push(position);
            holds_weight |= self.attr(part, site, place)?;
            site.path.pop();
        }
        self.exhausted.extend((!holds_weight).then_some(Entity::from(attr)));
        Ok(holds_weight)
    }

    /// Lists the resources that a dialect's attribute names, with no use.
    fn resources_inside(&mut self, value: Entity) -> Result<()> {
        let (ctx, mut pending, mut seen) = (self.ctx, vec![value], Vec::new());
        while let Some(value) = pending.pop() {
            if !ctx.needs_collecting(value) || !self.exhausted.insert(value) {
                continue;
            }
            if let Entity::Attr(attr) = value {
                let elements = attr.as_resource_elements(ctx).filter(|it| !is_elided(ctx, it));
                elements.map(|it| self.resource(it)).transpose()?;
                seen.extend(
                    (attr.as_array(ctx).is_some() || attr.as_dictionary().is_some())
                        .then_some(value),
                );
            }
            value.for_each_child(ctx, |child| pending.push(child));
        }
        // An op may hold these directly too, and then their constants count.
        seen.iter().for_each(|container| _ = self.exhausted.remove(container));
        Ok(())
    }

    fn resource(&mut self, elements: &ResourceElements) -> Result<usize> {
        let resource = elements.resource();
        if let Some(&known) = self.resources.get(&resource) {
            self.catalog.type_resource(self.ctx, known, elements.ty());
            return Ok(known);
        }
        let len = resource.blob(self.ctx).map(|blob| blob.bytes().len());
        let data = if len.is_some() { Data::Resource(resource) } else { Data::Missing };
        let weight = Weight::new(self.ctx, Some(elements.ty()), len, false, data)?;
        let key = resource.key().as_bytes(self.ctx);
        let number = self.catalog.add_resource(weight, key, self.resource_list.len());
        self.resource_list.push(resource);
        self.resources.insert(resource, number);
        Ok(number)
    }
}
