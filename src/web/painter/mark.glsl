// The pixel and the other three corners, from the first corner.
SHARED vec2 offset;
flat SHARED vec4 corners;
flat SHARED vec2 last;
// Reach and hole. A hole below zero stands for a sprite.
flat SHARED vec2 band;
flat SHARED vec4 tint;

#ifdef VERTEX
layout(location = 0) in vec4 firstAndSecond;
layout(location = 1) in vec4 thirdAndLast;
layout(location = 2) in vec2 reachAndHole;
layout(location = 3) in vec4 color;

void main() {
  vec2 first = firstAndSecond.xy * screen.z;
  corners = vec4(firstAndSecond.zw, thirdAndLast.xy) * screen.z - first.xyxy;
  last = thirdAndLast.zw * screen.z - first;
  band = reachAndHole * screen.z;
  tint = color;

  // The quad lies along the first side, so that a slanting line covers few pixels.
  vec2 along = length(corners.xy) > 1e-3 ? normalize(corners.xy) : vec2(1, 0);
  mat2 axes = mat2(along, -along.y, along.x);
  vec2 second = corners.xy * axes, third = corners.zw * axes, fourth = last * axes;
  vec2 low = min(min(second, third), min(fourth, 0.0)) - band.x - 1.0;
  vec2 high = max(max(second, third), max(fourth, 0.0)) + band.x + 1.0;
  offset = axes * mix(low, high, corner());
  gl_Position = toClip(first + offset);
}
#else
#ifdef SPRITES
uniform sampler2D image;
#endif

float toSide(vec2 from, vec2 to) {
  vec2 side = to - from, point = offset - from;
  return length(point - side * clamp(dot(point, side) / max(dot(side, side), 1e-9), 0.0, 1.0));
}

float hand(vec2 from, vec2 to) {
  vec2 side = to - from, point = offset - from;
  return sign(side.x * point.y - side.y * point.x);
}

void main() {
  vec2 a = vec2(0), b = corners.xy, c = corners.zw, d = last;
  float away = min(min(toSide(a, b), toSide(b, c)), min(toSide(c, d), toSide(d, a)));
  bool inside = abs(hand(a, b) + hand(b, c) + hand(c, d) + hand(d, a)) > 2.5;
  float covered = cover(band.x + (inside ? away : -away));
  // A line thinner than a pixel covers no more than its width.
  if (b == d) covered = min(covered, 2.0 * band.x);
  if (band.y > 0.0) covered -= cover(band.y - away);
  fragment = vec4(tint.rgb, 1) * tint.a * covered;
#ifdef SPRITES
  // A sprite is made up to twice as large as it is shown, and the next smaller copy alone would blur it.
  vec4 texel = texture(image, vec2(dot(offset, b) / dot(b, b), dot(offset, d) / dot(d, d)), -0.5);
  if (band.y < 0.0) fragment = texel * tint.a * covered;
#endif
}
#endif
