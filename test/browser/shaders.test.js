import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { expectPixels, loseAndRestoreContext, PAINTS } from '../support/drawing.js';
import { BLACK, BLUE, GREEN, png, RED, WHITE, YELLOW } from '../support/files.js';
import { play } from '../support/game.js';

const { open } = useBrowser();

const vertex = (matrix) => `
attribute vec4 a_position;
attribute vec2 a_texCoord;
#ifdef GL_ES
varying mediump vec2 v_texCoord;
#endif
varying vec2 v_place;
void main() { gl_Position = ${matrix} * a_position; v_texCoord = a_texCoord; v_place = a_position.xy; }`;

const FILES = {
  'config.json': '{"width": 200, "height": 200}',
  'res/red.png': png(40, 40, RED),
  'res/green.png': png(4, 4, GREEN),
  'res/world.vsh': vertex('CC_PMatrix'),
  'res/local.vsh': vertex('CC_MVPMatrix'),
  'res/place.fsh': 'varying vec2 v_place; void main() { gl_FragColor = vec4(v_place / 255.0, 0.0, 1.0); }',
  'res/add.fsh': `precision mediump float; varying vec2 v_texCoord; uniform vec3 u_add;
    void main() { gl_FragColor = texture2D(CC_Texture0, v_texCoord) + vec4(u_add, 0.0); }`,
};

const SPRITES = `${PAINTS}
  function sprite(x) local made = cc.Sprite:create("red.png"):setPosition(x, 100) scene:addChild(made) return made end
  function state(fragment, defines) return cc.GLProgramState:create(cc.GLProgram:createWithByteArrays("", fragment, defines)) end
`;

test('each state has its own uniforms, also after a lost context, and the counts are those of a headless run', async () => {
  const main = `${SPRITES}
    local program = cc.GLProgram:createWithFilenames("world.vsh", "add.fsh")
    local shared = cc.GLProgramState:create(program):setUniformVec3("u_add", cc.vec3(0, 1, 0))
    sprite(20):setGLProgramState(shared)
    sprite(60):setGLProgramState(shared)
    sprite(100):setGLProgram(program)
    sprite(140):setGLProgramState(shared:clone():setUniformVec3("u_add", cc.vec3(-1, 0, 1)))
    sprite(180)`;
  const game = await open(main, FILES);
  const samples = [
    [20, 100, YELLOW],
    [60, 100, YELLOW],
    [100, 100, RED],
    [140, 100, BLUE],
    [180, 100, RED],
  ];
  expectPixels(await game.look(), samples);
  await loseAndRestoreContext(game);
  expectPixels(await game.look(), samples);

  const headless = await play(main, FILES);
  headless.step();
  expect(await game.step()).toEqual({ ...headless.runtime.stats(), drawCalls: 4 });
  expect(headless.runtime.stats().drawCalls).toBe(4);
});

test("a noMVP shader gets positions in the world, and one with a node's matrix gets them in the node", async () => {
  const game = await open(
    `${SPRITES}
    sprite(60):setGLProgram(cc.GLProgram:createWithFilenames("world.vsh", "place.fsh"))
    sprite(140):setScale(2):setGLProgram(cc.GLProgram:createWithFilenames("local.vsh", "place.fsh"))`,
    FILES,
  );
  expectPixels(await game.look(), [
    [60, 100, [60, 100, 0]],
    [140, 120, [20, 30, 0]],
    [181, 100, BLACK],
  ]);
});

test('uniforms of every kind, textures, defines and the time reach the shader', async () => {
  const game = await open(
    `${SPRITES}
    local green = director:getTextureCache():addImage("green.png")
    sprite(20):setGLProgramState(state([[uniform sampler2D u_own, u_other;
      void main() { gl_FragColor = texture2D(u_own, vec2(0.5)) + texture2D(u_other, vec2(0.5)); }]])
      :setUniformTexture("u_other", green:getName()))
    sprite(60):setGLProgramState(state([[uniform float u_list[3]; uniform int u_count; uniform mat4 u_matrix; uniform bool u_on;
      void main() { gl_FragColor = vec4(u_list[1] + u_list[2], float(u_count) / 255.0, u_on ? u_matrix[0][1] : 0.0, 1.0); }]])
      :setUniformFloatv("u_list", 2, { 0, 0.2 }):setUniformFloat("u_list[2]", 0.2):setUniformInt("u_count", 77)
      :setUniformMat4("u_matrix", { 0, 1 }):setUniformInt("u_on", 1))
    sprite(100):setGLProgramState(state("void main() { gl_FragColor = vec4(CC_Time.y, LEVEL, 0.0, 1.0); }", "UNUSED;LEVEL 0.2"))

    local program = cc.GLProgram:new()
    program:initWithByteArrays("attribute vec4 corner; void main() { gl_Position = CC_PMatrix * corner; }",
      "uniform vec4 u_color; void main() { gl_FragColor = u_color; }")
    program:bindAttribLocation("corner", cc.VERTEX_ATTRIB_POSITION):link()
    program:updateUniforms():use():setUniformLocationWith4f(gl.getUniformLocation(program:getProgram(), "u_color"), 0, 0, 1, 1)
    sprite(140):setGLProgram(program)`,
    FILES,
  );
  await game.step(30);
  expectPixels(await game.look(), [
    [20, 100, YELLOW],
    [60, 100, [102, 77, 255]],
    [100, 100, [128, 51, 0]],
    [140, 100, BLUE],
  ]);
  expect(game.warnings).toEqual([]);
});

