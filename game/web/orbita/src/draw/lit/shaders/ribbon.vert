// A place, and which edge of the ribbon it is on: -1 or 1.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 rowColour;

out float across;
out vec4 colour;

void main() {
  across = corner.z;
  colour = rowColour;
  gl_Position = project(corner.xy);
}
