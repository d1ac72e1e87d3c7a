#version 300 es
// Triangles, in CSS pixels from the top left.
uniform vec2 size;
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 colour;
out vec4 tint;

void main() {
  tint = colour;
  gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
