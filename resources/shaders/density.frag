#version 330 core
// Tone-maps the edge density. Brightness follows its logarithm and never quite saturates.

uniform sampler2D texels;  // mean colour, and code_scale * sqrt(log2(1 + edges)) in alpha
uniform int last_row;
uniform float code_scale;
uniform float typical_log_density;
uniform float gain;
uniform float opacity;

out vec4 fragment;

void main() {
  vec4 texel = texelFetch(texels, ivec2(gl_FragCoord.x, last_row - int(gl_FragCoord.y)), 0);
  float root = texel.a * 255.0 / code_scale;
  float exposure = gain * root * root / (1.8 + 1.1 * typical_log_density);
  float strength = exposure * inversesqrt(1.0 + exposure * exposure);
  fragment = vec4(texel.rgb, 1.0) * min(strength * opacity, 1.0);
}
