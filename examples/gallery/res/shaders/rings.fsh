varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main() {
  float radius = length((v_texCoord - 0.5) * vec2(2.8, 2.0));
  float ring = smoothstep(0.2, 0.6, sin(radius * 26.0 - CC_Time.w));
  gl_FragColor = v_fragmentColor * ring * (1.0 - smoothstep(0.4, 1.0, radius));
}
