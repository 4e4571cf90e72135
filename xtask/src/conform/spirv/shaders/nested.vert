// Loops beside selections, which MLIR lists in an order of its own.
#version 450

layout(location = 0) in float x;
layout(location = 0) out float y;

void main() {
    y = x;
    if (x > 0.0) {
        if (x > 2.0) y += 1.0;
    } else {
        do { y *= 2.0; } while (y < 9.0);
    }
}
