// A dot or a ring. traits: the ring's radius, and how far the glow reaches.
in vec2 point;
flat in float edge;
flat in vec4 colour;
flat in vec4 traits;
out vec4 result;

void main() {
  float away = abs(length(point) - traits.x);
  float core = inside(away - 0.9, max(edge * 1.3, 0.3));
  float glow = 0.42 * squared(max(1.0 - away / traits.y, 0.0));
  result = vec4(colour.rgb * max(core, glow), core) * colour.a;
}
