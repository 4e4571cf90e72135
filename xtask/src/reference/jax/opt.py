"""Does for many pieces what `mlir-opt` does for one, with the MLIR inside jaxlib.

The arguments are printing flags of `mlir-opt`, and the input is a JSON list of pieces. Each line of
the output is a JSON string: `+` and the IR, `-0 ` and the first error, or `!` for a crash.
"""

import json
import os
import re
import sys
from collections.abc import Iterator

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def context() -> ir.Context:
    with make_ir_context() as ctx:
        ctx.enable_multithreading(False)
        ctx.allow_unregistered_dialects = True
        # JAX has the quant dialect only once it has read an artifact.
        version = stablehlo.get_current_version()
        artifact = stablehlo.serialize_portable_artifact(ir.Module.parse(""), version)
        stablehlo.deserialize_portable_artifact(ctx, artifact)
        return ctx


def answer(ctx: ir.Context, piece: str) -> str:
    try:
        module = ir.Module.parse(piece, ctx)
    except ir.MLIRError as error:
        return "-0 " + next((it.message for it in error.error_diagnostics), "").partition("\n")[0]
    text = module.operation.get_asm(
        print_generic_op_form="--mlir-print-op-generic" in sys.argv,
        enable_debug_info="--mlir-print-debuginfo" in sys.argv,
        use_local_scope="--mlir-print-local-scope" in sys.argv,
    )
    return "+" + re.sub(r'"-":(?=\d)', '"<stdin>":', text) + "\n"


def until_crash(ctx: ir.Context, pieces: list[str]) -> Iterator[str]:
    """The answers of a child process, which some invalid pieces bring down."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            with os.fdopen(writer, "w", buffering=1) as lines:
                lines.writelines(json.dumps(answer(ctx, piece)) + "\n" for piece in pieces)
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as lines:
        yield from lines
    os.waitpid(child, 0)


def main() -> None:
    ctx, pieces = context(), json.load(sys.stdin)
    lines: list[str] = []
    while len(lines) < len(pieces):
        lines += until_crash(ctx, pieces[len(lines) :])
        if len(lines) < len(pieces):
            lines.append(json.dumps("!jaxlib crashes") + "\n")
    sys.stdout.writelines(lines)


main()
