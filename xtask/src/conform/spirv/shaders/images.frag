// Images whose capabilities only the prose of the specifications gives.
#version 460
#extension GL_AMD_texture_gather_bias_lod : require
#extension GL_AMD_shader_image_load_store_lod : require
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler plain;
layout(binding = 2, rgba8) uniform image2D levels;
layout(binding = 3, r32ui) uniform uimage1D counters;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int n;
layout(location = 0) out vec4 color;

void main() {
    color = textureGatherLodAMD(sampler2D(textures[nonuniformEXT(n)], plain), uv, 1.0);
    vec4 texel;
    if (sparseTexelsResidentARB(sparseTextureARB(sampler2D(textures[0], plain), uv, texel))) {
        color += texel + imageLoadLodAMD(levels, ivec2(n), 2);
    }
    color.x += imageAtomicAdd(counters, n, 1u);
}
