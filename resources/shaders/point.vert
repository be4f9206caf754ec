#version 330 core
// A mark as a square, just large enough for its disc and a margin.

layout(location = 0) in vec3 mark;  // x, y and radius, in pixels from the top left
layout(location = 1) in vec4 mark_colour;

uniform vec2 view_size;
uniform float margin;

out Disc {
  flat vec4 colour;
  flat vec2 centre;  // as gl_FragCoord counts
  flat float radius;
  flat uint shape;
} disc;

void main() {
  // A disc smaller than a pixel would flicker, so it grows and gets fainter.
  disc.radius = max(mark.z + margin, 0.7);
  float shrink = (mark.z + margin) / disc.radius;
  disc.colour = vec4(mark_colour.rgb, mark.z > 0.0 ? mark_colour.a * shrink * shrink : 0.0);
  disc.centre = vec2(mark.x, view_size.y - mark.y);
  disc.shape = floatBitsToUint(mark.z) & 7u;
  gl_PointSize = (disc.shape == 0u ? 2.0 : 2.9) * disc.radius + 1.0;
  gl_Position = vec4(disc.centre / view_size * 2.0 - 1.0, 0.0, 1.0);
}
