#version 450
layout(local_size_x = 64) in;
layout(constant_id = 0) const uint BINS = 16;
layout(set = 0, binding = 0) buffer Samples { uint count; float values[]; } samples;
layout(set = 0, binding = 1) buffer Bins { uint totals[]; } bins;
shared uint local[64];

void main() {
    uint lane = gl_LocalInvocationID.x;
    local[lane] = 0u;
    barrier();
    uint index = gl_GlobalInvocationID.x;
    while (index < samples.count) {
        uint bin = uint(samples.values[index] * float(BINS)) & (BINS - 1u);
        atomicAdd(local[bin], 1u);
        index += 64u;
    }
    barrier();
    atomicMax(bins.totals[lane], local[lane] >> 1);
}
