// A planet or a chunk. colour.a: a seed. traits: the way to the light, the face, and flags (1 a ring, 2 burning).
in vec2 point;
flat in float edge;
flat in vec4 colour;
flat in vec4 traits;
out vec4 result;

const int OWN = 0, PREY = 1, EQUAL = 2, THREAT = 3, ROCK = 4;
const float TILT = 0.38;
const vec3 EMBER = vec3(1.0, 0.5, 0.15);

float craters(vec2 map) {
  vec2 cell = floor(map);
  vec4 luck = scramble(cell.x + vec4(0, 17, 43, 71), cell.y + vec4(0, 29, 5, 53));
  float away = length(map - cell - 0.35 - 0.3 * luck.xy) / (0.14 + 0.16 * luck.z);
  return 0.6 + 0.55 * smoothstep(0.7, 1.0, away) - 0.15 * smoothstep(1.0, 1.2, away);
}

// The colour under white light, and how much the surface glows by itself.
vec4 surface(int face, vec2 map) {
  float land = clouds(map * 2.2);
  if (face == OWN) {
    vec3 ground = mix(colour.rgb * (0.45 + land), vec3(0.55, 0.9, 0.95), smoothstep(0.55, 0.6, land));
    return vec4(mix(ground, vec3(1.0), 0.8 * smoothstep(0.55, 0.85, noise(map * vec2(2.0, 6.0) + time * 0.1))), 0.0);
  }
  if (face == EQUAL) return vec4(colour.rgb * (0.95 + 0.16 * sin(map.y * 9.0 + land * 3.0)), 0.0);
  if (face == THREAT) return vec4(colour.rgb * (0.45 + 0.8 * land), squared(max(1.0 - abs(land - 0.5) * 16.0, 0.0)));
  return vec4(colour.rgb * (0.7 + 0.6 * land) * craters(map * 1.9), 0.0);
}

vec4 over(vec4 front, vec4 back) {
  return front + back * (1.0 - front.a);
}

void main() {
  int face = int(traits.z), flags = int(traits.w);
  float burning = float(flags >> 1), angle = atan(point.y, point.x + 1e-6) + time * 0.35;
  vec2 local = face == ROCK ? point / (0.7 + 0.5 * noise(turned(vec2(1.3, 0.0), angle) + colour.a * 3.0)) : point;
  float away = length(local);

  vec3 normal = vec3(local, sqrt(max(1.0 - away * away, 0.0))), sun = normalize(vec3(traits.xy, 0.62));
  vec2 upright = turned(local, TILT);
  vec2 map = vec2(atan(upright.x, normal.z + 1e-3) + time * 0.3, asin(clamp(upright.y, -1.0, 1.0))) + colour.a * 7.0;
  vec4 ground = surface(face, map);
  float day = smoothstep(-0.15, 0.9, dot(normal, sun));
  float gleam = pow(max(dot(normal, normalize(sun + vec3(0.0, 0.0, 1.0))), 0.0), 30.0);
  vec3 air = mix(colour.rgb, EMBER, burning);
  vec3 lit = ground.rgb * mix(vec3(0.2, 0.22, 0.36), vec3(1.2, 1.15, 1.05), day) + 0.2 * gleam + EMBER * ground.a * 0.8;
  lit += air * squared(1.0 - normal.z) * (0.45 + 0.6 * day) + EMBER * burning * 0.45;

  float haze = squared(max(1.0 - (length(point) - 1.0) / 0.65, 0.0));
  result = vec4(air * haze * haze * (0.4 + 0.2 * dot(point, traits.xy) + 0.5 * burning), 0.0);
  if (face == THREAT) {
    float spike = 0.99 + 0.24 * squared(abs(fract(angle * 18.0 / TAU) * 2.0 - 1.0));
    result = over(vec4(1.0, 0.36, 0.24, 1.0) * 0.9 * inside(away - spike, edge * 2.0), result);
  }
  vec4 ball = vec4(lit, 1.0) * inside(away - 1.0, edge * 1.5);
  float band = length(upright * vec2(1.0, 3.2));
  vec3 metal = (face == OWN ? vec3(1.0, 0.83, 0.47) : vec3(0.8, 0.85, 1.0)) * (0.9 + 0.1 * sin(band * 30.0));
  vec4 ring = vec4(metal, 1.0) * 0.92 * float(flags & 1) * inside(abs(band - 1.45) - 0.17, edge * 3.0);
  result = over(upright.y > 0.0 ? over(ring, ball) : over(ball, ring), result);
}
