varying vec2 v_texCoord;
uniform vec2 u_cell;

void main() {
  gl_FragColor = texture2D(CC_Texture0, (floor(v_texCoord / u_cell) + 0.5) * u_cell);
}
