#version 300 es
// The start of every shader. Colours leave premultiplied, so an alpha of 0 adds light.
precision highp float;

// The view's centre, and half of its size, in world units.
uniform vec4 view;
// In seconds.
uniform float time;
// The side of a pixel, in world units.
uniform float pixel;

const float TAU = 6.2831853;

vec4 project(vec2 place) {
  return vec4((place - view.xy) / view.zw * vec2(1.0, -1.0), 0.0, 1.0);
}

// 1 where `depth` is negative and 0 where it is positive, blended across `width`.
float inside(float depth, float width) {
  return clamp(0.5 - depth / width, 0.0, 1.0);
}

float squared(float value) {
  return value * value;
}

vec2 turned(vec2 point, float angle) {
  return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
}

// From 0 to 1 for each of four corners of a lattice. Every product stays exact in a float, so all GPUs agree.
vec4 scramble(vec4 x, vec4 y) {
  vec4 mixed = mod(x * 37.0 + y * 101.0, 251.0);
  mixed = mod(mixed * mixed + y * 59.0 + x * 13.0, 509.0);
  return fract(mixed * (mixed + 7.0) / 1021.0);
}

// Smooth, and from 0 to 1.
float noise(vec2 point) {
  vec2 cell = floor(point), part = smoothstep(0.0, 1.0, point - cell);
  vec4 corners = scramble(cell.x + vec4(0, 1, 0, 1), cell.y + vec4(0, 0, 1, 1));
  vec2 sides = mix(corners.xy, corners.zw, part.y);
  return mix(sides.x, sides.y, part.x);
}

float clouds(vec2 point) {
  const mat2 FINER = mat2(1.7, 1.3, -1.3, 1.7);
  return 0.55 * noise(point) + 0.3 * noise(FINER * point + 5.2) + 0.15 * noise(FINER * FINER * point + 9.1);
}
