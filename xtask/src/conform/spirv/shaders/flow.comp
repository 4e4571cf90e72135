// Every way out of a loop or a switch, and constants that specialization computes.
#version 460
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const int N = 4;
const int M = N * 2 + 1;
const ivec2 V = ivec2(N, 3);
const mat2 TURN = mat2(0, 1, -1, 0);

layout(binding = 0) buffer Data { float v[]; };
shared float tile[M];

float search(inout float x) {
    for (int i = 0; i < N; i++) {
        if (x > 3.0) {
            if (i == 2) return x;
            continue;
        }
        switch (i) {
            case 0: x += 1.0;
            case 1: x *= 2.0; break;
            case 5: continue;
            case 7: return 1.0;
            default: x -= TURN[i & 1].y;
            case -9: x++;
        }
        if (x > 4.0) break;
    }
    return x;
}

void settle() {
    for (;;) { break; }
    while (true) {
        if (v[0] > 1.0) return;
        v[0] += 1.0;
    }
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    float x = v[i];
    [[unroll]] for (int a = 0; a < 2 && x < 100.0; a++, x += (x > 2.0 && v[a] > 1.0) ? 1.0 : 2.0) {
        [[flatten]] if (a == V.x) x++;
    }
    [[dependency_length(4)]] for (int a = 0; a < 9; a++) x += v[a];
    do { x *= 0.5; } while (x > 4.0 && search(x) > 1.0);
    tile[i % M] = x;
    barrier();
    settle();
    v[i] = tile[V.y] + gl_WorkGroupSize.x;
}
