//! Making parts of a definition last, as the compiled-in rows that they stand beside do.

pub(crate) fn value<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub(crate) fn list<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

pub(crate) fn text(text: &str) -> &'static str {
    Box::leak(text.into())
}
