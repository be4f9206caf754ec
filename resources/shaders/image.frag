#version 330 core
// An image of the view's own size.

uniform sampler2D texels;

out vec4 fragment;

void main() {
  fragment = texelFetch(texels, ivec2(gl_FragCoord.x, textureSize(texels, 0).y - 1 - int(gl_FragCoord.y)), 0);
}
