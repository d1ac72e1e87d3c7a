#version 300 es
precision mediump float;
in vec4 tint;
out vec4 paint;

void main() {
  paint = tint;
}
