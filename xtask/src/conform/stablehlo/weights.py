"""Takes the weights of a JAX model out with `ashlar weights`, puts others in, and runs the result.

The arguments are the program and a folder to work in. The output is a JSON object from the name of
each check to the values that it expects and those that it finds.
"""

import dataclasses
import io
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["JAX_ENABLE_X64"] = "1"

import jax
import ml_dtypes
import numpy as np
from jax._src.interpreters.mlir import make_ir_context
from jax.extend.mlir import deserialize_portable_artifact, serialize_portable_artifact
from jaxlib.mlir import ir

ASHLAR, FOLDER = sys.argv[1], Path(sys.argv[2])
SAFETENSORS = {
    "BOOL": np.bool_, "I8": np.int8, "U8": np.uint8, "U16": np.uint16, "I32": np.int32,
    "I64": np.int64, "F8_E4M3": ml_dtypes.float8_e4m3fn, "BF16": ml_dtypes.bfloat16,
    "F16": np.float16, "F32": np.float32, "F64": np.float64, "C64": np.complex64,
}  # fmt: skip
Tensors = dict[str, np.ndarray]


def arrays(seed: int) -> list[np.ndarray]:
    """One of each type, told apart by their shapes."""
    rng = np.random.default_rng(seed)

    def draw(dtype: type, *shape: int) -> np.ndarray:
        real, imaginary = rng.uniform(0, 7, (2, *shape))
        if dtype is np.bool_:
            return real > 3
        return (real + 1j * imaginary if dtype is np.complex64 else real).astype(dtype)

    types = [*SAFETENSORS.values(), ml_dtypes.int4]
    drawn = [draw(dtype, 3, 5 + index) for index, dtype in enumerate(types)]
    # An artifact holds the first `[1, 0]` once, for this constant and for a permutation.
    return [draw(np.float32, 96, 128), *drawn, np.array([1, 0], np.int64) + seed]


def forms(exported: jax.export.Exported) -> Iterator[tuple[str, bytes]]:
    yield "artifact", exported.mlir_module_serialized
    module = deserialize_portable_artifact(exported.mlir_module_serialized)
    yield "oldest-artifact", serialize_portable_artifact(module, "0.9.0")
    module = deserialize_portable_artifact(exported.mlir_module_serialized)
    yield "text", module.operation.get_asm().encode()
    module.operation.write_bytecode(bytecode := io.BytesIO())
    yield "bytecode", bytecode.getvalue()


def results(exported: jax.export.Exported, form: str, file: bytes, x: np.ndarray) -> list[np.ndarray]:
    if not form.endswith("artifact"):
        file = serialize_portable_artifact(ir.Module.parse(file), "1.15.0")
    return list(map(np.asarray, dataclasses.replace(exported, mlir_module_serialized=file).call(x)))


def load(path: Path) -> Tensors:
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    header.pop("__metadata__", None)

    def tensor(dtype: str, shape: list[int], data_offsets: list[int]) -> np.ndarray:
        return np.frombuffer(data[start:][slice(*data_offsets)], SAFETENSORS[dtype]).reshape(shape)

    return {name: tensor(**entry) for name, entry in header.items()}


def save(path: Path, tensors: Tensors) -> None:
    header, data = {}, b""
    for name, tensor in tensors.items():
        dtype = next(key for key, it in SAFETENSORS.items() if it == tensor.dtype)
        offsets = [len(data), len(data) + tensor.nbytes]
        header[name] = {"dtype": dtype, "shape": tensor.shape, "data_offsets": offsets}
        data += tensor.tobytes()
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)


def ashlar(*args: str | Path) -> None:
    subprocess.run([ASHLAR, "weights", *args], check=True)


def widened(array: np.ndarray) -> np.ndarray:
    return array.astype(np.int8) if array.dtype == ml_dtypes.int4 else array


def checks() -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    old, new, x = arrays(0), arrays(1), np.arange(4.0).reshape(2, 2)
    exported = jax.export.export(jax.jit(lambda x: [*old, x.T]))(x)
    for form, file in forms(exported):
        model, tensors, single = FOLDER / form, FOLDER / "all.safetensors", FOLDER / "one.npy"
        model.write_bytes(file)
        ashlar("extract", model, "-o", tensors)
        extracted = load(tensors)
        names = {tensor.shape: name for name, tensor in extracted.items()}
        yield f"{form}-count", np.array(len(old)), np.array(len(extracted))
        for array in old:
            name = f"{form}-extract-{array.dtype}-{array.size}"
            yield name, widened(array), extracted[names[array.shape]]
        ashlar("extract", model, names[old[0].shape], "-o", single)
        yield f"{form}-npy", old[0], np.load(single)

        save(tensors, {names[array.shape]: widened(array) for array in new})
        ashlar("replace", model, tensors, "-o", model)
        found = results(exported, form, model.read_bytes(), x)
        for array, result in zip([*new, x.T], found, strict=True):
            yield f"{form}-replace-{array.dtype}-{array.size}", array, result


def shown(array: np.ndarray) -> str:
    return f"{array.dtype} {array.shape} {array.tobytes().hex()}"


with make_ir_context():
    json.dump({name: [shown(a), shown(b)] for name, a, b in checks()}, sys.stdout)
