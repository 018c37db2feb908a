import type { Project } from '../../core/assets/project.ts';
import { Scene } from '../../core/scene/layer.ts';
import { Node } from '../../core/scene/node.ts';
import type { Binder } from '../tolua/binder.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { addPlaceholder } from '../unsupported.ts';
import { scriptsMention } from '../usage.ts';

const family = (stem: string, endings: string): string[] => [stem, ...endings.split(' ').map((end) => stem + end)];

const CLASSES = [
  'PhysicsWorld',
  'PhysicsBody',
  ...family('PhysicsShape', 'Circle Polygon Box EdgeSegment EdgePolygon EdgeBox EdgeChain'),
  ...family('PhysicsContact', 'PreSolve PostSolve'),
  ...family('EventListenerPhysicsContact', 'WithBodies WithShapes WithGroup'),
  ...family('PhysicsJoint', 'Fixed Pin Limit Distance Spring Groove RotarySpring RotaryLimit Ratchet Gear Motor'),
];

/** The last two are how Cocos's `display.newScene` and Quick's `display` ask for a world. */
const USE = new RegExp(
  `\\b(?:${CLASSES.join('|')}|(?:create|init)WithPhysics|newPhysicsScene)\\b|[{,]\\s*physics\\s*=(?!=|\\s*false)`,
);

export const usesPhysics = (project: Project): boolean => scriptsMention(project, USE);

const notLoaded = (name: string): string =>
  `${name} needs physics, which was not loaded: it loads when the game starts, if a script outside cocos/ names it ` +
  '(as in `local _ = cc.PhysicsBody`) or createRuntime is given `physics: true`';

function refuse(name: string): () => never {
  return () => {
    throw new Error(notLoaded(name));
  };
}

const absent = [
  extendClass('cc.Scene', Scene)
    .constructs('createWithPhysics', '', [], refuse('cc.Scene:createWithPhysics'))
    .method('initWithPhysics', '', [], refuse('cc.Scene:initWithPhysics'))
    .query('getPhysicsWorld', '', [], t.raw, () => undefined),
  extendClass('cc.Node', Node)
    .method('setPhysicsBody', '', [t.optional(t.raw)], (_, body) => body === undefined || refuse('setPhysicsBody')())
    .query('getPhysicsBody', '', [], t.raw, () => undefined),
];

/** Binds physics, downloading it first; or, where it is not wanted, stand-ins that say how to get it. */
export async function openPhysics(lua: Binder, wanted = usesPhysics(lua.engine.files.project)): Promise<void> {
  if (wanted) return lua.bind((await import('./index.ts')).physicsBindings);
  lua.bind(absent);
  for (const name of CLASSES) addPlaceholder(lua, `cc.${name}`, notLoaded(`cc.${name}`));
}
