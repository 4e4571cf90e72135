#version 450
layout(set = 0, binding = 0) uniform Camera { mat4 view; mat4 projection; mat3 normals; vec4 light; } camera;
layout(push_constant) uniform Object { mat4 model; float scale; } object;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinate;
layout(location = 0) out vec2 passed;
layout(location = 1) out float brightness;

void main() {
    vec4 world = object.model * vec4(position * object.scale, 1.0);
    gl_Position = camera.projection * camera.view * world;
    vec3 facing = normalize(normal * transpose(camera.normals * 2.0));
    brightness = clamp(dot(facing, cross(camera.light.xyz, world.zyx)), 0.1, 1.0);
    passed = coordinate + float(gl_VertexIndex % 2);
}
