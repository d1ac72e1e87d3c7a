#version 300 es
precision highp float;
// Canvas pixels to a CSS pixel.
uniform float density;
in vec2 place;
// The radius at each end, the nib, and the length.
flat in vec4 shape;
flat in vec4 tint;
out vec4 paint;

void main() {
  float along = clamp(place.x, 0.0, shape.w);
  float radius = max(mix(shape.x, shape.y, along / max(shape.w, 0.001)), 0.001);
  float away = length(place - vec2(along, 0.0));
  float solid = clamp((radius - away) * density + 0.5, 0.0, 1.0);
  float share = min(away / radius, 1.0);
  float glow = (1.0 - share) * (1.0 - share);
  float shell = solid * pow(share, 8.0);
  vec3 normal = vec3(place / radius, sqrt(1.0 - share * share));
  float night = solid * (1.0 - smoothstep(-0.15, 0.75, dot(normal, vec3(-0.76, -0.57, 0.3))));
  paint = tint * vec4(solid, glow, shell, night)[int(shape.z)];
}
