// A living cell. A player's has eyes and tentacles, a grazer's has lobes and cilia, and a threat has spines.
// `first` is its heading, pace and stroke. `second` is its seed (negative for a grazer), menace, shield and gulp.

// Five of them, which fan out at rest and stream behind at speed.
float tentacles(vec2 point, float pace, float stroke) {
  float fan = 0.3 - (0.17 + 0.03 * sin(stroke)) * pace;
  float spacing = 0.3 + fan * max(-point.x - 0.7, 0.0);
  float index = clamp(floor(point.y / spacing + 0.5), -2.0, 2.0);
  float along = clamp((-point.x - 0.65) / (1.3 + 0.25 * pace - 0.22 * abs(index)), 0.0, 1.0);
  float across = point.y - index * spacing - 0.1 * along * sin(stroke - along * 7.0 + 2.1 * index);
  return inside(abs(across) - 0.1 * (1.0 - 0.8 * along)) * step(point.x, -0.5) * (1.0 - along * along * along);
}

float cilia(float angle, float edge, float stroke) {
  float hair = abs(fract(angle / TAU * 40.0 + edge * 3.0 * sin(stroke + 4.0 * angle)) - 0.5) * TAU / 40.0;
  return inside(hair - 0.014) * (1.0 - smoothstep(0.08, 0.3, edge));
}

vec4 organelles(vec4 below, vec2 point, float seed) {
  for (float index = 0.0; index < 7.0; index++) {
    vec3 luck = hash(vec2(seed, index) * 3.7);
    float turn = index * 0.9 + luck.x + time * 0.12;
    float edge = length(point - (0.42 + 0.24 * luck.y) * vec2(cos(turn), sin(turn))) - 0.05 - 0.09 * luck.z;
    below = over(below, mix(tint.rgb, vec3(1.0), 0.35), inside(edge) * (0.22 + 0.3 * inside(-edge - 0.025)));
  }
  return below;
}

vec4 eyes(vec4 below, vec2 point, float seed, float menace) {
  vec2 eye = vec2(point.x - 0.36, abs(point.y) - 0.31);
  float blink = smoothstep(0.995, 0.9995, sin(time * 1.3 + seed));
  float lid = inside(-eye.x - 0.24 + 0.42 * blink + menace * (0.16 - 0.6 * eye.y));
  float white = inside(length(eye) - 0.23) * lid;
  below = over(below, vec3(0.97, 1.0, 1.0), white);
  below = over(below, vec3(0.02, 0.07, 0.13), white * inside(length(eye - vec2(0.075, -0.01)) - 0.125));
  return over(below, vec3(1.0), white * inside(length(eye - vec2(0.11, 0.035)) - 0.035));
}

void main() {
  float pace = first.z, stroke = first.w, seed = second.x, menace = second.y, shield = second.z, gulp = second.w;
  bool isGrazer = seed < 0.0;

  // Its nose is along x, and it stretches as it swims.
  vec2 point = vec2(dot(local, first.xy), dot(local, vec2(-first.y, first.x)));
  float stretch = 1.0 + pace * (0.06 + 0.015 * sin(stroke));
  point *= vec2(1.0 / stretch, stretch);
  float away = length(point), angle = atan(point.y, point.x + 1e-6);

  float rim = 1.0 + 0.022 * sin(3.0 * angle + time * 1.7 + seed) + 0.014 * sin(5.0 * angle - time * 2.3 + 2.0 * seed);
  rim += gulp * (0.07 + 0.045 * sin(6.0 * angle + time * 16.0));
  if (isGrazer) rim += 0.055 * cos((2.0 + mod(seed, 5.0)) * angle);
  float edge = away - rim;

  float halo = max(1.0 - max(edge, 0.0) / 1.1, 0.0);
  vec4 cell = vec4(tint.rgb * 0.2 * halo * halo * halo, 0.0);
  cell = over(cell, tint.rgb, isGrazer ? 0.7 * cilia(angle, edge, stroke) : 0.8 * tentacles(point, pace, stroke));
  float spine = abs(fract(angle / TAU * 14.0) - 0.5) * TAU / 14.0;
  cell = over(cell, tint.rgb, inside(spine - 0.085 * (menace - edge / 0.34)) * menace);

  if (edge < 2.0 * pixel / radius) {
    float depth = min(away / rim, 1.0);
    vec4 flesh = vec4(tint.rgb * (0.3 + 0.42 * depth * depth * depth * depth) + vec3(0.0, 0.02, 0.05), 0.88);
    flesh = organelles(flesh, point, seed);
    float nucleus = length(point - vec2(isGrazer ? -0.05 : -0.28, 0.0)) - (isGrazer ? 0.3 : 0.22);
    flesh = over(flesh, mix(tint.rgb, vec3(1.0), 0.25), inside(nucleus) * (0.5 + 0.4 * inside(-nucleus - 0.035)));
    flesh = over(flesh, vec3(1.0), 0.55 * inside(nucleus + (isGrazer ? 0.2 : 0.15)));
    flesh = over(flesh, tint.rgb, 0.35 * inside(abs(edge + 0.15) - 0.01));
    flesh = over(flesh, mix(tint.rgb, vec3(1.0), 0.45), inside(-edge - max(0.055, pixel / radius)));
    if (!isGrazer) flesh = eyes(flesh, point, seed, menace);
    cell = mix(cell, flesh, inside(edge));
  }

  float bubble = length(local) - 1.6;
  cell.rgb += vec3(0.6, 0.9, 1.0) * shield * inside(bubble) * (0.04 + exp(min(bubble, 0.0) * 9.0) * (0.5 + 0.12 * sin(time * 6.0)));
  colour = cell * tint.a;
}
