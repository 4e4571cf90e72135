//! Places in files. Nearly every op has one of its own, so they are not stored one by one.
//!
//! A file is cut into pages of lines, and only those are stored. A handle's index holds the page,
//! the line within it and the column. A place that does not fit is stored like any other location.

use super::store::Lane;
use super::{Context, Extent, Handle, Tag, hash_of};
use crate::{Name, Position};

const COLUMN_BITS: u32 = 8;
const LINE_BITS: u32 = 7;
const PAGE_SHIFT: u32 = COLUMN_BITS + LINE_BITS;
/// No store has an index this high.
const IS_PAGED: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Page {
    file: Name,
    first_line: u32,
}

impl Handle {
    /// The page of a place that is kept in one.
    #[inline]
    pub(super) fn page(self) -> Option<u32> {
        let is_paged = self.is(Tag::Location) && !self.is_inline() && self.index() >= IS_PAGED;
        is_paged.then(|| (self.index() - IS_PAGED) >> PAGE_SHIFT)
    }
}

impl Context {
    /// The handle of a place, if it fits. For one place the answer is always the same.
    #[inline]
    pub(crate) fn page_place(&self, file: Name, place: Position) -> Option<Handle> {
        if place.column >> COLUMN_BITS != 0 {
            return None;
        }
        let line = place.line % (1 << LINE_BITS);
        let page = Page { file, first_line: place.line - line };
        let hash = hash_of(&page);
        let found = self.stores.pages.find(hash, |present| *present == page);
        let (number, _) = found.or_else(|| self.add_page(hash, page))?;
        (number < IS_PAGED >> PAGE_SHIFT).then(|| {
            let index = IS_PAGED | number << PAGE_SHIFT | line << COLUMN_BITS | place.column;
            Handle::stored(Tag::Location, self.id, index, true)
        })
    }

    #[cold]
    fn add_page(&self, hash: u64, page: Page) -> Option<(u32, bool)> {
        // One lane keeps the numbers low.
        self.stores.pages.insert(Lane::FIRST, hash, page, self.place_extent(page.file))
    }

    pub(crate) fn place_extent(&self, file: Name) -> Extent {
        Extent::leaf(file.as_bytes(self).len() + 12).named()
    }

    /// The reverse of [`Context::page_place`].
    #[inline]
    pub(crate) fn paged_place(&self, handle: Handle) -> Option<(Name, Position)> {
        let number = handle.page()?;
        self.check_owner(handle);
        let (&Page { file, first_line }, index) = (self.stores.pages.get(number), handle.index());
        let line = first_line + (index >> COLUMN_BITS) % (1 << LINE_BITS);
        Some((file, Position { line, column: index % (1 << COLUMN_BITS) }))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Context, LocationView, Position};

    #[test]
    fn places_read_back_and_stay_unique_on_both_sides_of_every_bound() {
        let ctx = Context::new();
        let files = [ctx.name("a"), ctx.name("b")];
        let lines = (0..70_000).map(|page| page * 128).chain([1, 127, 129, u32::MAX]);
        let mut seen = std::collections::HashSet::new();
        for (line, file) in lines.zip(files.into_iter().cycle()) {
            for column in [0, 255, 256] {
                let (start, end) = (Position { line, column }, Position { line, column });
                let location = ctx.file_location(file, start);
                assert_eq!(location.view(&ctx), LocationView::File { file, start, end });
                assert!(seen.insert(location));
                assert_eq!(ctx.file_range_location(file, start, end), location);
            }
        }
    }

    #[test]
    #[should_panic = "another context"]
    fn a_place_belongs_to_its_context() {
        let (own, other) = (Context::new(), Context::new());
        own.file_location(own.name("a"), Position { line: 1, column: 1 }).view(&other);
    }
}
