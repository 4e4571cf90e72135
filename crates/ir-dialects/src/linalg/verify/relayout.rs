//! `pack` and `unpack`, which split dimensions into tiles and move the tiles innermost.

use ir_attrs::{Dim, Result};
use ir_ops::def::compatible_shapes;
use ir_ops::syntax::index_list::{self, MixedIndex};
use ir_ops::{Op, Value};

use super::{destinations, shape, wrong_shape};
use crate::linalg::structured::{Ranges, marks};
use crate::linalg::{PackOp, UnPackOp};

struct Tiling<'m> {
    op: Op<'m>,
    unpacked: &'m [Dim],
    packed: &'m [Dim],
    /// The order of the outer dimensions, or nothing if they keep theirs.
    order: &'m [i64],
    /// The dimensions that are tiled.
    tiled: &'m [i64],
    static_tiles: &'m [i64],
    dynamic_tiles: &'m [Value],
}

macro_rules! tilings {
    ($($view:ident: $unpacked:ident, $packed:ident;)*) => {$(
        impl<'m> $view<'m> {
            /// The sizes of the tiles, static and dynamic together.
            #[doc(alias = "getMixedTiles")]
            pub fn mixed_tiles(self) -> Result<Vec<MixedIndex>> {
                Ok(self.tiling()?.tiles().collect())
            }

            fn tiling(self) -> Result<Tiling<'m>> {
                Ok(Tiling {
                    op: self.op(),
                    unpacked: shape(self.op(), self.$unpacked()),
                    packed: shape(self.op(), self.$packed()),
                    order: self.outer_dims_perm()?,
                    tiled: self.inner_dims_pos()?,
                    static_tiles: self.static_inner_tiles()?,
                    dynamic_tiles: self.inner_tiles(),
                })
            }
        }
    )*};
}

tilings! {
    PackOp: source, dest;
    UnPackOp: dest, source;
}

impl Tiling<'_> {
    fn tiles(&self) -> impl Iterator<Item = MixedIndex> {
        index_list::entries(self.static_tiles, self.dynamic_tiles)
    }

    fn verify(&self) -> Result<()> {
        let (op, rank) = (self.op, self.unpacked.len());
        destinations(op, &op.operands()[1..2])?;
        let fault = if self.tiles().any(|tile| tile.constant(op.module()) == Some(0)) {
            Some("tiles that are not empty")
        } else if marks(self.tiled, rank).is_none() {
            Some("`inner_dims_pos` to hold distinct dimensions of the unpacked tensor")
        } else if marks(self.order, rank).is_none() || ![0, rank].contains(&self.order.len()) {
            Some("`outer_dims_perm` to permute the dimensions of the unpacked tensor")
        } else if self.tiles().count() != self.tiled.len()
            || self.static_tiles.len() != self.tiled.len()
        {
            Some("one tile size for each entry of `inner_dims_pos`")
        } else {
            None
        };
        if let Some(fault) = fault {
            return Err(op.error(format_args!("needs {fault}")));
        }
        let mut wanted = Ranges::from_slice(self.unpacked);
        for (&dim, &tile) in self.tiled.iter().zip(self.static_tiles) {
            let sizes = wanted[dim as usize].get().zip(Dim::new(tile).get());
            let count =
                sizes.map(|(size, tile)| size / tile + i64::from(tile > 0 && size % tile != 0));
            wanted[dim as usize] = count.into();
        }
        if !self.order.is_empty() {
            wanted = self.order.iter().map(|&dim| wanted[dim as usize]).collect();
        }
        wanted.extend(self.static_tiles.iter().map(|&tile| Dim::new(tile)));
        if !compatible_shapes(&wanted, self.packed) || wanted[rank..] != self.packed[rank..] {
            return Err(wrong_shape(op, "packed tensor", &wanted, self.packed));
        }
        Ok(())
    }

    /// A dimension that is known not to be a whole number of tiles.
    fn ragged_dim(&self) -> Option<i64> {
        let mut counts = Ranges::from_slice(&self.packed[..self.unpacked.len()]);
        for (&dim, &count) in self.order.iter().zip(self.packed) {
            counts[dim as usize] = count;
        }
        let is_ragged = |&(&dim, tile): &(&i64, MixedIndex)| {
            let divisor = tile.constant(self.op.module()).or(counts[dim as usize].get());
            let sizes = self.unpacked[dim as usize].get().zip(divisor);
            sizes
                .and_then(|(size, divisor)| size.checked_rem(divisor))
                .is_some_and(|rest| rest != 0)
        };
        self.tiled.iter().zip(self.tiles()).find(is_ragged).map(|(&dim, _)| dim)
    }
}

pub(in crate::linalg) fn verify_pack(op: PackOp<'_>) -> Result<()> {
    let tiling = op.tiling()?;
    tiling.verify()?;
    let element = op.operand_type(0).element_type_or_self(op.context());
    match op.padding_value().map(|value| op.module().value_type(value)) {
        Some(ty) if ty == element => Ok(()),
        Some(ty) => {
            Err(op.type_error([ty, element], "needs to pad with its source's element type"))
        }
        None => tiling.ragged_dim().map_or(Ok(()), |dim| {
            Err(op.error(format_args!(
                "needs a `padding_value`, as its tiles do not divide dimension {dim}"
            )))
        }),
    }
}

pub(in crate::linalg) fn verify_unpack(op: UnPackOp<'_>) -> Result<()> {
    op.tiling()?.verify()
}
