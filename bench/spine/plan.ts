/** What each engine is asked to play. Coordinates run down from the upper left. */

import { HEIGHT, WIDTH } from '../scenes/plan.ts';

export const CHARACTERS = 200;
const COLUMNS = 20;
export const STEP = 1 / 60;

export interface Character {
  readonly json: string;
  readonly atlas: string;
  /** The atlas's one page: its name, and its bytes. */
  readonly page: string;
  readonly image: readonly number[];
  readonly skin: string;
  readonly animation: string;
  readonly scale: number;
}

export function placeOf(i: number): [x: number, y: number] {
  return [(((i % COLUMNS) + 0.5) * WIDTH) / COLUMNS, ((Math.floor(i / COLUMNS) + 0.9) * HEIGHT * COLUMNS) / CHARACTERS];
}

/** The seconds that each has played at the start, so that no two are in step. */
export function headStart(i: number): number {
  return 0.0371 * i;
}

export function projectOf({
  json,
  atlas,
  page,
  image,
  skin,
  animation,
  scale,
}: Character): Record<string, string | Uint8Array> {
  const main = `local scene = cc.Scene:create()
    cc.Director:getInstance():runWithScene(scene)
    function add(x, y, seconds)
      local node = sp.SkeletonAnimation:create("character.json", "character.atlas")
      node:setSkin("${skin}")
      scene:addChild(node:setScale(${scale}):setPosition(x, ${HEIGHT} - y):setAnimation(0, "${animation}", true):update(seconds))
    end`;
  return {
    'src/main.lua': main,
    'res/character.json': json,
    'res/character.atlas': atlas,
    [`res/${page}`]: Uint8Array.from(image),
  };
}
