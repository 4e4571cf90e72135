"""Lowers small programs with JAX, and prints a JSON object from each one's name to its MLIR."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["JAX_NUM_CPU_DEVICES"] = "4"

import jax
import jax.numpy as jnp
from jax import Array, export, lax
from jax.experimental.shard_alike import shard_alike
from jax.sharding import AxisType, NamedSharding
from jax.sharding import PartitionSpec as P

Params = dict[str, Array]
Program = tuple[str, Callable[..., Any], tuple[Any, ...]]


def of(*shape: Any, dtype: Any = jnp.float32, sharding: Any = None) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(shape, dtype, sharding=sharding)


def attend(layer: Params, x: Array) -> Array:
    normal = jax.nn.standardize(x) * layer["gain"]
    q, k, v = jnp.einsum("bsd,ndhk->nbshk", normal, layer["qkv"])
    mixed = jax.nn.dot_product_attention(q, k, v, is_causal=True)
    x = x + jnp.einsum("bshk,hkd->bsd", mixed, layer["out"], precision="highest")
    hidden = jax.nn.gelu(x.astype(jnp.bfloat16) @ layer["up"], approximate=False)
    return x + hidden.astype(x.dtype) @ layer["down"]


def transformer(table: Array, layers: Params, tokens: Array) -> Array:
    step = jax.checkpoint(lambda x, layer: (attend(layer, x), None))
    x, _ = lax.scan(step, table[tokens], layers)
    scores = jax.nn.log_softmax(x @ table.T)
    return -jnp.take_along_axis(scores, jnp.roll(tokens, -1, 1)[..., None], -1).mean()


def convnet(params: Params, images: Array, key: Array) -> Array:
    layout = ("NHWC", "HWIO", "NHWC")
    x = lax.conv_general_dilated(images, params["stem"], (2, 2), "SAME", dimension_numbers=layout)
    x = jax.nn.relu((x - x.mean((0, 1, 2))) * lax.rsqrt(x.var((0, 1, 2)) + 1e-5))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    x = lax.conv_general_dilated(x, params["depthwise"], (1, 1), "SAME", None, (2, 2), layout, 8)
    x = lax.conv_transpose(x, params["up"], (2, 2), "SAME")
    x = lax.reduce_window(x, 0.0, lax.add, (1, 3, 3, 1), (1, 1, 1, 1), "SAME")
    x = jnp.where(jax.random.bernoulli(key, 0.9, x.shape), x, 0)
    return jax.nn.sigmoid(x.mean((1, 2)) @ params["head"]).sum()


def control_flow(x: Array, n: Array) -> Any:
    x = lax.while_loop(lambda x: x.sum() < 9, lambda x: x * 2 + 1, x)
    x = lax.fori_loop(0, n, lambda i, x: x.at[i].mul(2.0), x)
    x = lax.cond(n > 2, jnp.sin, jnp.tan, x)
    x = lax.switch(n, [jnp.cbrt, jnp.expm1, jnp.sign], lax.optimization_barrier(x))
    return lax.associative_scan(jnp.add, x), jnp.cumsum(x), lax.cummax(x, reverse=True)


def indexing(x: Array, at: Array) -> Any:
    batched = jax.vmap(lambda row, i: row.at[i].max(1.0))(x, at)
    updates = x.at[at].add(1.0), x.at[at, 1].set(0.0), jnp.bincount(at, length=3), batched
    orders = jnp.sort(x), jnp.argsort(x, 0), jnp.argmax(x, 1), lax.top_k(x, 2), jnp.median(x)
    windows = lax.dynamic_update_slice(x, lax.dynamic_slice(x, at[:2], (2, 2)), at[2:])
    shapes = jnp.pad(x[::2, ::-1], 1), jnp.tile(x, 2), jnp.tril(x), lax.approx_max_k(x, 2)
    return updates, orders, windows, shapes, jnp.searchsorted(x[0], 1.0)


def randomness(key: Array) -> Any:
    a, b, c = jax.random.split(key, 3)
    bits = jax.random.bits(jax.random.key(0, impl="rbg"), (4,))
    draws = jax.random.normal(a, (4,)), jax.random.gamma(b, 2.0), jax.random.permutation(c, 5)
    return bits, draws, lax.rng_uniform(0.0, 1.0, (2,))


def linear_algebra(a: Array) -> Any:
    linalg = jnp.linalg
    factors = linalg.cholesky(a), linalg.qr(a), linalg.svd(a), linalg.eigh(a), linalg.eig(a)
    spectra = jnp.fft.irfft2(jnp.fft.rfft2(a)), jnp.fft.fft(a).conj().imag
    exact = lax.dot(a, a, precision=lax.DotAlgorithmPreset.F32_F32_F32)
    ragged = lax.ragged_dot(a, jnp.stack([a, a]), jnp.array([1, 3]))
    return factors, spectra, exact, ragged, linalg.solve(a, a), linalg.det(a)


def linear_algebra_on_accelerators(a: Array) -> Any:
    return jnp.linalg.cholesky(a), jnp.linalg.solve(a, a), jnp.cumsum(a), lax.approx_max_k(a, 2)


def numerics(x: Array, n: Array) -> Any:
    unary = lax.acos, lax.asinh, lax.cosh, lax.digamma, lax.erf_inv, lax.lgamma, lax.bessel_i1e
    binary = lax.nextafter, lax.zeta, lax.polygamma, lax.atan2, lax.rem, lax.pow, lax.igamma
    bits = lax.clz(n), lax.population_count(~n), n << 1 ^ n >> 2, n.view(jnp.uint8)
    narrow = x.astype(jnp.float8_e4m3fn), n.astype(jnp.int4), lax.reduce_precision(x, 5, 10)
    rounded = jnp.round(x), jnp.isfinite(x), lax.clamp(0.0, x, 1.0), jnp.square(x)
    close = lax.exp(x, accuracy=lax.Tolerance(1e-5, 0.0, 2))
    tables = jnp.array([k / 7 for k in range(200)]), jnp.array([k % 3 == 0 for k in range(200)])
    return [f(x) for f in unary], [f(x, x) for f in binary], bits, narrow, rounded, close, tables


def effects(x: Array) -> Array:
    jax.debug.print("{}", x, ordered=True)
    return lax.composite(jnp.tanh, "demo.squash", version=1)(x)


def sharded() -> Iterator[Program]:
    mesh = jax.make_mesh((2, 2), ("data", "model"), axis_types=(AxisType.Auto,) * 2)

    def collectives(x: Array) -> Array:
        x = lax.psum_scatter(lax.all_gather(x, "data", tiled=True), "data", tiled=True)
        x = lax.ppermute(lax.all_to_all(x, "model", 0, 0, tiled=True), "data", [(0, 1), (1, 0)])
        return lax.psum(x + lax.axis_index("data"), "model")

    def layer(x: Array, w: Array) -> Array:
        y = lax.with_sharding_constraint(x @ w, NamedSharding(mesh, P(P.UNCONSTRAINED, "model")))
        on_mesh = partial(jax.shard_map, mesh=mesh, out_specs=P("data"))
        y = on_mesh(collectives, in_specs=P("data", "model"))(y)
        return on_mesh(jnp.cos, in_specs=P("data"), axis_names={"data"})(y)

    def paired(x: Array, y: Array) -> Any:
        return shard_alike(jnp.sin(x), y)

    rows = of(8, 8, sharding=NamedSharding(mesh, P(("data", "model"))))
    yield "sharded", layer, (rows, of(8, 8, sharding=NamedSharding(mesh, P())))
    yield "sharded-alike", paired, (rows, of(8, 8))

    explicit = jax.make_mesh((4,), ("x",), axis_types=(AxisType.Explicit,))

    def typed(x: Array) -> Any:
        product = jnp.dot(x.T, x, out_sharding=NamedSharding(explicit, P(unreduced={"x"})))
        return jax.sharding.reshard(product, NamedSharding(explicit, P())), jnp.sin(x).sum(1)

    yield "explicit-sharding", typed, (of(8, 8, sharding=NamedSharding(explicit, P("x"))),)


def programs() -> Iterator[Program]:
    key, tokens = of(2, dtype=jnp.uint32), of(2, 16, dtype=jnp.int32)
    layers = {"gain": of(3, 32), "qkv": of(3, 3, 32, 4, 8), "out": of(3, 4, 8, 32)}
    layers |= {"up": of(3, 32, 64, dtype=jnp.bfloat16), "down": of(3, 64, 32)}
    filters = {"stem": of(3, 3, 3, 8), "depthwise": of(3, 3, 1, 8)}
    filters |= {"up": of(2, 2, 8, 4), "head": of(4, 10)}
    for name, model, args in [
        ("transformer", transformer, (of(100, 32), layers, tokens)),
        ("convnet", convnet, (filters, of(2, 16, 16, 3), key)),
    ]:
        yield name, model, args
        yield f"{name}-gradient", jax.value_and_grad(model, (0, 1)), args
    yield "control-flow", control_flow, (of(8), of(dtype=jnp.int32))
    yield "indexing", indexing, (of(4, 6), of(4, dtype=jnp.int32))
    yield "random", randomness, (key,)
    yield "linear-algebra", linear_algebra, (of(4, 4),)
    yield "numerics", numerics, (of(4), of(4, dtype=jnp.int32))
    yield "effects", effects, (of(4),)
    yield from sharded()


def modules() -> Iterator[tuple[str, Any]]:
    for name, function, args in programs():
        yield name, jax.jit(function).lower(*args).compiler_ir()

    def any_size(x: Array) -> Any:
        flat = jnp.pad(x, 1)[1:, ::2].reshape(-1)
        ordered = x[jnp.argsort(x[:, 0])]
        return jax.nn.softmax(x @ x.T), flat + jnp.arange(flat.size), jnp.cumsum(x, 0), ordered

    batch = of(*export.symbolic_shape("batch, 4"))
    exported = export.export(jax.jit(any_size), platforms=["cpu", "tpu"])(batch)
    yield "dynamic-shapes", jax.jit(exported.call).lower(of(3, 4)).compiler_ir()
    for platform in "tpu", "cuda":
        traced = jax.jit(linear_algebra_on_accelerators).trace(of(4, 4))
        lowered = traced.lower(lowering_platforms=(platform,))
        yield f"linear-algebra-{platform}", lowered.compiler_ir()


def main() -> None:
    texts = {}
    for name, module in modules():
        texts[name] = module.operation.get_asm()
        texts[f"{name}-located"] = module.operation.get_asm(enable_debug_info=True)
    json.dump(texts, sys.stdout)


main()
