// The pixel and the other two corners, from the first corner.
SHARED vec2 offset;
flat SHARED vec4 corners;
// Reach and hole.
flat SHARED vec2 band;
flat SHARED vec4 tint;

#ifdef VERTEX
layout(location = 0) in vec4 firstAndSecond;
layout(location = 1) in vec4 thirdAndBand;
layout(location = 2) in vec4 color;

void main() {
  vec2 first = firstAndSecond.xy * screen.z;
  corners = vec4(firstAndSecond.zw, thirdAndBand.xy) * screen.z - first.xyxy;
  band = thirdAndBand.zw * screen.z;
  tint = color;

  // The quad lies along the first side, so that a slanting line covers few pixels.
  vec2 along = length(corners.xy) > 1e-3 ? normalize(corners.xy) : vec2(1, 0);
  mat2 axes = mat2(along, -along.y, along.x);
  vec2 second = corners.xy * axes, third = corners.zw * axes;
  vec2 low = min(min(second, third), 0.0) - band.x - 1.0, high = max(max(second, third), 0.0) + band.x + 1.0;
  offset = axes * mix(low, high, corner());
  gl_Position = toClip(first + offset);
}
#else
float toSide(vec2 from, vec2 to) {
  vec2 side = to - from, point = offset - from;
  return length(point - side * clamp(dot(point, side) / max(dot(side, side), 1e-9), 0.0, 1.0));
}

float hand(vec2 from, vec2 to) {
  vec2 side = to - from, point = offset - from;
  return sign(side.x * point.y - side.y * point.x);
}

void main() {
  vec2 a = vec2(0), b = corners.xy, c = corners.zw;
  float away = min(toSide(a, b), min(toSide(b, c), toSide(c, a)));
  bool inside = abs(hand(a, b) + hand(b, c) + hand(c, a)) > 2.5;
  float covered = cover(band.x + (inside ? away : -away));
  // A line thinner than a pixel covers no more than its width.
  if (band.x > 0.0) covered = min(covered, 2.0 * band.x);
  if (band.y > 0.0) covered -= cover(band.y - away);
  fragment = vec4(tint.rgb, 1) * tint.a * covered;
}
#endif
