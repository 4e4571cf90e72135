"""Reads, verifies and prints one file with the MLIR inside jaxlib, for `cargo xtask bench`.

The last line on standard error is the seconds that this took, without starting Python and JAX.
"""

import sys
import time
from pathlib import Path

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir


def main() -> None:
    text = Path(sys.argv[1]).read_text()
    with make_ir_context():
        start = time.perf_counter()
        # Parsing verifies, so printing need not.
        module = ir.Module.parse(text)
        printed = module.operation.get_asm(assume_verified=True)
        seconds = time.perf_counter() - start
    print(printed)
    print(seconds, file=sys.stderr)


main()
