in float across;
in vec4 colour;
out vec4 result;

void main() {
  float body = 1.0 - across * across;
  float core = squared(squared(squared(body)) * colour.a);
  result = vec4(colour.rgb * body * body * colour.a + 0.35 * core, 0.0);
}
