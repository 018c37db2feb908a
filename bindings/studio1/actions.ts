import { CallFunc } from '../../core/actions/call-func.ts';
import * as frames from '../../core/studio1/action-frames.ts';
import { ActionManagerEx } from '../../core/studio1/action-manager-ex.ts';
import { ActionObject } from '../../core/studio1/action-object.ts';
import { finiteAction } from '../actions/codecs.ts';
import type { Binder } from '../tolua/binder.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const { integer, number, string } = t;
const maybeAction = t.optional(t.object(ActionObject));
const onEnd = t.optional(t.object(CallFunc));
const NO_NODES = 'Cocos gives scripts no way to make such a node.';
/** Cocos gives it for every file. */
const STUDIO_VERSION = 1600;

function play(
  manager: ActionManagerEx,
  file: string,
  name: string,
  callback: CallFunc | undefined,
  lua: Binder,
): ActionObject | undefined {
  const action = manager.find(file, name);
  if (!action) lua.engine.warn(`"${file}" has no action named "${name}", or has not been loaded`);
  action?.play(callback);
  return action;
}

const managerClass = defineClass(
  'ccs.ActionManagerEx',
  ActionManagerEx,
  'cc.Ref',
  'Holds the actions of the screens that have been loaded.',
)
  .constructs('getInstance', 'The manager.', [], ({ engine }) => engine.service(ActionManagerEx))
  .pure()
  .static('destroyInstance', 'The same as releaseActions.', [], t.none, ({ engine }) =>
    engine.service(ActionManagerEx).clear(),
  )
  .method('releaseActions', 'Stops every action, and forgets it.', [], (self) => self.clear())
  .external()
  .query(
    'getActionByName',
    "An action of a file's last load, if any.",
    [string, string],
    maybeAction,
    (self, file, name) => self.find(file, name),
  )
  .query('playActionByName', 'Plays it, and runs a cc.CallFunc at its end.', [string, string, onEnd], maybeAction, play)
  .external()
  .query('stopActionByName', 'Stops it.', [string, string], maybeAction, (self, file, name) => {
    self.find(file, name)?.stop();
    return self.find(file, name);
  })
  .external()
  .query('getStudioVersionNumber', 'Always 1600, as in Cocos.', [], integer, () => STUDIO_VERSION);

const objectClass = defineClass('ccs.ActionObject', ActionObject, 'cc.Ref', 'One action of a screen.')
  .constructs('new', 'An empty one.', [], ({ engine }) => new ActionObject(engine))
  .property('Name', 'Its name.', string, 'name')
  .method('setLoop', 'Whether it repeats.', [t.boolean], (self, loops) => (self.loops = loops))
  .query('getLoop', 'Whether it repeats.', [], t.boolean, (self) => self.loops)
  .property('UnitTime', 'The seconds of one of its frames, from the next pass.', number, 'unitSeconds')
  .property('CurrentTime', 'The time that was last shown with updateToFrameByTime.', number, 'seconds')
  .getter('TotalTime', 'Its length in the file, in seconds.', number, 'totalSeconds')
  .getter('Playing', 'Whether it is playing.', t.boolean, 'isPlaying')
  .method(
    'play',
    'Plays it from the start, and runs a cc.CallFunc at the end of each pass.',
    [onEnd],
    (self, callback) => self.play(callback),
  )
  .external()
  .method('stop', 'Stops it where it is.', [], (self) => self.stop())
  .inert('pause', 'In Cocos it does not hold the widgets either.')
  .method('updateToFrameByTime', 'Shows a time.', [number], (self, seconds) => self.show(seconds))
  .method('simulationActionUpdate', 'Checks now whether a pass has ended.', [t.optional(number)], (self) => self.poll())
  .inert('addActionNode', NO_NODES)
  .inert('removeActionNode', NO_NODES);

function frameClass<T extends frames.ActionFrame>(name: string, type: new () => T, doc: string): ClassDeclaration<T> {
  const base = name === 'ActionFrame' ? 'cc.Ref' : 'ccs.ActionFrame';
  return defineClass(`ccs.${name}`, type, base, doc).constructs('new', 'One with the defaults.', [], () => new type());
}

export const actionClasses = [
  managerClass,
  objectClass,
  frameClass('ActionFrame', frames.ActionFrame, "A key of a screen's action.")
    .property('FrameIndex', 'Its frame.', integer, 'index')
    .property('FrameTime', "A number of the script's own.", number, 'time')
    .property('FrameType', 'The number of its property.', integer, 'type')
    .property('EasingType', 'The tween type of the way to it.', integer, 'easing')
    .method(
      'setEasingParameter',
      'The four values of a custom curve.',
      [t.list(number)],
      (self, values) => (self.easingParams = values),
    )
    .query(
      'getAction',
      'The action that leads to it in some seconds, from the key before if that is given.',
      [number, t.optional(t.object(frames.ActionFrame))],
      t.optional(finiteAction),
      (self, seconds, from) => self.action(seconds, from),
    )
    .creates(),
  frameClass('ActionMoveFrame', frames.ActionMoveFrame, 'A key of the position.').property(
    'Position',
    'The position.',
    t.point,
    'position',
  ),
  frameClass('ActionScaleFrame', frames.ActionScaleFrame, 'A key of the scale.')
    .property('ScaleX', 'The scale of the x axis.', number, 'scaleX')
    .property('ScaleY', 'The scale of the y axis.', number, 'scaleY'),
  frameClass('ActionRotationFrame', frames.ActionRotationFrame, 'A key of the rotation.').property(
    'Rotation',
    'Degrees clockwise.',
    number,
    'rotation',
  ),
  frameClass('ActionFadeFrame', frames.ActionFadeFrame, 'A key of the opacity.').property(
    'Opacity',
    'From 0 to 255.',
    integer,
    'opacity',
  ),
  frameClass('ActionTintFrame', frames.ActionTintFrame, 'A key of the colour.').property(
    'Color',
    'The colour.',
    t.color3,
    'color',
  ),
];
