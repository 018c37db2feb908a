/** Skeleton files for tests. */

import { png } from '../../support/files.js';
import { play } from '../../support/game.js';
import { drawnTriangles } from '../../support/quads.js';

/** An atlas of one 64x64 page. A region is 10x10 at the corner, but for the fields that it is given. */
export function atlasOf(regions, page = 'hero.png') {
  const fieldsOf = (own) => ({ rotate: false, xy: '0, 0', size: '10, 10', orig: '10, 10', offset: '0, 0', ...own });
  const lines = Object.entries(regions).flatMap(([name, own]) => [
    name,
    ...Object.entries({ ...fieldsOf(own), index: -1 }).map(([key, value]) => `  ${key}: ${value}`),
  ]);
  return ['', page, 'size: 64,64', 'format: RGBA8888', 'filter: Linear,Linear', 'repeat: none', ...lines, ''].join(
    '\n',
  );
}

export const ATLAS = atlasOf({ a: {}, b: { xy: '16, 0' }, c: { xy: '32, 0' } });
export const SQUARE = { width: 10, height: 10 };
export const TRIANGLE = { type: 'mesh', uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2], vertices: [0, 0, 10, 0, 0, 10] };

/** By default a root, a bone `arm` on it, and a slot `hand` on that, which shows the square `a` and can show `b`. */
export function skeleton({ version = '3.6.53', ...parts } = {}) {
  return {
    skeleton: { hash: 'hash', spine: version },
    bones: [{ name: 'root' }, { name: 'arm', parent: 'root' }],
    slots: [{ name: 'hand', bone: 'arm', attachment: 'a' }],
    skins: { default: { hand: { a: SQUARE, b: SQUARE } } },
    ...parts,
  };
}

export function filesOf(content, atlas = ATLAS) {
  const isBytes = typeof content === 'string' || ArrayBuffer.isView(content);
  return {
    'res/hero.json': isBytes ? content : JSON.stringify(content),
    'res/hero.atlas': atlas,
    'res/hero.png': png(64, 64),
  };
}

export const CREATE = 'sp.SkeletonAnimation:create("hero.json", "hero.atlas")';

/** A game with the skeleton on stage as `hero`, at (100, 100). `log` gathers what `listen()` hears. */
export async function playSkeleton(content, main = '', { atlas, files, before = '' } = {}) {
  const game = await play(
    `${before} hero = ${CREATE}:setPosition(100, 100) scene:addChild(hero) log = {}
    function listen()
      for _, type in pairs(sp.EventType) do
        hero:registerSpineEventHandler(function(event)
          log[#log + 1] = event.type .. " " .. (event.eventData and event.eventData.name or event.animation)
        end, type)
      end
    end
    ${main}`,
    { ...filesOf(content, atlas), ...files },
  );
  const rounded = (number) => Math.round(number * 100) / 100 + 0;
  return {
    ...game,
    /** Moves the skeleton on by these seconds, in one update. */
    update: (seconds = 0) => game.lua(`hero:update(${seconds})`),
    bone: (name) =>
      Object.fromEntries(
        Object.entries(game.get(`hero:findBone("${name}")`)).map(([key, value]) => [key, rounded(value)]),
      ),
    takeLog: () => game.lua('local old = log log = {} return old'),
    /** The distinct corners that are drawn, in the skeleton's space, in the order of drawing. */
    corners() {
      if (game.runtime.engine.frames === 0) game.step(1, 0);
      const all = drawnTriangles(game).flatMap(({ corners }) =>
        corners.map(({ x, y }) => [x - 100, y - 100].map(rounded)),
      );
      return [...new Map(all.map((corner) => [`${corner.join()}`, corner])).values()];
    },
    /** Which of the atlas's regions are drawn, from back to front. */
    shown() {
      if (game.runtime.engine.frames === 0) game.step(1, 0);
      const names = drawnTriangles(game).map(({ corners }) => 'abc'[Math.floor(corners[0].u * 4)]);
      return names.filter((name, i) => name !== names[i - 1]).join('');
    },
  };
}

/** An animation that takes `arm` from x = `from` to x = `to` over some seconds. */
export function slide(from, to, seconds = 1, bone = 'arm') {
  const translate = [
    { time: 0, x: from, y: 0 },
    { time: seconds, x: to, y: 0 },
  ];
  return { bones: { [bone]: { translate } } };
}
