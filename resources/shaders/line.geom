#version 330 core
// Widens a line into a strip, since core OpenGL promises neither wide lines nor smooth ones. An
// arrow's head is a second strip, which narrows to the rim of its target.

layout(lines) in;
layout(triangle_strip, max_vertices = 8) out;

in vec4 end_colour[];

uniform vec2 view_size;
uniform float half_width;
uniform float arrow_length;

out vec4 colour;
out float offset;  // from the middle of the line, in pixels
out float reach;   // half the width here

void emit_across(vec2 pixel, vec2 normal, float half_span, vec4 tint) {
  for (int side = -1; side <= 1; side += 2) {
    colour = tint;
    reach = half_span;
    offset = float(side) * (half_span + 0.5);
    gl_Position = vec4(((pixel + normal * offset) / view_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    EmitVertex();
  }
}

void main() {
  vec2 from = gl_in[0].gl_Position.xy;
  vec2 to = gl_in[1].gl_Position.xy;
  if (from == to) return;
  vec2 along = normalize(to - from);
  vec2 normal = vec2(-along.y, along.x);
  float half_span = half_width * gl_in[0].gl_Position.z;
  float rim = gl_in[1].gl_Position.z;
  float head = arrow_length + 4.0 * half_span;
  bool pointed = arrow_length > 0.0 && rim >= 0.0 && distance(from, to) > rim + 1.5 * head;
  vec2 end = pointed ? to - along * (rim + head) : to;

  emit_across(from, normal, half_span, end_colour[0]);
  emit_across(end, normal, half_span, end_colour[1]);
  EndPrimitive();
  if (pointed) {
    emit_across(end, normal, 0.36 * head + 0.5 * half_span, end_colour[1]);
    emit_across(to - along * rim, normal, 0.0, end_colour[1]);
  }
}
