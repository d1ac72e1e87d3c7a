#version 300 es

// The camera's centre, and half of its size, in units.
uniform vec4 view;

// The centre, the radius, and the extent in radii.
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 firstTraits;
layout(location = 3) in vec4 secondTraits;

out vec2 local;
flat out float radius;
flat out vec4 tint;
flat out vec4 first;
flat out vec4 second;

void main() {
  local = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * place.w;
  radius = place.z;
  tint = colour;
  first = firstTraits;
  second = secondTraits;
  gl_Position = vec4((place.xy + local * radius - view.xy) / view.zw * vec2(1.0, -1.0), 0.0, 1.0);
}
