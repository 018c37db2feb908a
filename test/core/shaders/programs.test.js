import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

const FILES = {
  'res/a.png': png(8, 8),
  'res/b.png': png(8, 8),
  'res/local.vsh': 'attribute vec4 a_position; void main() { gl_Position = CC_MVPMatrix * a_position; }',
  'res/world.vsh':
    '// Not CC_MVPMatrix.\nattribute vec4 a_position; void main() { gl_Position = CC_PMatrix * a_position; }',
  'res/tint.fsh': 'uniform float u_level; uniform sampler2D u_mask; void main() { gl_FragColor = vec4(u_level); }',
};
const PROGRAM =
  'function program(vertex) return cc.GLProgram:createWithFilenames(vertex or "world.vsh", "tint.fsh") end ';

test.each([
  ['one state', 'shared', 'a.png', 1],
  ['a program each, of one source and with no uniforms', 'cc.GLProgramState:create(program())', 'a.png', 1],
  ['a state each, with uniforms', 'shared:clone()', 'a.png', 4],
  [
    "one state that uses the node's matrix",
    'cc.GLProgramState:getOrCreateWithShaders("local.vsh", "tint.fsh")',
    'a.png',
    4,
  ],
  ['one state and two textures in turn', 'shared', 'b.png', 4],
])('the draw calls of four sprites with %s', async (_, state, other, drawCalls) => {
  const game = await play(
    `${PROGRAM} local shared = cc.GLProgramState:create(program()):setUniformFloat("u_level", 1)
    for i = 1, 4 do scene:addChild(cc.Sprite:create(i % 2 == 0 and "a.png" or "${other}"):setGLProgramState(${state})) end`,
    FILES,
  );
  game.step();
  expect(game.runtime.stats().drawCalls).toBe(drawCalls);
});

test("setGLProgram gives a node the program's shared state, and the cache keeps programs by name", async () => {
  const game = await play(
    `${PROGRAM} cache, made, sprite = cc.GLProgramCache:getInstance(), program(), cc.Sprite:create("a.png")
    cache:addGLProgram(made, "tint") scene:addChild(sprite)`,
    FILES,
  );
  game.step(2);
  expect(game.get('sprite:getGLProgram() == cache:getGLProgram("ShaderPositionTextureColor_noMVP")')).toBe(true);
  expect(
    game.get('sprite:setGLProgram(made):getGLProgramState() == cc.GLProgramState:getOrCreateWithGLProgramName("tint")'),
  ).toBe(true);
  game.lua('cc.GLProgramCache:destroyInstance()');
  expect(game.get('{ cache:getGLProgram("tint") == nil, cache:getGLProgram("ShaderUIGrayScale") ~= nil }')).toEqual([
    true,
    true,
  ]);
});

test("changing the program of a node's default state changes that node alone", async () => {
  const game = await play(
    `${PROGRAM} a, b = cc.Sprite:create("a.png"), cc.Sprite:create("a.png") scene:addChild(a):addChild(b)
    default = a:getGLProgram() a:getGLProgramState():setGLProgram(program())`,
    FILES,
  );
  game.step();
  expect(game.get('{ a:getGLProgram() == default, b:getGLProgram() == default }')).toEqual([false, true]);
  expect(game.runtime.stats().drawCalls).toBe(2);
});

test("a sampler's texture is in use for as long as a node has the state", async () => {
  const game = await play(
    `${PROGRAM} textures, sprite = director:getTextureCache(), cc.Sprite:create("a.png")
    scene:addChild(sprite:setGLProgramState(cc.GLProgramState:create(program()):setUniformTexture("u_mask", textures:addImage("b.png"))))`,
    FILES,
  );
  const kept = () => game.get('textures:removeUnusedTextures():getTextureForKey("b.png") ~= nil');
  game.step();
  expect(kept()).toBe(true);
  game.lua('sprite:removeFromParent()');
  expect(kept()).toBe(false);
});

test('a missing file, program or uniform gives a warning that names it', async () => {
  const game = await play(
    `${PROGRAM} print(program("absent.vsh"), cc.GLProgramState:getOrCreateWithGLProgramName("absent"))
    local made = program()
    local state = cc.GLProgramState:create(made):setUniformFloat("u_levle", 1):setUniformFloat("u_levle", 2)
    print(gl.getUniformLocation(made:getProgram(), "u_absent"))
    state:setUniformFloat(-1, 1)`,
    FILES,
  );
  expect(game.printed).toEqual(['nil\tnil', '-1']);
  expect(game.warnings).toEqual([
    expect.stringContaining('cannot load shader "absent.vsh": no such file'),
    expect.stringContaining('there is no program named "absent" in the GLProgramCache'),
    expect.stringContaining('res/tint.fsh has no uniform named "u_levle"'),
  ]);
});
