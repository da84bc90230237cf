precision highp float;

// Width and height in device pixels, and device pixels to a CSS pixel.
uniform vec3 screen;

#ifdef VERTEX
// This vertex's corner of the unit square.
vec2 corner() {
  return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

vec4 toClip(vec2 pixel) {
  return vec4((pixel / screen.xy - 0.5) * vec2(2, -2), 0, 1);
}
#else
out vec4 fragment;

// How much of a pixel is covered, when its centre lies `depth` inside an outline.
float cover(float depth) {
  return clamp(depth + 0.5, 0.0, 1.0);
}
#endif
