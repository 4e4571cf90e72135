//! Source locations.

use rustc_hash::FxHashSet;

use super::{Attr, Name};
use crate::context::{Handle, Tag, leaf_handle};
use crate::{Context, Position, Result};

/// An attribute that says where something came from.
#[doc(alias = "LocationAttr")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(pub(crate) Handle);

/// What a [`Location`] stands for, borrowed from its context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LocationView<'c> {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`, or `"file":1:2 to 3:4`.
    #[doc(alias("FileLineColLoc", "FileLineColRange"))]
    File {
        /// The file's name.
        file: Name,
        /// Where the range starts.
        start: Position,
        /// Where it ends; `start` again for a single place.
        end: Position,
    },
    /// `"name"(child)`.
    #[doc(alias = "NameLoc")]
    Named {
        /// The name.
        name: Name,
        /// What is named; it may be unknown.
        child: Location,
    },
    /// `callsite(callee at caller)`.
    CallSite {
        /// The place in the function that is called.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<metadata>[locations...]`.
    Fused {
        /// The locations, with no repeats.
        locations: &'c [Location],
        /// What they have to do with each other.
        metadata: Option<Attr>,
    },
    /// An attribute of an unknown dialect that stands as a location.
    Opaque(Attr),
}

#[derive(PartialEq, Hash)]
pub(crate) enum LocationData {
    File { file: Name, start: Position, end: Position },
    Named { name: Name, child: Location },
    CallSite { callee: Location, caller: Location },
    Fused { locations: Box<[Location]>, metadata: Option<Attr> },
}

impl Location {
    /// `loc(unknown)`.
    #[doc(alias = "UnknownLoc")]
    pub const UNKNOWN: Self = Self(Handle::inline(Tag::Location, 0));

    /// What this location stands for.
    #[inline]
    pub fn view(self, ctx: &Context) -> LocationView<'_> {
        if let Some((file, start)) = ctx.paged_place(self.0) {
            return LocationView::File { file, start, end: start };
        }
        let Some(data) = ctx.try_resolve(self.0) else {
            let opaque = LocationView::Opaque(self.into());
            return if self == Self::UNKNOWN { LocationView::Unknown } else { opaque };
        };
        match *data {
            LocationData::File { file, start, end } => LocationView::File { file, start, end },
            LocationData::Named { name, child } => LocationView::Named { name, child },
            LocationData::CallSite { callee, caller } => LocationView::CallSite { callee, caller },
            LocationData::Fused { ref locations, metadata } => {
                LocationView::Fused { locations, metadata }
            }
        }
    }
}

impl Default for Location {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl From<Location> for Attr {
    #[inline]
    fn from(location: Location) -> Self {
        Self(location.0)
    }
}

impl Attr {
    /// This attribute as a location, if it is one. An attribute of an unknown dialect may be.
    #[inline]
    pub fn as_location(self) -> Option<Location> {
        (self.0.is(Tag::Location) || self.0.is(Tag::OpaqueAttr)).then_some(Location(self.0))
    }
}

impl Context {
    /// `"file":line:column`.
    #[inline]
    pub fn file_location(&self, file: Name, position: Position) -> Location {
        let paged = self.page_place(file, position).map(Location);
        paged.unwrap_or_else(|| self.stored_range(file, position, position))
    }

    /// `"file":line:column to line:column`.
    pub fn file_range_location(&self, file: Name, start: Position, end: Position) -> Location {
        if start == end {
            self.file_location(file, start)
        } else {
            self.stored_range(file, start, end)
        }
    }

    fn stored_range(&self, file: Name, start: Position, end: Position) -> Location {
        let extent = |_: &_| Ok(self.place_extent(file));
        Location(leaf_handle(self.intern_value(LocationData::File { file, start, end }, extent)))
    }

    /// `"name"(child)`.
    pub fn named_location(&self, name: Name, child: Location) -> Result<Location> {
        let extent = |_: &_| Ok(self.measure_link(2, [name.0, child.0])?.named());
        self.intern_value(LocationData::Named { name, child }, extent).map(Location)
    }

    /// `callsite(callee at caller)`.
    pub fn call_site_location(&self, callee: Location, caller: Location) -> Result<Location> {
        let extent = |_: &_| Ok(self.measure_link(14, [callee.0, caller.0])?.named());
        self.intern_value(LocationData::CallSite { callee, caller }, extent).map(Location)
    }

    /// `fused<metadata>[locations...]`, simplified as in MLIR: unknown and repeated locations go,
    /// fused ones with the same metadata are flattened, and a lone location stands for itself.
    pub fn fused_location(
        &self,
        locations: &[Location],
        metadata: Option<Attr>,
    ) -> Result<Location> {
        let mut seen = FxHashSet::default();
        let mut kept = Vec::with_capacity(locations.len());
        for location in locations {
            let parts = match location.view(self) {
                LocationView::Fused { locations, metadata: inner } if inner == metadata => {
                    locations
                }
                LocationView::Unknown => &[],
                _ => std::slice::from_ref(location),
            };
            kept.extend(parts.iter().filter(|&&part| seen.insert(part)));
        }
        match (kept.as_slice(), metadata) {
            ([], None) => return Ok(Location::UNKNOWN),
            (&[only], None) => return Ok(only),
            ([], Some(_)) => kept.push(Location::UNKNOWN),
            _ => {}
        }
        let children = kept.iter().map(|part| part.0).chain(metadata.map(|attr| attr.0));
        let extent = self.measure_link(7 + 2 * kept.len(), children)?.named();
        let fused = LocationData::Fused { locations: kept.into(), metadata };
        self.intern_value(fused, |_| Ok(extent)).map(Location)
    }
}
