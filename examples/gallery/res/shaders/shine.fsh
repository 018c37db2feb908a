varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main() {
  vec4 color = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor;
  float band = smoothstep(0.6, 1.0, sin((gl_FragCoord.x + gl_FragCoord.y) / 24.0 - CC_Time.w));
  gl_FragColor = mix(color, vec4(color.a), band);
}
