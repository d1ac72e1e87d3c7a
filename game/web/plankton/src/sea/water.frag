// The water: light from above, specks at three depths, the grid, and the glass around the world.

// The side of the world, and of a cell.
uniform vec2 grid;

// A net of bright lines that folds slowly.
float caustics(vec2 point) {
  point += 0.7 * sin(point.yx * 0.83 + time * vec2(0.21, 0.17));
  point += 0.35 * sin(point.yx * 1.9 - time * vec2(0.19, 0.27));
  float ridge = 1.0 - abs(sin(point.x) + sin(point.y + 0.4 * point.x)) * 0.5;
  ridge *= ridge;
  return ridge * ridge * ridge;
}

// One speck or none in each square of the side `spacing`.
float specks(vec2 point, float spacing, float size, float blur) {
  vec3 luck = hash(floor(point / spacing));
  vec2 centre = 0.5 + (luck.xy - 0.5) * 0.5 + 0.06 * sin(time * 0.4 + luck.yx * TAU);
  float away = length(fract(point / spacing) - centre) * spacing;
  size *= 0.4 + 0.6 * luck.z;
  return (1.0 - smoothstep(size * (1.0 - blur), size + pixel, away)) * luck.z * min(size / pixel, 1.0);
}

void main() {
  vec2 world = view.xy + local;
  vec2 screen = local / view.zw;

  float current = 0.5 + 0.5 * sin(world.x * 0.0021 + 1.7 * sin(world.y * 0.0017));
  vec3 water = mix(vec3(0.012, 0.075, 0.16), vec3(0.01, 0.13, 0.17), current);
  float daylight = 0.55 - 0.45 * screen.y;
  water += vec3(0.0, 0.05, 0.07) * daylight;
  water += vec3(0.02, 0.075, 0.085) * caustics((view.xy * 0.6 + local) * 0.013) * (0.25 + 0.6 * daylight);

  // What is deeper passes more slowly.
  water += vec3(0.02, 0.055, 0.07) * specks(view.xy * 0.35 + local, 170.0, 30.0, 0.35);
  water += vec3(0.05, 0.12, 0.14) * specks(view.xy * 0.65 + local + 900.0, 61.0, 3.0, 0.9);
  water += vec3(0.16, 0.28, 0.3) * specks(world, 43.0, 0.9, 0.3);

  vec2 toLine = abs(fract(world / grid.y + 0.5) - 0.5) * grid.y;
  water += vec3(0.012, 0.035, 0.04) * clamp(1.3 - min(toLine.x, toLine.y) / pixel, 0.0, 1.0);

  vec2 beyond = abs(world - grid.x * 0.5) - grid.x * 0.5;
  float wall = max(beyond.x, beyond.y);
  water *= 1.0 - 0.65 * smoothstep(0.0, 30.0, wall);
  water += vec3(0.15, 0.6, 0.65) * (0.3 * exp(-abs(wall) / 22.0) + clamp((1.0 - abs(wall)) / pixel + 1.0, 0.0, 1.0));

  water *= 1.0 - 0.22 * dot(screen, screen);
  // Noise of one step hides the bands of so dark a gradient.
  colour = vec4(water + (hash(gl_FragCoord.xy).x - 0.5) / 255.0, 1.0);
}
