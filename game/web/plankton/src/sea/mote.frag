// A glow, and within it a glassy diatom if `first.x` is 1. `first.y` picks its shape.

void main() {
  float away = length(local);
  float glow = max(1.0 - away / 3.2, 0.0);
  glow *= glow * glow;

  vec3 luck = hash(vec2(first.y, 7.0));
  float sides = 2.0 + floor(luck.x * 5.0);
  float angle = atan(local.y, local.x + 1e-6) + time * (luck.y < 0.5 ? 0.4 : -0.3) + luck.z * TAU;
  float edge = away - 0.92 - 0.5 / sides * cos(sides * angle);
  float ribs = 0.5 + 0.5 * cos(sides * 3.0 * angle);
  float glass = 0.3 + 0.25 * ribs * away + 0.6 * inside(-edge - 0.2) + 0.7 * inside(away - 0.26);

  float shimmer = 0.55 + 0.15 * sin(time * 2.0 + luck.z * TAU);
  vec4 diatom = over(vec4(tint.rgb * glow * shimmer, 0.0), tint.rgb * glass + 0.1 * glass, inside(edge));
  colour = mix(vec4(tint.rgb * glow * 1.6, 0.0), diatom, first.x) * tint.a;
}
