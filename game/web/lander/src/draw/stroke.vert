#version 300 es
// A quad around a line with round ends, in CSS pixels from the top left.
uniform vec2 size;
layout(location = 0) in vec4 ends;
// The radius at each end, and the nib.
layout(location = 1) in vec3 form;
layout(location = 2) in vec4 colour;
// Along the line and across it.
out vec2 place;
flat out vec4 shape;
flat out vec4 tint;

void main() {
  float span = distance(ends.xy, ends.zw);
  vec2 along = span > 0.001 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
  float reach = max(form.x, form.y) + 1.0;
  place = mix(vec2(-reach), vec2(span + reach, reach), vec2(gl_VertexID & 1, gl_VertexID >> 1));
  shape = vec4(form, span);
  tint = colour;
  vec2 pixel = ends.xy + along * place.x + vec2(-along.y, along.x) * place.y;
  gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
