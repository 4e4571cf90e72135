// HLSL, whose names hold `@`, `$` and `.`.
Texture2D albedo : register(t0);
SamplerState linearSampler : register(s1);
float4 tint;

struct Input { float2 uv : TEXCOORD0; bool front : SV_IsFrontFace; };
struct Output { float4 color : SV_Target0; float depth : SV_Depth; };

Output main(Input input) {
    clip(input.uv.x - 0.5);
    Output output;
    output.color = albedo.Sample(linearSampler, input.uv, int2(1, 1)) * tint;
    output.depth = input.front ? rsqrt(input.uv.y) : 0;
    return output;
}
