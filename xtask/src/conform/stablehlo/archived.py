"""Prints a JSON object with the artifacts, in hex, that JAX keeps from its earlier releases."""

import ast
import importlib.util
import json
import sys
from pathlib import Path

JAX = Path(importlib.util.find_spec("jax").origin).parent
artifacts = {}
for path in sorted((JAX / "_src/internal_test_util/export_back_compat_test_data").rglob("*.py")):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.keyword) and node.arg == "mlir_module_serialized":
            artifacts[f"{path.stem}:{node.lineno}"] = ast.literal_eval(node.value).hex()
json.dump(artifacts, sys.stdout)
