#version 450
layout(set = 0, binding = 0) uniform sampler2D mask;
layout(location = 0) in vec2 passed;
layout(location = 1) flat in int mode;
layout(location = 0) out vec4 color;

void main() {
    vec4 texel = texture(mask, passed, 0.5);
    if (texel.a < 0.5) {
        discard;
    }
    switch (mode) {
    case 0: texel = texel.bgra; break;
    case 1: texel = floor(texel * 4.0) / 4.0; break;
    default: texel.r = gl_FragCoord.x;
    }
    color = texel;
}
