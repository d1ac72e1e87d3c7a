// The centre, the length that counts as 1 in `point`, and how many of those the quad reaches.
layout(location = 0) in vec4 frame;
layout(location = 1) in vec4 rowColour;
layout(location = 2) in vec4 rowTraits;

out vec2 point;
// The side of a pixel, in the units of `point`.
flat out float edge;
flat out vec4 colour;
flat out vec4 traits;

void main() {
  point = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * frame.w;
  edge = pixel / frame.z;
  colour = rowColour;
  traits = rowTraits;
  gl_Position = project(frame.xy + point * frame.z);
}
