#version 330 core
// The ring around a chosen vertex.

in Disc {
  flat vec4 colour;
  flat vec2 centre;  // as gl_FragCoord counts
  flat float radius;
  flat uint shape;
} disc;

uniform vec3 highlight;
uniform float pixel_ratio;

out vec4 fragment;

void main() {
  float depth = disc.radius - distance(gl_FragCoord.xy, disc.centre);
  float inside = min(depth, 2.0 * pixel_ratio - depth);
  fragment = vec4(highlight, 1.0) * clamp(inside + 0.5, 0.0, 1.0) * sign(disc.colour.a);
}
