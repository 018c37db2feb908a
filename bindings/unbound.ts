/** Members that a bound class has in Cocos and lacks here, for one reason. docs/supported.md lists them. */
export interface UnboundMembers {
  readonly of: string;
  /** Separated by spaces. */
  readonly names: string;
  readonly reason: string;
}

const OWN_FRAME = 'only the engine runs and draws a frame';
const NO_3D = 'there are no cameras, 3D or VR';
const NO_OPENGL = 'there is no raw OpenGL';
const NO_ATLAS = 'sprites are batched without a texture atlas';
const NO_ALPHA_TEXTURE = 'a texture loads its alpha from the file that ends in @alpha';
const SUBCLASS_HOOK = 'only C++ subclasses need it; use create';
const NO_CALLBACK = 'it cannot take a Lua callback in Cocos either';

export const UNBOUND_MEMBERS: readonly UnboundMembers[] = [
  {
    of: 'cc.CCBAnimationManager',
    names: 'actionForCallbackChannel actionForSoundChannel setBaseValue',
    reason: 'Lua cannot create its C++ argument',
  },
  {
    of: 'cc.CCBReader',
    names: 'readCallbackKeyframesForSeq readSoundKeyframesForSeq readUTF8',
    reason: 'it needs a partly loaded file, which Lua never gets',
  },
  { of: 'cc.Director', names: 'drawScene mainLoop', reason: OWN_FRAME },
  { of: 'cc.DrawNode', names: 'onDraw onDrawGLLine onDrawGLPoint', reason: OWN_FRAME },
  { of: 'cc.GridBase', names: 'afterBlit afterDraw beforeBlit beforeDraw blit set2DProjection', reason: OWN_FRAME },
  { of: 'cc.GLView', names: 'renderScene', reason: OWN_FRAME },
  { of: 'cc.Scene', names: 'render stepPhysicsAndNavigation', reason: OWN_FRAME },
  { of: 'cc.ActionCamera', names: 'getCenter getEye getUp new setCenter setEye setUp', reason: NO_3D },
  {
    of: 'cc.Director',
    names:
      'initProjectionMatrixStack loadProjectionIdentityMatrix loadProjectionMatrix multiplyProjectionMatrix popProjectionMatrix pushProjectionMatrix resetMatrixStack',
    reason: NO_3D,
  },
  {
    of: 'cc.GLProgramState',
    names: 'applyAutoBinding getNodeBinding setNodeBinding setParameterAutoBinding',
    reason: NO_3D,
  },
  { of: 'cc.GLView', names: 'getVR setVR', reason: NO_3D },
  { of: 'cc.OrbitCamera', names: 'sphericalRadius', reason: NO_3D },
  {
    of: 'cc.Scene',
    names: 'getDefaultCamera getNavMesh getPhysics3DWorld setNavMesh setNavMeshDebugCamera setPhysics3DDebugCamera',
    reason: NO_3D,
  },
  { of: 'cc.GLNode', names: 'setShaderProgram', reason: NO_OPENGL },
  { of: 'cc.GLProgramState', names: 'setVertexAttribPointer', reason: NO_OPENGL },
  {
    of: 'cc.GLView',
    names: 'getGLContextAttrs getScissorRect setScissorInPoints setViewPortInPoints',
    reason: NO_OPENGL,
  },
  { of: 'cc.Sprite', names: 'getTextureAtlas setAtlasIndex setBatchNode setTextureAtlas', reason: NO_ATLAS },
  {
    of: 'cc.SpriteBatchNode',
    names:
      'addSpriteWithoutQuad appendChild atlasIndexForChild getTextureAtlas highestAtlasIndexInChild insertQuadFromSprite lowestAtlasIndexInChild rebuildIndexInOrder removeSpriteFromAtlas setTextureAtlas',
    reason: NO_ATLAS,
  },
  { of: 'cc.Sprite', names: 'initWithPolygon setPolygonInfo', reason: "a sprite's polygon comes only from an atlas" },
  { of: 'cc.Texture2D', names: 'setAlphaTexture', reason: NO_ALPHA_TEXTURE },
  { of: 'cc.Texture2D', names: 'initWithString', reason: 'use a cc.Label' },
  { of: 'cc.Director', names: 'getConsole', reason: 'there is no remote console' },
  { of: 'cc.ActionEase', names: 'initWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.ActionFloat', names: 'new', reason: SUBCLASS_HOOK },
  { of: 'cc.CallFunc', names: 'getTargetCallback new setTargetCallback', reason: SUBCLASS_HOOK },
  { of: 'cc.EaseElastic', names: 'initWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.EventListenerAcceleration', names: 'new', reason: SUBCLASS_HOOK },
  { of: 'cc.EventListenerCustom', names: 'new', reason: SUBCLASS_HOOK },
  { of: 'cc.Node', names: '_setLocalZOrder', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionTurnOffTiles', names: 'easeActionWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionFade', names: 'initWithDuration', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionFadeTR', names: 'actionWithSize easeActionWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionMoveInL', names: 'action easeActionWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionPageTurn', names: 'actionWithSize initWithDuration', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionScene', names: 'hideOutShowIn initWithDuration', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionSceneOriented', names: 'initWithDuration', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionShrinkGrow', names: 'easeActionWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionSlideInL', names: 'action easeActionWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.TransitionSplitCols', names: 'action easeActionWithAction', reason: SUBCLASS_HOOK },
  { of: 'cc.FileUtils', names: 'listFilesAsync listFilesRecursivelyAsync', reason: NO_CALLBACK },
  {
    of: 'cc.Node',
    names:
      'setOnEnterCallback setOnExitCallback setonEnterTransitionDidFinishCallback setonExitTransitionDidStartCallback',
    reason: NO_CALLBACK,
  },
  { of: 'cc.Label', names: 'getFontAtlas', reason: 'all fonts share one atlas' },
  { of: 'cc.LabelAtlas', names: 'getTextureAtlas setTextureAtlas', reason: 'this label has no texture atlas' },
  {
    of: 'cc.CSLoader',
    names:
      'createNodeFromJson getJsonPath isRecordJsonPath loadNodeWithContent loadNodeWithFile setJsonPath setRecordJsonPath',
    reason: "JSON from Studio 2's betas is not supported",
  },
  { of: 'cc.CSLoader', names: 'createNodeWithFlatBuffersForSimulator', reason: 'publish the .csd file as a .csb' },
  { of: 'cc.CSLoader', names: 'bindCallback', reason: 'its handler must be a C++ class' },
  {
    of: 'ccs.ActionTimelineCache',
    names: 'createActionFromContent createActionFromJson loadAnimationActionWithContent loadAnimationActionWithFile',
    reason: "JSON from Studio 2's betas is not supported",
  },
  {
    of: 'ccs.ActionTimelineCache',
    names: 'createActionWithFlatBuffersForSimulator',
    reason: 'publish the .csd file as a .csb',
  },
  { of: 'cc.AssetsManagerEx', names: 'new', reason: SUBCLASS_HOOK },
  { of: 'cc.EventListenerAssetsManagerEx', names: 'new', reason: SUBCLASS_HOOK },
  {
    of: 'cc.ParticleBatchNode',
    names: 'disableParticle getTextureAtlas insertChild setTextureAtlas',
    reason: NO_ATLAS,
  },
  { of: 'cc.ParticleSystem', names: 'setBatchNode', reason: 'add the system to the batch node' },
  { of: 'cc.ParticleSystemQuad', names: 'listenRendererRecreated', reason: NO_OPENGL },
  { of: 'cc.PhysicsBody', names: 'getCPBody', reason: "Chipmunk's own objects have no methods in Lua" },
  ...'Distance Fixed Gear Groove Limit Motor Pin Ratchet RotaryLimit RotarySpring Spring'.split(' ').map((kind) => ({
    of: `cc.PhysicsJoint${kind}`,
    names: 'createConstraints',
    reason: 'the physics world calls it; use addJoint',
  })),
  { of: 'cc.TMXLayer', names: 'initWithTilesetInfo', reason: 'it needs a cc.TMXMapInfo; take a layer from a map' },
  { of: 'cc.TMXLayer', names: 'setTiles', reason: 'in Cocos it frees the cells that it sets; use setTileGID' },
  { of: 'ccexp.TMXLayer', names: 'setupTileSprite', reason: 'getTileAt already sets up its sprite' },
  { of: 'ccs.ComAudio', names: 'endToLua', reason: 'it shuts down all sound; use cc.SimpleAudioEngine' },
  { of: 'ccs.Frame', names: 'setTimeline', reason: 'addFrame sets it' },
  { of: 'ccs.Timeline', names: 'setActionTimeline', reason: 'addTimeline sets it' },
  { of: 'ccui.EditBox', names: 'getScriptEditBoxHandler', reason: 'only C++ can use its result' },
  {
    of: 'ccui.EditBox',
    names: 'keyboardDidHide keyboardDidShow keyboardWillHide keyboardWillShow',
    reason: 'Lua cannot create their argument',
  },
  { of: 'ccui.RichElement', names: 'new', reason: 'the base class shows nothing' },
];
