import { expect, test } from 'vitest';
import { pvr2 } from '../support/assets.js';
import { expectColor, useBrowser } from '../support/browser.js';
import { asEtc1, compressedPvr, flatEtc1, pkm, pvrtcBlock, randomBlocks, repeated } from '../support/compressed.js';
import { png } from '../support/files.js';

const { open } = useBrowser();

const FILES = {
  'res/noise.pkm': pkm(30, 30, randomBlocks(64, 1, asEtc1)),
  'res/glass.pkm': pkm(32, 32, randomBlocks(64, 2, asEtc1)),
  'res/glass.pkm@alpha': pkm(32, 32, randomBlocks(64, 3, asEtc1)),
  'res/red.pkm': pkm(32, 32, repeated(64, flatEtc1(15, 0, 0))),
  'res/red.pkm@alpha': pkm(32, 32, repeated(64, flatEtc1(8, 0, 0))),
  // Blue, with an alpha of 136.
  'res/blue.pvr': compressedPvr(3, 'pvrtc4a', 32, 32, repeated(64, pvrtcBlock(0xffffffff, 0, 0x400f))),
  'res/white.png': png(32, 32),
};
const SHOW = `scene:addChild(cc.LayerColor:create(cc.c4b(0, 100, 0, 255)))
  sprites = {}
  function show()
    for i, name in ipairs({ "noise.pkm", "glass.pkm", "red.pkm", "blue.pvr", "white.png" }) do
      sprites[i] = cc.Sprite:create(name):setPosition(40 * i - 20, 20)
      scene:addChild(sprites[i])
    end
  end`;
const [RED, BLUE] = [
  [138, 47, 1],
  [0, 47, 136],
];

/** Shows the images on a GPU that has only the formats that match `has`, and notes each compressed upload. */
async function showWith(has) {
  const game = await open(SHOW, FILES, { height: 40 });
  await game.page.evaluate((pattern) => {
    const gl = window.runtime.engine.platform.canvas.getContext('webgl2');
    const [getExtension, upload] = [gl.getExtension.bind(gl), gl.compressedTexImage2D.bind(gl)];
    window.uploads = [];
    gl.getExtension = (name) =>
      !name.includes('compressed') ? getExtension(name) : name.match(pattern) && (getExtension(name) ?? {});
    gl.compressedTexImage2D = (target, level, format, width, height, border, data) => {
      window.uploads.push(`${format.toString(16)} ${width}x${height} ${data.length}`);
      if (format !== 0x8c02) return upload(target, level, format, width, height, border, data);
      // No software renderer has PVRTC, so the texture is given what a GPU would read: colours that are not premultiplied.
      const texels = new Uint8Array(new Uint32Array(width * height).fill(0x88ff0000).buffer);
      gl.texImage2D(target, level, gl.RGBA, width, height, border, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    };
  }, has);
  await game.lua('show()');
  return { game, picture: await game.look(), uploads: await game.page.evaluate(() => window.uploads) };
}

const furthestApart = (a, b) => a.data.reduce((most, byte, at) => Math.max(most, Math.abs(byte - b.data[at])), 0);

test('they stay compressed where the GPU has the format, and look the same where they are decoded', async () => {
  const decoded = await showWith('none');
  expect(decoded.uploads).toEqual([]);
  expectColor(decoded.picture.at(100, 20), RED);
  expectColor(decoded.picture.at(140, 20), BLUE);

  const { game, picture, uploads } = await showWith('etc$|pvrtc');
  expect(uploads).toEqual(['9274 30x30 512', '9274 32x64 1024', '9274 32x64 1024', '8c02 32x32 512']);
  expect(furthestApart(picture, decoded.picture)).toBeLessThanOrEqual(2);
  expect((await game.step()).drawCalls).toBe(1);

  // Mipmaps, repeating and a game's own shader each need raw pixels.
  await game.lua(`local LINEAR, REPEAT = 0x2601, 0x2901
    sprites[1]:getTexture():generateMipmap()
    sprites[2]:getTexture():setTexParameters(LINEAR, LINEAR, REPEAT, REPEAT)
    sprites[3]:setGLProgram(cc.GLProgram:createWithByteArrays([[
      attribute vec4 a_position; attribute vec2 a_texCoord; varying vec2 uv;
      void main() { gl_Position = CC_PMatrix * a_position; uv = a_texCoord; }]], [[
      varying vec2 uv; void main() { gl_FragColor = texture2D(CC_Texture0, uv); }]]))`);
  expect(furthestApart(await game.look(), decoded.picture)).toBeLessThanOrEqual(2);
  expect(game.warnings).toEqual([]);
});

test('a blend by source alpha takes it once from a PVR, which Cocos leaves straight, and twice from a PNG', async () => {
  const halfWhite = () => [255, 255, 255, 128];
  const files = { 'res/a.pvr': pvr2(8, 8, halfWhite), 'res/a.png': png(8, 8, halfWhite) };
  // Enough of them for the scene to cache their drawing, which it first does before their pixels arrive.
  const game = await open('', files, { height: 40 });
  await game.page.evaluate(() => {
    window.runtime.evaluate(`for i = 1, 40 do
      local sprite = cc.Sprite:create(i == 1 and "a.png" or "a.pvr"):setPosition(10 * i, 20)
      scene:addChild(sprite:setBlendFunc({ src = 0x302, dst = 0x303 }))
    end`);
    for (let frame = 0; frame < 5; frame++) window.runtime.step(0);
  });
  const { at } = await game.look();
  expectColor(at(10, 20), [64, 64, 64]);
  expectColor(at(20, 20), [128, 128, 128]);
});
