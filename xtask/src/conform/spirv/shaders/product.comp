#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const int SIZE = 32;
layout(set = 0, binding = 0) buffer Left { float cells[]; } left;
layout(set = 0, binding = 1) buffer Right { float cells[]; } right;
layout(set = 0, binding = 2, r32f) uniform image2D result;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    float sum = imageLoad(result, at).x;
    for (int row = 0; row < 2; row++) {
        for (int k = 0; k < SIZE; k++) {
            sum = fma(left.cells[(at.y + row) * SIZE + k], right.cells[k * SIZE + at.x], sum);
        }
    }
    imageStore(result, at, vec4(sum));
}
