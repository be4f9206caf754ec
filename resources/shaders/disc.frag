#version 330 core
// A vertex. Large ones get a rim of the background, which keeps overlapping ones apart.

in Disc {
  flat vec4 colour;
  flat vec2 centre;  // as gl_FragCoord counts
  flat float radius;
  flat uint shape;
} disc;

uniform vec3 background;
uniform float pixel_ratio;
uniform vec3 polygons[8];  // the angle between corners, that of the first, and the distance to a side

out vec4 fragment;

void main() {
  vec2 offset = gl_FragCoord.xy - disc.centre;
  float depth = disc.radius - length(offset);
  if (disc.shape != 0u) {
    vec3 polygon = polygons[disc.shape];
    float angle = mod(atan(offset.x, offset.y + 1e-6) - polygon.y, polygon.x) - polygon.x / 2.0;
    depth = disc.radius * polygon.z - length(offset) * cos(angle);
  }
  float rim_strength = 0.75 * smoothstep(1.2, 4.0, disc.radius / pixel_ratio);
  float rim = rim_strength * clamp(0.7 * pixel_ratio + 0.5 - depth, 0.0, 1.0);
  float alpha = disc.colour.a * clamp(depth + 0.5, 0.0, 1.0);
  fragment = vec4(mix(disc.colour.rgb, background, rim), 1.0) * alpha;
}
