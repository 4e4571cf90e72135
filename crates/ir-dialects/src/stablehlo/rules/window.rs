//! A window that slides over a tensor, as convolutions and pooling have.

use ir_attrs::{Attr, Context, Dim, Result};

use super::{Extent, ensure, expect_length, refuse};

/// How the window moves. An empty list has the neutral amount for each dimension.
#[derive(Default)]
pub struct Window<'a> {
    pub strides: &'a [i64],
    pub base_dilations: &'a [i64],
    pub window_dilations: &'a [i64],
    /// Two amounts for each dimension: before and after.
    pub padding: Vec<i64>,
}

impl Window<'_> {
    /// The amounts in a `padding` attribute, for a window of this rank.
    pub fn padding(ctx: &Context, attr: Option<Attr>, rank: usize) -> Result<Vec<i64>> {
        let Some(amounts) = attr.and_then(|attr| attr.as_elements(ctx)) else { return Ok(vec![]) };
        let &[rows, columns] = amounts.shape() else { refuse!("needs `padding` to have rank 2") };
        ensure!(
            columns == Dim::new(2) && [0, rank as i64].map(Dim::new).contains(&rows),
            "needs `padding` to have the shape {rank}x2, not {rows}x{columns}"
        );
        Ok(amounts.values()?.collect())
    }

    pub fn check(&self, rank: usize) -> Result<()> {
        let lists = [
            ("strides", self.strides),
            ("base dilations", self.base_dilations),
            ("window dilations", self.window_dilations),
        ];
        for (name, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            expect_length(name, list.len(), rank)?;
            ensure!(list.iter().all(|&amount| amount > 0), "needs its {name} to be positive");
        }
        Ok(())
    }

    /// How many positions a window of `size` takes along dimension `index` of a checked window.
    pub fn positions(&self, index: usize, base: Extent, size: Option<i64>) -> Result<Extent> {
        let Some(size) = size else { return Ok(Extent::UNKNOWN) };
        ensure!(size > 0, "needs its window to have a positive size, not {size}");
        let factor = |list: &[i64]| i128::from(list.get(index).copied().unwrap_or(1));
        let dilate = |size: i128, factor| if size == 0 { 0 } else { (size - 1) * factor + 1 };
        let padding: i128 =
            self.padding.iter().skip(2 * index).take(2).map(|&it| i128::from(it)).sum();
        let span = dilate(size.into(), factor(self.window_dilations));
        base.map(|base| {
            let room = dilate(base, factor(self.base_dilations)) + padding;
            if room < span { 0 } else { (room - span) / factor(self.strides) + 1 }
        })
    }
}
