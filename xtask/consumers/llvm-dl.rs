//! A program that depends on `llvm-dl` alone.

use llvm_dl::{DataLayout, Endianness, ErrorKind, TypeSize};

fn main() -> Result<(), llvm_dl::Error> {
    let target = DataLayout::for_target("x86_64-linux")?;
    let node = target.structure(&[target.integer(8), target.float(64), target.pointer(0)])?;
    assert_eq!(node.offsets(), [0, 8, 16]);
    assert_eq!(node.layout().alloc_size(), TypeSize::fixed(24));
    assert_eq!(target.endianness(), Endianness::Little);
    assert_eq!(target.array(node.layout(), u64::MAX).unwrap_err().kind(), ErrorKind::Overflow);
    Ok(())
}
