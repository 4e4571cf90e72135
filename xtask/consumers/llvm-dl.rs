//! A program that depends on `llvm-dl` alone.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let target = llvm_dl::DataLayout::for_target("x86_64-unknown-linux-gnu")?;
    let node = target.structure(&[target.integer(8), target.float(64), target.pointer(0)])?;
    assert_eq!(node.offsets(), [0, 8, 16]);
    Ok(())
}
