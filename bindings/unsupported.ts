import type { Binder } from './tolua/binder.ts';

/**
 * Cocos classes that the engine lacks. The `cocos/` folder of a project adds to some of their tables as it loads, and
 * a game that uses one deserves a better error than "attempt to index a nil value".
 */
export const UNSUPPORTED_CLASSES: readonly string[] = `
  AsyncTaskPool BillBoard Camera CameraBackgroundBrush OrbitCamera Sprite3D Sprite3DCache Animate3D Animation3D Skybox
  Control Grid3DAction TiledGrid3DAction TileMapAtlas Timer TMXMapInfo TMXObjectGroup
  Terrain NavMesh Physics3DComponent Physics3DObject
  NodeGrid Lens3D Liquid PageTurn3D Ripple3D Shaky3D Twirl Waves Waves3D
  TransitionPageTurn TransitionProgressRadialCW TransitionProgressRadialCCW TransitionProgressHorizontal
  TransitionProgressVertical TransitionProgressInOut TransitionProgressOutIn
  CCBProxy CCBReader
  ControlButton ControlSlider ControlSwitch EventListenerController`
  .trim()
  .split(/\s+/);

/** The same for `ccs`, which exists only in a game that uses Cocos Studio. */
export const UNSUPPORTED_STUDIO_CLASSES: readonly string[] = `
  Armature ArmatureAnimation ArmatureData ArmatureDataManager ArmatureDisplayData AnimationData BaseData BatchNode Bone
  BoneData ContourData DisplayData DisplayManager FrameData MovementBoneData MovementData ParticleDisplayData Skin
  SpriteDisplayData TextureData Tween
  GUIReader CustomGUIReader SceneReader ComAttribute ComController ComRender ActionManagerEx ActionObject ActionFrame
  ActionFadeFrame ActionMoveFrame ActionRotationFrame ActionScaleFrame ActionTintFrame
  ActionTimelineData ActionTimelineNode PlayableFrame`
  .trim()
  .split(/\s+/);

/** Makes a table at a dotted name, on which any call raises `message`. */
export function addPlaceholder(lua: Binder, name: string, message: string): void {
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

/** Gives each a table, on which any call raises "cc.X is not supported". An embedder's class of that name wins. */
export function addPlaceholders(lua: Binder): void {
  for (const name of UNSUPPORTED_CLASSES) {
    if (lua.vm.rawGet(lua.tableAt('cc'), name) !== undefined) continue;
    addPlaceholder(lua, `cc.${name}`, `cc.${name} is not supported`);
  }
}
