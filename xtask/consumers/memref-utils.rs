//! A program that depends on `memref-utils` alone.

use memref_utils::index::{self, Integers, LinearizedDivKind, Packing, Strided};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let layout = Strided { offset: 0, sizes: &[3, 5], strides: &[5, 1] };
    let flat = index::linearize(
        &mut Integers,
        Packing::new(4, 8)?,
        layout,
        Some(&[1, 2]),
        LinearizedDivKind::Ceil,
    )?;
    assert_eq!((flat.index, flat.intra_data_offset, flat.size), (3, 1, 8));
    Ok(())
}
