"""Does for many pieces what `mlir-opt` does for one, with the MLIR inside jaxlib.

The arguments are flags, and the input is a JSON list of pieces. Each line of the output is a JSON
string: `+` and the IR, `-0 ` and the first error, or `!` for a crash.

Beside `mlir-opt`'s printing flags there are `--from=` and `--to=`, for binary forms, which pass as
hex: `bytecode`, `artifact`, and for output `export`, the artifact that `jax.export` would make.
`--target=` gives an artifact's version.
"""

import io
import json
import os
import re
import sys
from collections.abc import Iterator

from jax._src.interpreters.mlir import make_ir_context
from jax.extend.mlir import deserialize_portable_artifact, serialize_portable_artifact
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo

OPTIONS = dict(flag.partition("=")[::2] for flag in sys.argv[1:])


def context() -> ir.Context:
    with make_ir_context() as ctx:
        ctx.enable_multithreading(False)
        ctx.allow_unregistered_dialects = True
        # JAX has the quant dialect only once it has read an artifact.
        version = stablehlo.get_current_version()
        artifact = stablehlo.serialize_portable_artifact(ir.Module.parse(""), version)
        stablehlo.deserialize_portable_artifact(ctx, artifact)
        return ctx


def read(ctx: ir.Context, piece: str) -> ir.Module:
    match OPTIONS.get("--from"):
        case "bytecode":
            return ir.Module.parse(bytes.fromhex(piece), ctx)
        case "artifact":
            return deserialize_portable_artifact(bytes.fromhex(piece), ctx)
    return ir.Module.parse(piece, ctx)


def write(module: ir.Module) -> str:
    match OPTIONS.get("--to"):
        case "bytecode":
            module.operation.write_bytecode(bytecode := io.BytesIO())
            return bytecode.getvalue().hex()
        case "artifact":
            return stablehlo.serialize_portable_artifact(module, OPTIONS["--target"], True).hex()
        case "export":
            return serialize_portable_artifact(module, OPTIONS["--target"], True).hex()
    text = module.operation.get_asm(
        print_generic_op_form="--mlir-print-op-generic" in OPTIONS,
        enable_debug_info="--mlir-print-debuginfo" in OPTIONS,
        use_local_scope="--mlir-print-local-scope" in OPTIONS,
    )
    return (text if "--from" in OPTIONS else re.sub(r'"-":(?=\d)', '"<stdin>":', text)) + "\n"


def answer(ctx: ir.Context, piece: str) -> str:
    try:
        with ctx:
            return "+" + write(read(ctx, piece))
    except ir.MLIRError as error:
        return "-0 " + next((it.message for it in error.error_diagnostics), "").partition("\n")[0]
    except (ValueError, RuntimeError) as error:
        return "-0 " + str(error).partition("\n")[0]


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
