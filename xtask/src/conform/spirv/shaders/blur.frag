#version 450
layout(constant_id = 0) const int RADIUS = 3;
layout(constant_id = 1) const float GAIN = 1.5;
layout(constant_id = 2) const bool INVERT = false;
layout(set = 0, binding = 1) uniform sampler2D picture;
layout(location = 0) in vec2 passed;
layout(location = 1) in float brightness;
layout(location = 0) out vec4 color;

float weight(int distance) {
    return exp(-float(distance * distance) / 4.0);
}

void main() {
    vec4 sum = vec4(0.0);
    for (int step = 0; step < RADIUS; step++) {
        sum += texture(picture, passed + vec2(step, 0) * 0.01) * weight(step);
    }
    sum += textureLod(picture, passed, 2.0) + textureGrad(picture, passed, vec2(0.1), vec2(0.2));
    if (INVERT) {
        sum = vec4(1.0) - sum;
    } else {
        sum = mix(sum, sqrt(abs(sum)), brightness);
    }
    color = sum * GAIN;
}
