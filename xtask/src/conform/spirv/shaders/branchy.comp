#version 450
// Control flow of every kind, shared memory, and constants that MLIR has no spelling for.
layout(local_size_x = 64) in;
layout(constant_id = 0) const int STEPS = 9;
layout(set = 0, binding = 0) buffer Data { float values[]; };

struct Range { float low; float high; };
const Range LIMITS = Range(0.25, 900.0);
const mat2 TURN = mat2(0.6, 0.8, -0.8, 0.6);
const float WEIGHTS[3] = float[](0.5, 0.3, 0.2);
shared float neighbours[64];

uint collatz(uint n) {
    uint count = 0u;
    while (n != 1u) {
        if (count == 60u) return 999u;
        n = (n & 1u) == 0u ? n / 2u : 3u * n + 1u;
        count++;
    }
    return count;
}

void main() {
    uint id = gl_GlobalInvocationID.x, own = gl_LocalInvocationID.x;
    float history[STEPS + 1];
    vec2 point = vec2(values[id], float(collatz(id + 1u)));
    neighbours[own] = point.y;
    barrier();
    for (int step = 0; step <= STEPS; step++) history[step] = float(step);
    for (int step = 0; step < STEPS; step++) {
        if ((id + uint(step)) % 5u == 0u) continue;
        switch ((id + uint(step)) % 4u) {
            case 0u: point = TURN * point; break;
            case 1u: point.x += neighbours[(own + 1u) % 64u];
            case 2u: point.y -= WEIGHTS[step % 3]; break;
            default: point = point.yx;
        }
        if (point.x > LIMITS.high && point.y > 0.0) break;
        history[step + 1] = point.x;
    }
    int left = int(id % 3u);
    do { point.x += history[left * 3]; } while (--left >= 0);
    values[id] = max(abs(point.x + point.y), LIMITS.low);
}
