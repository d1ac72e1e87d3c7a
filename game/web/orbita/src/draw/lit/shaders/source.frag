// A star or a black hole. traits: 1 for a black hole, the burn zone's radius, the quad's reach, and a seed.
in vec2 point;
flat in float edge;
flat in vec4 colour;
flat in vec4 traits;
out vec4 result;

vec4 star(float away, float fade) {
  float disc = inside(away - 1.0, edge * 2.0), facing = sqrt(max(1.0 - away * away, 0.0));
  // One pattern serves both parts: it boils on the disc, and streams outward in the corona.
  vec2 pattern = away < 1.0 ? point * 9.0 / (1.0 + facing) : point / away * (5.0 + 0.5 * away);
  float fire = clouds(pattern + traits.w + 0.8 * vec2(sin(time * 0.5 + pattern.y * 0.7), cos(time * 0.4 + pattern.x * 0.7)));
  vec3 face = mix(colour.rgb * 1.05, vec3(1.0, 0.98, 0.92), clamp(facing * 0.85 + (fire - 0.55) * 0.9, 0.0, 1.0));

  float height = max(away - 1.0, 0.0);
  vec3 corona = colour.rgb * fade * (0.75 * exp(-height * (9.0 - 8.0 * fire)) + 0.15) + 0.5 * exp(-height * 24.0);
  float dashes = smoothstep(-0.3, 0.0, sin(atan(point.y, point.x) * 44.0 + time * 2.0));
  float limit = 0.9 * dashes * inside(abs(away - traits.y) - 0.014, edge * 1.5);
  return mix(mix(vec4(corona, 0.0), vec4(1.0, 0.25, 0.18, 1.0), limit), vec4(face, 1.0), disc);
}

vec4 blackHole(float away, float fade) {
  float gas = clouds(turned(point / away, 5.5 * log(away) + time * 1.1) * (1.4 + 0.7 * away) + 20.0);
  float heat = exp(-(away - 1.0) * 0.85) * (0.2 + 2.6 * gas * gas);
  vec3 disc = mix(colour.rgb, vec3(1.0, 0.62, 0.3), smoothstep(0.25, 0.9, heat)) * heat * 1.7 * sqrt(fade);
  vec3 rim = vec3(1.0, 0.92, 0.85) * exp(-abs(away - 1.04) * 16.0);
  return mix(vec4(disc + rim, 0.6 * fade), vec4(0.0, 0.0, 0.0, 1.0), inside(away - 1.0, edge * 1.5));
}

void main() {
  float away = length(point) + 1e-4;
  if (away > traits.z) discard;
  float fade = squared(min((traits.z - away) / (traits.z - 1.0), 1.0));
  result = traits.x > 0.5 ? blackHole(away, fade) : star(away, fade);
}
