#version 330 core
// Draws a point as a square, since points have a greatest size, and vanish as their centres leave.

layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

uniform vec2 view_size;

in Disc {
  flat vec4 colour;
  flat vec2 centre;  // as gl_FragCoord counts
  flat float radius;
  flat uint shape;
} point[];

out Disc {
  flat vec4 colour;
  flat vec2 centre;  // as gl_FragCoord counts
  flat float radius;
  flat uint shape;
} disc;

void main() {
  for (int corner = 0; corner < 4; ++corner) {
    disc.colour = point[0].colour;
    disc.centre = point[0].centre;
    disc.radius = point[0].radius;
    disc.shape = point[0].shape;
    vec2 pixel = point[0].centre + (vec2(corner % 2, corner / 2) - 0.5) * (2.9 * point[0].radius + 1.0);
    gl_Position = vec4(pixel / view_size * 2.0 - 1.0, 0.0, 1.0);
    EmitVertex();
  }
}
