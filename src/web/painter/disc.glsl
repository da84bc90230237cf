// The offset, radius and shade of the dot that shows spin.
uniform vec3 spot;
// The least radius, the least with detail, and the shade.
uniform vec3 look;

SHARED vec2 offset;
flat SHARED vec4 tint;
// Where the dot is, the radius, and whether there is detail.
flat SHARED vec4 form;

#ifdef VERTEX
// Centre, radius and turn.
layout(location = 0) in vec4 disc;
layout(location = 1) in vec4 color;

void main() {
  float radius = max(disc.z * screen.z, look.x);
  float angle = disc.w * 6.2831853;
  offset = (corner() * 2.0 - 1.0) * (radius + 0.5);
  tint = color;
  form = vec4(vec2(cos(angle), -sin(angle)) * spot.x * radius, radius, step(look.y, disc.z));
  gl_Position = toClip(disc.xy * screen.z + offset);
}
#elif defined(IMAGE)
uniform sampler2D image;

void main() {
  vec2 right = normalize(form.xy);
  vec2 place = offset * mat2(right, -right.y, right.x) / form.z;
  fragment = texture(image, 0.5 + 0.5 * place) * tint.a * cover(form.z - length(offset));
}
#else
void main() {
  float down = offset.y / form.z;
  vec3 rgb = mix(tint.rgb, vec3(step(down, 0.0)), abs(down) * look.z * form.w);
  rgb *= 1.0 - cover(spot.y * form.z - distance(offset, form.xy)) * spot.z * form.w;
  fragment = vec4(rgb, 1) * tint.a * cover(form.z - length(offset));
}
#endif
