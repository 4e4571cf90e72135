//! The text of builtin attributes and locations.

use super::{Printer, TypeSuffix};
use crate::affine::{AffineMapData, IntegerSetData};
use crate::{Attr, AttrKind, AttrView, Location, LocationView, NamedAttr, number};

impl Printer<'_> {
    pub(super) fn attr_in_full(&mut self, attr: Attr, suffix: TypeSuffix) {
        let ctx = self.ctx;
        if matches!(attr.kind(), AttrKind::Integer | AttrKind::Float) {
            return number::print_number_attr(self, attr, suffix);
        }
        let view = attr.view(ctx);
        match view {
            AttrView::Integer(_) | AttrView::Float(_) => {}
            AttrView::Unit => _ = self.text("unit"),
            AttrView::String(text, _) => _ = self.string(text.as_bytes(ctx)),
            AttrView::Type(ty) => _ = self.ty(ty),
            AttrView::Array(items) => {
                self.text("[");
                self.separated(items, |p, &item| p.attr_with(item, TypeSuffix::UnlessDefault));
                self.text("]");
            }
            AttrView::Dictionary(view) => _ = self.dictionary(view.iter().copied()),
            AttrView::SymbolRef(path) => {
                self.symbol_name(path.root());
                path.nested().iter().for_each(|&name| _ = self.text("::").symbol_name(name));
            }
            AttrView::DenseArray(array) => array.print(self),
            AttrView::AffineMap(_) => ctx.resolve::<AffineMapData>(attr.0).print(self),
            AttrView::IntegerSet(_) => ctx.resolve::<IntegerSetData>(attr.0).print(self),
            AttrView::Strided(layout) => layout.print(self),
            AttrView::Dense(elements) => elements.print(self),
            AttrView::Sparse(elements) => elements.print(self),
            AttrView::Resource(elements) => elements.print(self),
            AttrView::Distinct(inner) => {
                let id = self.distinct_id(attr, None);
                self.text("distinct[").integer(id).text("]<");
                if inner != Attr::UNIT {
                    self.attr(inner);
                }
                self.text(">");
            }
            AttrView::Location(location) => _ = self.text("loc(").location_body(location).text(")"),
            AttrView::Opaque(opaque) => _ = self.opaque("#", &opaque.text),
            AttrView::Dialect(_) | AttrView::Defined(_) => _ = self.registered("#", attr.0),
        }
        if let Some(ty) = attr.ty_of_view(ctx, view).filter(|_| suffix != TypeSuffix::Never) {
            self.text(" : ").ty(ty);
        }
    }

    /// Writes `{name = value, flag}`, in the order given.
    pub fn dictionary(&mut self, entries: impl IntoIterator<Item = NamedAttr>) -> &mut Self {
        self.text("{").separated(entries, Self::named_attr).text("}")
    }

    /// Writes `name = value`, or only the name if the value is `unit`.
    pub(crate) fn named_attr(&mut self, entry: NamedAttr) -> &mut Self {
        self.keyword_or_string(entry.name);
        if entry.value == Attr::UNIT { self } else { self.text(" = ").attr(entry.value) }
    }

    /// Numbers distinct attributes in the order in which they are first printed.
    pub(super) fn distinct_id(&mut self, attr: Attr, preferred: Option<u64>) -> u64 {
        *self.distinct_ids.entry(attr).or_insert_with(|| {
            let mut id = preferred.unwrap_or(self.next_distinct_id);
            while !self.taken_distinct_ids.insert(id) {
                id = self.next_distinct_id;
                self.next_distinct_id += 1;
            }
            id
        })
    }

    /// Writes the `loc(...)` after an op. Its alias may be defined at the end of the file.
    pub fn trailing_location(&mut self, location: Location) -> &mut Self {
        match &mut self.collector {
            Some(collector) => collector.note_deferrable(location),
            None => _ = self.text("loc(").inner_location(location).text(")"),
        }
        self
    }

    /// Writes `loc(...)` in full even if it has an alias, as after a block argument.
    pub fn location_in_full(&mut self, location: Location) -> &mut Self {
        match &mut self.collector {
            Some(collector) => collector.note(self.ctx, location.into(), TypeSuffix::Always),
            None => _ = self.text("loc(").location_body(location).text(")"),
        }
        self
    }

    /// Writes a call stack with a loop, as it may be long.
    fn call_sites(&mut self, mut callee: Location, mut caller: Location) -> &mut Self {
        let mut open = 0;
        loop {
            self.text("callsite(").inner_location(callee).text(" at ");
            open += 1;
            let has_alias = self.aliases.is_some_and(|all| all.name_of(caller.into()).is_some());
            match caller.view(self.ctx) {
                LocationView::CallSite { callee: next, caller: outer }
                    if !has_alias && self.error.is_none() =>
                {
                    (callee, caller) = (next, outer);
                }
                _ => break,
            }
        }
        self.inner_location(caller).out.extend(std::iter::repeat_n(b')', open));
        self
    }

    pub(super) fn inner_location(&mut self, location: Location) -> &mut Self {
        if !self.alias(location.into()) {
            self.deeper(location.into(), |printer| _ = printer.location_body(location));
        }
        self
    }

    fn location_body(&mut self, location: Location) -> &mut Self {
        let ctx = self.ctx;
        match location.view(ctx) {
            LocationView::Unknown => self.text("unknown"),
            LocationView::File { file, start, end } => {
                self.string(file.as_bytes(ctx));
                self.text(":").integer(start.line).text(":").integer(start.column);
                // Without a range, an empty name would be read as `-`.
                if start == end && !file.as_bytes(ctx).is_empty() {
                    return self;
                }
                self.text(" to ");
                if start.line != end.line {
                    self.integer(end.line);
                }
                self.text(":").integer(end.column)
            }
            LocationView::Named { name, child: Location::UNKNOWN } => {
                self.string(name.as_bytes(ctx))
            }
            LocationView::Named { name, child } => {
                self.string(name.as_bytes(ctx)).text("(").inner_location(child).text(")")
            }
            LocationView::CallSite { callee, caller } => self.call_sites(callee, caller),
            LocationView::Fused { locations, metadata } => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attr(metadata).text(">");
                }
                self.text("[").separated(locations.iter().copied(), Self::inner_location).text("]")
            }
            LocationView::Opaque(attr) => self.attr(attr),
        }
    }
}
