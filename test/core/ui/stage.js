import { png } from '../../support/files.js';
import { play } from '../../support/game.js';

export const IMAGES = {
  'res/wide.png': png(100, 40),
  'res/other.png': png(60, 30),
  'res/square.png': png(20, 20),
};

/** Lua that the tests of widgets share. `log` collects what `note` is given. */
export const HELPERS = `
  log = {}
  function note(...) log[#log + 1] = table.concat({ ... }, " ") end
  function nameOf(constants, value)
    for name, each in pairs(constants) do if each == value then return name end end
  end
  function put(node, x, y, parent) (parent or scene):addChild(node:setPosition(x, y)) return node end
  function box(width, height) return ccui.Layout:create():setContentSize(width, height) end
  function button(name)
    return ccui.Button:create("wide.png"):addClickEventListener(function() note(name) end)
  end
  function watch(widget)
    return widget:addTouchEventListener(function(_, phase) note(nameOf(ccui.TouchEventType, phase)) end)
  end
`;

/** A running game, with a finger and a wheel that each take a frame. */
export async function stage(main) {
  const game = await play(`${HELPERS} ${main}`, IMAGES);
  const { input } = game.runtime.engine;
  const touch = (phase, x, y, finger = 0) => {
    input.touch(phase, finger, { x, y });
    game.step();
  };
  const move = (x1, y1, x2, y2, frames = 10) => {
    touch('began', x1, y1);
    for (let i = 1; i <= frames; i++) touch('moved', x1 + ((x2 - x1) * i) / frames, y1 + ((y2 - y1) * i) / frames);
  };
  game.step();
  return {
    ...game,
    touch,
    /** Leaves the finger down. */
    move,
    tap(x, y) {
      touch('began', x, y);
      touch('ended', x, y);
    },
    /** Waits before lifting, so that there is no inertia. */
    drag(x1, y1, x2, y2) {
      move(x1, y1, x2, y2);
      game.step(10);
      touch('ended', x2, y2);
    },
    flick(x1, y1, x2, y2, frames = 4) {
      move(x1, y1, x2, y2, frames);
      touch('ended', x2, y2);
    },
    wheel(x, y, notches) {
      input.scroll({ x, y }, { x: 0, y: notches });
      game.step(30);
    },
    /** What has been noted since it was last asked. */
    heard: () => game.lua('local heard = log log = {} return heard'),
    /** Of an expression's bounding box: x, y, width and height. */
    boxOf: (node) => game.lua(`local box = ${node}:getBoundingBox() return { box.x, box.y, box.width, box.height }`),
  };
}
