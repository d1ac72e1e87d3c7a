// In world units.
out vec2 place;

void main() {
  place = view.xy + (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * view.zw;
  gl_Position = project(place);
}
