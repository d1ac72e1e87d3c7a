// The far sky, the wells of the nearest sources, and the arena's rim.
const int WELLS = 3;

// The far sky's point of view, and the arena's radius.
uniform vec3 far;
// Each source's place, radius and reach; its colour, and 1 if it bends light.
uniform vec4 wells[WELLS];
uniform vec4 tints[WELLS];

in vec2 place;
out vec4 result;

// At most one star in each cell. `grain` is the side of a pixel, in cells.
vec3 stars(vec2 point, float grain, float size) {
  vec2 cell = floor(point);
  vec4 luck = scramble(cell.x + vec4(0, 17, 43, 71), cell.y + vec4(0, 29, 5, 53));
  float away = length(point - cell - 0.15 - 0.7 * luck.xy), radius = max(size * (0.4 + luck.z), grain);
  float shine = max(1.0 - away / radius, 0.0) * luck.z * luck.z;
  return mix(vec3(0.6, 0.75, 1.0), vec3(1.0, 0.88, 0.75), luck.w) * shine;
}

void main() {
  vec3 light = vec3(0.0);
  vec2 bent = vec2(0.0);
  for (int index = 0; index < WELLS; index++) {
    vec2 inward = wells[index].xy - place;
    float away = length(inward) + 1.0, depth = max(1.0 - away / wells[index].w, 0.0);
    // Ripples fall inward, as far out as the source pulls.
    float ripple = abs(fract(sqrt(away) * 0.42 + time * 0.3) - 0.5) * sqrt(away) / 0.21;
    float lens = tints[index].a;
    light += tints[index].rgb * depth * (depth * depth * (0.42 - 0.3 * lens) + 0.13 * inside(ripple - 1.0, 2.0 + 2.0 * pixel));
    bent += lens * inward * depth * 5.0 * squared(wells[index].z / away);
  }

  // The far sky keeps its size as the camera draws back.
  float scale = 520.0 / sqrt(view.z * view.w);
  vec2 seen = (place + bent - view.xy) * scale;
  vec2 deep = (seen + far.xy * 0.12) / 380.0 + 40.0;
  float gas = clouds(deep), hue = noise(deep * 0.5 + 7.0);
  vec3 sky = vec3(0.022, 0.028, 0.085);
  sky += mix(vec3(0.22, 0.07, 0.33), vec3(0.02, 0.17, 0.29), smoothstep(0.25, 0.75, hue)) * squared(smoothstep(0.0, 0.95, gas));
  sky += 0.6 * stars((seen + far.xy * 0.18) / 46.0, 1.2 * pixel * scale / 46.0, 0.025);
  sky += 0.9 * stars((seen + far.xy * 0.36) / 120.0 + 90.0, 1.3 * pixel * scale / 120.0, 0.016);

  float beyond = length(place) - far.z;
  sky = (sky + light) * (1.0 - 0.65 * inside(-beyond, 2.0 * pixel));
  sky += vec3(0.55, 0.45, 1.0) * (0.8 * inside(abs(beyond) - 1.5, 2.0 * pixel) + 0.25 * squared(max(1.0 - abs(beyond) / 60.0, 0.0)));
  // A little grain hides the steps between dark shades.
  result = vec4(sky + (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5) / 255.0, 1.0);
}
