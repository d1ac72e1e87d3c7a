#version 300 es
precision highp float;

// What every fragment shader begins with.

const float TAU = 6.2831853;

uniform vec4 view;
// The side of a pixel, in units.
uniform float pixel;
uniform float time;

// From the sprite's centre, in radii.
in vec2 local;
flat in float radius;
flat in vec4 tint;
flat in vec4 first;
flat in vec4 second;

out vec4 colour;

vec3 hash(vec2 point) {
  vec3 mixed = fract(point.xyx * vec3(0.1371, 0.2193, 0.1739) + 0.31);
  mixed += dot(mixed, mixed.zxy + 23.17);
  return fract(mixed * (mixed.yzx + mixed.zxy));
}

// 1 inside a shape and 0 outside it, from the distance to its edge in radii.
float inside(float edge) {
  return clamp(0.5 - edge * radius / pixel, 0.0, 1.0);
}

vec4 over(vec4 below, vec3 paint, float cover) {
  return mix(below, vec4(paint, 1.0), cover);
}
