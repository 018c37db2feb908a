import { ActionFloat } from '../../core/actions/action-float.ts';
import type { ActionInstant } from '../../core/actions/action.ts';
import { CallFunc } from '../../core/actions/call-func.ts';
import { FlipX, FlipY } from '../../core/actions/flip.ts';
import { Place } from '../../core/actions/place.ts';
import { RemoveSelf } from '../../core/actions/remove-self.ts';
import { Hide, Show, ToggleVisibility } from '../../core/actions/visibility.ts';
import { Node } from '../../core/scene/node.ts';
import type { LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { type Callback, shareCallback } from '../tolua/callbacks.ts';
import { type ClassDeclaration, defineClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { seconds } from './codecs.ts';

const maybeNode = t.optional(t.object(Node));
const nodeCallback = t.callback([maybeNode]);
type NodeCallback = Callback<[Node | undefined], undefined>;

/** Each clone owns the Lua function too, so that it outlives the original. */
class ScriptCallFunc extends CallFunc {
  call: ((target: Node | undefined, data: LuaValue) => void) | undefined = undefined;

  /** @param data The callback's second argument, if it has one. */
  constructor(
    private readonly lua: Binder,
    data: LuaValue,
  ) {
    super((target) => this.call?.(target, lua.handles.for(this).data));
    lua.handles.for(this).data = data;
  }

  override clone(): ScriptCallFunc {
    const copy = new ScriptCallFunc(this.lua, this.lua.handles.for(this).data);
    copy.call = shareCallback(this.lua, this, copy);
    return copy;
  }
}

function callFunc(
  lua: Binder,
  callback: NodeCallback | Callback<[Node | undefined, LuaValue], undefined>,
  data?: LuaValue,
): CallFunc {
  const action = new ScriptCallFunc(lua, data);
  action.call = callback.ownedBy(action);
  return action;
}

class ScriptActionFloat extends ActionFloat {
  constructor(
    private readonly lua: Binder,
    duration: number,
    from: number,
    to: number,
  ) {
    super(duration, from, to, undefined);
  }

  protected override between(from: number, to: number): ActionFloat {
    const copy = new ScriptActionFloat(this.lua, this.duration, from, to);
    copy.callback = shareCallback(this.lua, this, copy);
    return copy;
  }
}

const instant = <T extends ActionInstant>(name: string, type: new (...args: never[]) => T, doc: string) =>
  defineClass<T>(name, type, 'cc.ActionInstant', doc);

const plain = <T extends ActionInstant>(name: string, type: new () => T, doc: string): ClassDeclaration<T> =>
  instant(name, type, doc).constructs('create', doc, [], () => new type());

export const instantClasses = [
  plain('cc.Show', Show, 'Makes the node visible.'),
  plain('cc.Hide', Hide, 'Makes the node invisible.'),
  plain('cc.ToggleVisibility', ToggleVisibility, 'Shows a hidden node, and hides a visible one.'),
  instant('cc.RemoveSelf', RemoveSelf, 'Removes the node from its parent.')
    .constructs(
      'create',
      'With false, the node keeps its actions and timers.',
      [t.optional(t.boolean, true)],
      (_, cleanup) => new RemoveSelf(cleanup),
    )
    .query('init', 'Sets that again.', [t.boolean], t.boolean, (self, cleanup) => {
      self.cleansUp = cleanup;
      return true;
    })
    .mutates(),
  instant('cc.Place', Place, 'Sets the position.').constructs('create', 'To a point.', [t.point], (_, position) => {
    return new Place(position);
  }),
  instant('cc.FlipX', FlipX, 'Mirrors a sprite left to right.').constructs(
    'create',
    'With false, undoes it.',
    [t.boolean],
    (_, flipped) => new FlipX(flipped),
  ),
  instant('cc.FlipY', FlipY, 'Mirrors a sprite top to bottom.').constructs(
    'create',
    'With false, undoes it.',
    [t.boolean],
    (_, flipped) => new FlipY(flipped),
  ),

  instant('cc.CallFunc', CallFunc, 'Calls a function.')
    .constructs('create', 'The function gets the node.', [nodeCallback], (lua, callback) => callFunc(lua, callback))
    .constructs(
      'create',
      'The function gets the node and this table. As in Cocos, any other value is dropped.',
      [t.callback([maybeNode, t.raw]), t.raw],
      (lua, callback, data) =>
        lua.vm.isTable(data)
          ? callFunc(lua, callback, data)
          : callFunc(lua, nodeCallback.read(callback.fn, lua) as NodeCallback),
    )
    .method('execute', 'Calls the function now.', [], (self) => self.callback?.(self.target)),

  defineClass(
    'cc.ActionFloat',
    ActionFloat,
    'cc.ActionInterval',
    'Calls a function with a changing number.',
  ).constructs(
    'create',
    'Goes from one number to another.',
    [seconds, t.number, t.number, t.callback([t.number])],
    (lua, time, from, to, callback) => {
      const action = new ScriptActionFloat(lua, time, from, to);
      action.callback = callback.ownedBy(action);
      return action;
    },
  ),
];
