/** A project whose `spawn(count, x)` puts walking armatures on stage. It also runs on native Cocos2d-x. */

import { encode } from 'fast-png';

export const BONES = 20;
const LIMB_LENGTH = 4;
const FRAMES = 41;

const place = (x: number, angle: number): object => ({ x, y: 0, z: 0, cX: 1, cY: 1, kX: angle, kY: -angle });
const names = Array.from({ length: BONES }, (_, i) => `bone${i}`);

const bones = names.map((name, i) => ({
  name,
  parent: i % LIMB_LENGTH === 0 ? '' : names[i - 1],
  ...(i % LIMB_LENGTH === 0 ? place(0, i / 3) : place(10, 0)),
  display_data: [{ name: 'limb.png', displayType: 0, skin_data: [place(5, 0)] }],
}));

/** Every bone turns all the time. */
const tracks = names.map((name, i) => ({
  name,
  frame_data: [0, 10, 20, 30, 40].map((fi) => ({ dI: 0, fi, ...place(0, Math.sin(i + (fi * Math.PI) / 20) / 2) })),
}));

export const WALKER_FILES = {
  'res/limb.png': encode({ width: 12, height: 4, data: new Uint8Array(12 * 4 * 4).fill(255) }),
  'res/limb.plist': `<plist><dict><key>frames</key><dict><key>limb.png</key><dict>
    <key>frame</key><string>{{0,0},{12,4}}</string><key>offset</key><string>{0,0}</string>
    <key>sourceSize</key><string>{12,4}</string></dict></dict>
    <key>metadata</key><dict><key>format</key><integer>2</integer></dict></dict></plist>`,
  'res/Walker.ExportJson': JSON.stringify({
    armature_data: [{ version: 1.6, name: 'Walker', bone_data: bones }],
    animation_data: [{ name: 'Walker', mov_data: [{ name: 'walk', dr: FRAMES, sc: 0.5, mov_bone_data: tracks }] }],
    config_file_path: ['limb.plist'],
  }),
};

export const ARMATURE_FILES = {
  ...WALKER_FILES,
  'src/main.lua': `local scene = cc.Scene:create()
    cc.Director:getInstance():runWithScene(scene)
    ccs.ArmatureDataManager:getInstance():addArmatureFileInfo("Walker.ExportJson")
    function spawn(count, x)
      for i = 1, count do
        local walker = ccs.Armature:create("Walker")
        walker:setPosition(x + 40 + i * 37 % 880, 40 + i * 53 % 560)
        walker:getAnimation():play("walk")
        walker:getAnimation():gotoAndPlay(i % ${FRAMES - 1})
        scene:addChild(walker)
      end
    end`,
};
