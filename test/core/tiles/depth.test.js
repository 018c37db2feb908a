import { expect, test } from 'vitest';
import { png } from '../../support/files.js';
import { drawnQuads } from '../../support/quads.js';
import { csv, layer, show, tmx } from './maps.js';

const deep = (name, z, cells) =>
  layer(`<properties><property name="cc_vertexz" value="${z}"/></properties>${csv(cells)}`, `name="${name}"`);

/** The ground is the last layer, so only its depth puts it behind. */
async function forest(orientation, type = 'cc') {
  const body = deep('trees', 'automatic', [0, 0, 1, 2, 3, 0]) + deep('ground', -100, [4, 0, 0, 0, 0, 0]);
  const game = await show(tmx(body, { orientation }), { 'res/hero.png': png(4, 4) });
  game.lua(`map:removeFromParent() map = ${type}.TMXTiledMap:create("maps/level.tmx") scene:addChild(map)
    actors, hero = cc.Node:create(), cc.Sprite:create("hero.png"):setPosition(5, 5)
    actors:addChild(hero) map:addChild(actors, 9)`);
  /** The tiles by their numbers and the hero as H, in the order of drawing. */
  const drawn = (lua) => {
    game.lua(lua);
    game.step();
    const nameOf = ({ texture, corners }) => (texture.includes('hero') ? 'H' : Math.round(4 * corners[0].u) + 1);
    return drawnQuads(game).map(nameOf).join('');
  };
  return { ...game, drawn };
}

test("the depth test orders a map's rows and descendants by their z", async () => {
  const { drawn } = await forest('orthogonal');
  expect(drawn('hero:setPositionZ(-1.5)')).toBe('1234H');
  expect(drawn('director:setDepthTest(true)')).toBe('41H23');
  expect(drawn('actors:setPositionZ(-1)')).toBe('4H123');
  expect(drawn('hero:setPositionZ(0)')).toBe('4123H');
  expect(drawn('hero:setVisible(false)')).toBe('4123');
});

test("an isometric map's depths run along its diagonals, and a tile's sprite starts at its cell's", async () => {
  const game = await forest('isometric');
  expect(game.drawn('director:setDepthTest(true) hero:setPositionZ(-3.5)')).toBe('42H13');
  expect(game.get('map:getLayer("trees"):getTileAt(cc.p(1, 1)):getPositionZ()')).toBe(-3);
  expect(game.drawn('map:getLayer("trees"):getTileAt(cc.p(1, 1)):setPositionZ(-50)')).toBe('432H1');
});

test('without the depth test, a ccexp map orders its tiles against global Z', async () => {
  const { drawn } = await forest('orthogonal', 'ccexp');
  expect(drawn('hero:setGlobalZOrder(-1.5)')).toBe('41H23');
});
