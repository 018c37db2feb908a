import { prefixed } from './extension.ts';
import type { Binder } from './tolua/binder.ts';

/** Cocos classes that the engine lacks for one reason. */
export interface UnsupportedFeature {
  /** Completes "X is not supported: ...". */
  readonly reason: string;
  readonly classes: readonly string[];
}

/**
 * The `cocos/` folder of a project adds to some of these tables as it loads, and a game that uses one deserves a better
 * error than "attempt to index a nil value". An extension that adds one of these classes takes it out of this list.
 */
export const UNSUPPORTED_FEATURES: readonly UnsupportedFeature[] = [
  {
    reason: 'there is no 3D',
    classes: prefixed(
      'cc.',
      `AABB AmbientLight Animate3D Animation3D AttachNode BillBoard Bundle3D Camera CameraBackgroundBrush DirectionLight
      Material Mesh MotionStreak3D NavMesh NavMeshAgent NavMeshObstacle ParticleSystem3D PUParticleSystem3D
      OBB Physics3DComponent Physics3DObject Physics3DRigidBody Physics3DShape PhysicsSprite3D PointLight Ray Skybox SpotLight
      Sprite3D Sprite3DMaterial Terrain TextureCube`,
    ),
  },
  { reason: 'game controllers are not read', classes: prefixed('cc.', 'Controller EventListenerController') },
  { reason: 'use cc.XMLHttpRequest', classes: ['cc.Downloader'] },
  { reason: 'use a plain sprite, or an atlas of polygons', classes: prefixed('cc.', 'AutoPolygon PolygonInfo') },
  { reason: 'use cc.ActionFloat', classes: ['cc.ActionTween'] },
  { reason: 'use cc.LabelAtlas', classes: ['cc.AtlasNode'] },
  { reason: "use Lua's tables and strings", classes: ['CCArray', 'CCString'] },
  {
    reason: 'it is not implemented',
    classes: [
      ...prefixed('cc.', `AsyncTaskPool ComponentLua LayerRadialGradient ParticleData Timer TMXMapInfo`),
      ...prefixed('ccs.', 'ActionTimelineData ActionTimelineNode PlayableFrame'),
    ],
  },
];

export const unsupportedMessage = (name: string, { reason }: UnsupportedFeature): string =>
  `${name} is not supported: ${reason}`;

/** Makes a table at a dotted name, on which any call raises `message`. Whatever has the name already keeps it. */
export function addPlaceholder(lua: Binder, name: string, message: string): void {
  if (lua.has(name)) return;
  const { vm } = lua;
  const refuse = vm.newFunction(name, () => {
    throw new Error(message);
  });
  const metatable = vm.newTable();
  vm.rawSet(
    metatable,
    '__index',
    vm.newFunction('__index', () => refuse),
  );
  vm.setMetatable(lua.tableAt(name), metatable);
}

/** Gives a placeholder to each unsupported class that `accepts` takes. */
export function addUnsupportedClasses(lua: Binder, accepts: (name: string) => boolean): void {
  for (const feature of UNSUPPORTED_FEATURES) {
    for (const name of feature.classes.filter(accepts)) addPlaceholder(lua, name, unsupportedMessage(name, feature));
  }
}
