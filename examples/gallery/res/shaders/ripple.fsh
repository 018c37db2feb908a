varying vec2 v_texCoord;

void main() {
  float sway = 0.015 * sin(v_texCoord.y * 40.0 + CC_Time.w);
  gl_FragColor = texture2D(CC_Texture0, v_texCoord + vec2(sway, 0.0));
}