test('the stock grey shades any node that draws, but not its children, and batches with plain sprites', async () => {
  const game = await open(
    `${SPRITES}
    local cache = cc.GLProgramCache:getInstance()
    local grey = cache:getGLProgram("ShaderUIGrayScale")
    sprite(20):setGLProgram(grey):addChild(block(GREEN, 0, 0, 10, 10))
    sprite(60):setGLProgram(grey):setGLProgram(cache:getGLProgram("ShaderPositionTextureColor_noMVP"))
    scene:addChild(block(GREEN, 0, 0, 20, 20):setGLProgram(grey))
    scene:addChild(cc.DrawNode:create():drawDot(cc.p(50, 10), 8, cc.c4f(0, 0, 1, 1)):setGLProgram(grey))`,
    FILES,
  );
  expectPixels(await game.look(), [
    [20, 100, [54, 54, 54]],
    [5, 85, GREEN],
    [60, 100, RED],
    [10, 10, [182, 182, 182]],
    [50, 10, [18, 18, 18]],
  ]);
  expect((await game.step()).drawCalls).toBe(1);
});

test('every stock program compiles and draws', async () => {
  const stock = {
    ShaderPositionTextureColor: RED,
    ShaderPositionColor_noMVP: YELLOW,
    ShaderPositionTexture: RED,
    ShaderPositionTextureA8Color: YELLOW,
    ShaderPositionTextureColorAlphaTest: RED,
    ShaderPositionTexture_uColor: BLACK,
    ShaderPosition_uColor: BLUE,
  };
  const game = await open(
    `${SPRITES}
    for i, name in ipairs({ "${Object.keys(stock).join('", "')}" }) do
      local shader = cc.GLProgramState:getOrCreateWithGLProgramName(name)
      assert(shader:getGLProgram():link())
      if name:find("uColor") then shader:setUniformVec4("u_color", cc.vec4(0, 0, 1, 1)) end
      sprite(20 * i):setScale(0.5):setColor(cc.c3b(255, 255, 0)):setGLProgramState(shader)
    end`,
    FILES,
  );
  expectPixels(
    await game.look(),
    Object.values(stock).map((color, i) => [20 * (i + 1), 100, color]),
  );
});

test('a shader that does not compile or link is reported once, by file and line, and its node draws plain', async () => {
  const game = await open(
    `${SPRITES}
    program = cc.GLProgram:createWithFilenames("world.vsh", "bad.fsh")
    linked = program:link()
    sprite(100):setGLProgram(program)
    state("varying vec3 v_missing; void main() { gl_FragColor = vec4(v_missing, 1.0); }")`,
    { ...FILES, 'res/bad.fsh': '/* one\ntwo */\nvoid main() { gl_FragColor = oops; }' },
  );
  expectPixels(await game.look(), [[100, 100, RED]]);
  expect(game.takeErrors()).toEqual([
    expect.stringMatching(/res\/bad.fsh did not compile:\nERROR: 0:3: 'oops'/),
    expect.stringMatching(/did not link:\n.*v_missing/),
  ]);
  expect(await game.get('linked')).toBe(false);
  expect(await game.get('program:getFragmentShaderLog()')).toContain('oops');
});

test('a shader file compiles as people save it', async () => {
  const body = 'void main() {\n  gl_FragColor = vec4(texture2D(CC_Texture0, vec2(0.5)).r); // 灰色\n}';
  const variants = [
    `\uFEFF${body.replaceAll('\n', '\r\n')}`,
    body.replaceAll('\n', '\r'),
    `#version 100\n#extension GL_OES_standard_derivatives : enable\n${body}`,
    `uniform sampler2D CC_Texture0;\n${body}`,
    `// uniform sampler2D CC_Texture0;\n${body}`,
    Buffer.concat([Buffer.from('// '), Buffer.of(0xbb, 0xd2, 0xc9, 0xab), Buffer.from(`\n${body}`)]),
  ];
  const game = await open(
    `${SPRITES} for i = 1, ${variants.length} do sprite(20 * i):setScale(0.5):setGLProgram(cc.GLProgram:createWithFilenames("", i .. ".fsh")) end`,
    { ...FILES, ...Object.fromEntries(variants.map((text, i) => [`res/${i + 1}.fsh`, text])) },
  );
  expectPixels(
    await game.look(),
    variants.map((_, i) => [20 * (i + 1), 100, WHITE]),
  );
});
