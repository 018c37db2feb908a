/** Writes armature files as Cocos Studio 1.6 exports them. */

import { atlas } from '../../support/assets.js';
import { png } from '../../support/files.js';

const placed = { x: 0, y: 0, cX: 1, cY: 1, kX: 0, kY: 0 };

export const image = (name, skin = {}) => ({ name, displayType: 0, skin_data: [{ ...placed, ...skin }] });
export const nested = (name) => ({ name, displayType: 1 });
export const particles = (plist) => ({ name: '', displayType: 2, plist });

export const bone = (name, displays = [], fields = {}) => ({
  name,
  parent: '',
  ...placed,
  z: 0,
  ...fields,
  display_data: displays.map((each) => (typeof each === 'string' ? image(each) : each)),
});

export const key = (fi, fields = {}) => ({ dI: 0, ...placed, z: 0, fi, twE: 0, tweenFrame: true, ...fields });

/** `tracks` has the keys of each bone, by its name. */
export const movement = (name, dr, tracks, fields = {}) => ({
  name,
  dr,
  lp: true,
  to: 0,
  drTW: 0,
  twE: 0,
  sc: 1,
  ...fields,
  mov_bone_data: Object.entries(tracks).map(([each, keys]) => ({ name: each, dl: 0, frame_data: keys })),
});

/** Each armature is `[name, bones, movements]`. */
export const exported = (armatures, fields = {}) => ({
  content_scale: 1,
  armature_data: armatures.map(([name, bones]) => ({ strVersion: '1.6.0.0', version: 1.6, name, bone_data: bones })),
  animation_data: armatures.map(([name, , movements]) => ({ name, mov_data: movements })),
  texture_data: [{ name: 'arm', width: 20, height: 10, pX: 0, pY: 0.5 }],
  config_file_path: ['Hero0.plist'],
  ...fields,
});

export const BONES = [
  bone('body', ['body.png'], { y: 20, z: 1 }),
  bone('hand', ['arm.png', 'axe.png'], { parent: 'body', x: 10, z: 2 }),
];

/** In `walk` the body goes one point to the right in each frame. */
export const MOVEMENTS = [
  movement('walk', 21, { body: [key(0), key(20, { x: 21 })], hand: [key(0), key(20, { kX: 1, kY: -1 })] }),
  movement(
    'attack',
    11,
    { body: [key(0), key(10)], hand: [key(0), key(5, { dI: 1, evt: 'hit' }), key(10)] },
    { lp: false },
  ),
];

export const HERO = exported([['Hero', BONES, MOVEMENTS]]);

/** The files of a project, with `res/hero/Hero.ExportJson`. */
export const heroFiles = (content = HERO) => ({
  'res/hero/Hero.ExportJson': JSON.stringify(content),
  'res/hero/Hero0.png': png(64, 64),
  'res/hero/Hero0.plist': atlas('Hero0.png', {
    'body.png': { rect: [0, 0, 20, 40] },
    'arm.png': { rect: [20, 0, 20, 10] },
    'axe.png': { rect: [40, 0, 10, 30] },
  }),
});

/** Lua: `spawn` puts a hero on stage, and `x` gives where a bone is in it. */
export const SETUP = `manager = ccs.ArmatureDataManager:getInstance()
  function spawn(name)
    manager:addArmatureFileInfo("hero/Hero.ExportJson")
    local made = ccs.Armature:create("Hero"):setPosition(100, 100)
    scene:addChild(made)
    if name then made:getAnimation():play(name) end
    return made
  end
  function x(armature, name) return math.floor(armature:getBone(name):getNodeToArmatureTransform()[13] + 0.5) end`;
