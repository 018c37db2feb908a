import { Node } from '../../core/scene/node.ts';
import { BoneNode, SkeletonNode } from '../../core/studio/bone-node.ts';
import { AudioComponent, ExtensionData } from '../../core/studio/components.ts';
import { withSimpleAudio } from '../audio/simple.ts';
import { defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { boolean, string } = t;
const node = t.object(Node);
const bone = t.object(BoneNode);
const hideOthers = t.optional(boolean, false);
const sound = [t.optional(string), t.optional(boolean)] as const;
const skinNames = t.map(string);
const NO_DEBUG_DRAW = "Only Studio draws a bone's own shape.";

export const nodeClasses = [
  defineClass('ccs.ComExtensionData', ExtensionData, 'cc.Component', 'What Cocos Studio knows of a node.')
    .constructs('create', 'An empty one.', [], () => new ExtensionData())
    .constructs('new', 'As create.', [], () => new ExtensionData())
    .constructs('createInstance', 'As create.', [], () => new ExtensionData())
    .property('ActionTag', 'The number that timelines find the node by.', t.integer, 'actionTag')
    .property('CustomProperty', "The designer's user data.", string, 'customProperty'),

  withSimpleAudio(
    defineClass(
      'ccs.ComAudio',
      AudioComponent,
      'cc.Component',
      "A node's sound, which stops when it leaves the stage.",
    ),
    'BackgroundMusic',
  )
    .constructs('create', 'One with no file.', [], (lua) => new AudioComponent(lua.engine))
    .constructs('createInstance', 'As create.', [], (lua) => new AudioComponent(lua.engine))
    .property('File', 'The sound file.', string, 'file')
    .property('Loop', 'Whether it repeats.', boolean, 'loops')
    .method('start', 'Plays the file as an effect.', [], (self) => self.playEffect())
    .external()
    .method('stop', 'Stops that effect.', [], (self) => self.stopEffect())
    .external()
    .query(
      'playEffect',
      'Plays the file, or another, and gives the id of the effect.',
      sound,
      t.integer,
      (self, file, loop) => self.playEffect(file, loop ?? (file === undefined && self.loops))?.id ?? 0,
    )
    .external()
    .method('playBackgroundMusic', 'Plays the file, or another, as the music.', sound, (self, file, loop) =>
      self.playMusic(file, loop ?? (file === undefined && self.loops)),
    )
    .external(),

  defineClass(
    'ccs.BoneNode',
    BoneNode,
    'cc.Node',
    'A joint of a skeleton. Its children that are not bones are its skins.',
  )
    .constructs('create', 'A bone, of a length.', [t.optional(t.number, 50)], (lua, length) =>
      Object.assign(new BoneNode(lua.engine), { length }),
    )
    .property('BlendFunc', 'The blend of its skins.', t.blend, 'blend')
    .property('DebugDrawLength', 'How long Studio draws it.', t.number, 'length')
    .property('DebugDrawEnabled', NO_DEBUG_DRAW, t.boolean, 'debugEnabled')
    .property('DebugDrawWidth', NO_DEBUG_DRAW, t.number, 'debugWidth')
    .getter('VisibleSkinsRect', 'The box around its skins that are visible.', t.rect, 'skinsBox')
    .property('DebugDrawColor', NO_DEBUG_DRAW, t.color4f, 'debugColor')
    .getter('ChildBones', 'Its children that are bones.', t.list(bone), 'bones')
    .getter('AllSubBones', 'The bones under it, at any depth.', t.list(bone), 'allBones')
    .getter('RootSkeletonNode', 'Its skeleton, if any.', t.optional(t.object(SkeletonNode)), 'skeleton')
    .getter('Skins', 'Its skins.', t.list(node), 'skins')
    .query('getVisibleSkins', 'Those that show.', [], t.list(node), (self) => self.skins.filter((skin) => skin.visible))
    .query('getAllSubSkins', 'The skins of the bones under it.', [], t.list(node), (self) =>
      self.allBones.flatMap((each) => each.skins),
    )
    .method('addSkin', 'Adds a skin, shown or not.', [node, boolean, hideOthers], (self, skin, shown, hide) =>
      self.addSkin(skin, shown, hide),
    )
    .method('displaySkin', 'Shows a skin, and may hide the others.', [node, hideOthers], (self, shown, hide) =>
      self.showSkins((skin) => skin === shown, hide),
    )
    .method('displaySkin', 'The same, by name.', [string, hideOthers], (self, name, hide) =>
      self.showSkins((skin) => skin.name === name, hide),
    ),

  defineClass(
    'ccs.SkeletonNode',
    SkeletonNode,
    'ccs.BoneNode',
    'The root of some bones, which draws them by their local Z.',
  )
    .constructs('create', 'One with no bones.', [], (lua) => new SkeletonNode(lua.engine))
    .query('getBoneNode', 'The bone of a name, if any.', [string], t.optional(bone), (self, name) =>
      self.boneNamed(name),
    )
    .query('getAllSubBonesMap', 'Its bones by name.', [], t.map(bone), (self) =>
      Object.fromEntries(self.allBones.map((each) => [each.name, each])),
    )
    .method(
      'addSkinGroup',
      "Names a table of skins' names by bones' names.",
      [string, skinNames],
      (self, name, skins) => self.skinGroups.set(name, skins),
    )
    .method('changeSkins', 'Shows the skins of such a table.', [skinNames], (self, skins) => self.changeSkins(skins))
    .method('changeSkins', 'Shows the skins of a group.', [string], (self, name) =>
      self.changeSkins(self.skinGroups.get(name) ?? {}),
    ),
];
