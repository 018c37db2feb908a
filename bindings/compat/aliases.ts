/** Members that Cocos has renamed, or that have another name in C++. Each table maps an alias to the current name. */

import { ClassDeclaration, type Declaration, extendClass, type Member } from '../tolua/declare.ts';

/** By class. */
type Aliases = Readonly<Record<string, Readonly<Record<string, string>>>>;

export const BASE_ALIASES: Aliases = {
  'cc.Animation': { addSpriteFrameWithFileName: 'addSpriteFrameWithFile' },
  'cc.AnimationCache': {
    addAnimationsWithFile: 'addAnimations',
    animationByName: 'getAnimation',
    removeAnimationByName: 'removeAnimation',
    sharedAnimationCache: 'getInstance',
  },
  'cc.Application': { sharedApplication: 'getInstance' },
  'cc.Director': { sharedDirector: 'getInstance' },
  'cc.FileUtils': { loadFilenameLookup: 'loadFilenameLookupDictionaryFromFile', sharedFileUtils: 'getInstance' },
  'cc.Node': {
    boundingBox: 'getBoundingBox',
    getNormalizedPosition: 'getPositionNormalized',
    getVertexZ: 'getPositionZ',
    getZOrder: 'getLocalZOrder',
    ignoreAnchorPointForPosition: 'setIgnoreAnchorPointForPosition',
    numberOfRunningActions: 'getNumberOfRunningActions',
    removeAllChildrenWithCleanup: 'removeAllChildren',
    removeFromParentAndCleanup: 'removeFromParent',
    setNormalizedPosition: 'setPositionNormalized',
    setVertexZ: 'setPositionZ',
    setZOrder: 'setLocalZOrder',
  },
  'cc.Sprite': { setFlipX: 'setFlippedX', setFlipY: 'setFlippedY' },
  'cc.SpriteFrameCache': {
    addSpriteFramesWithFile: 'addSpriteFrames',
    getSpriteFrameByName: 'getSpriteFrame',
    sharedSpriteFrameCache: 'getInstance',
    spriteFrameByName: 'getSpriteFrame',
  },
  'cc.Touch': { getID: 'getId' },
  'cc.UserDefault': { sharedUserDefault: 'getInstance' },
};

const MUSIC_METHODS = `playMusic preloadMusic stopMusic pauseMusic resumeMusic rewindMusic willPlayMusic isMusicPlaying
  getMusicVolume setMusicVolume`.split(/\s+/);

export const AUDIO_ALIASES: Aliases = {
  'cc.SimpleAudioEngine': {
    ...Object.fromEntries(MUSIC_METHODS.map((name) => [name.replace('Music', 'BackgroundMusic'), name])),
    sharedEngine: 'getInstance',
  },
};

export const WIDGET_ALIASES: Aliases = {
  'ccui.CheckBox': {
    addEventListenerCheckBox: 'addEventListener',
    getSelectedState: 'isSelected',
    setSelectedState: 'setSelected',
  },
  'ccui.ListView': {
    addEventListenerListView: 'addEventListener',
    refreshView: 'forceDoLayout',
    requestRefreshView: 'forceDoLayout',
  },
  'ccui.PageView': {
    addEventListenerPageView: 'addEventListener',
    getCurPageIndex: 'getCurrentPageIndex',
    getPage: 'getItem',
    getPages: 'getItems',
    setCurPageIndex: 'setCurrentPageIndex',
  },
  'ccui.ScrollView': { addEventListenerScrollView: 'addEventListener' },
  'ccui.Slider': { addEventListenerSlider: 'addEventListener' },
  'ccui.Text': { getStringValue: 'getString', setText: 'setString' },
  'ccui.TextAtlas': { getStringValue: 'getString', setStringValue: 'setString' },
  'ccui.TextBMFont': { setText: 'setString' },
  'ccui.TextField': {
    addEventListenerTextField: 'addEventListener',
    getStringValue: 'getString',
    setText: 'setString',
  },
  'ccui.Widget': {
    getBottomInParent: 'getBottomBoundary',
    getLeftInParent: 'getLeftBoundary',
    getRightInParent: 'getRightBoundary',
    getSize: 'getContentSize',
    getTopInParent: 'getTopBoundary',
    setSize: 'setContentSize',
  },
};

export const TILE_ALIASES: Aliases = {
  'cc.TileMapAtlas': { tileAt: 'getTileAt' },
  'cc.TMXLayer': {
    positionAt: 'getPositionAt',
    propertyNamed: 'getProperty',
    tileAt: 'getTileAt',
    tileGIDAt: 'getTileGIDAt',
  },
  'cc.TMXObjectGroup': { objectNamed: 'getObject', propertyNamed: 'getProperty' },
  'cc.TMXTiledMap': {
    layerNamed: 'getLayer',
    objectGroupNamed: 'getObjectGroup',
    propertiesForGID: 'getPropertiesForGID',
    propertyNamed: 'getProperty',
  },
};

export const PHYSICS_ALIASES: Aliases = {
  'cc.PhysicsBody': { setEnable: 'setEnabled' },
  'cc.PhysicsShape': { getPolyonCenter: 'getPolygonCenter' },
};

/** The overloads of a member, from the class itself or from the nearest base that has any. */
function overloadsOf(classes: readonly ClassDeclaration<object>[], owner: string, name: string): Member[] {
  const parts = classes.filter((each) => each.name === owner);
  const own = parts.flatMap(({ members }) => members).filter((member) => member.name === name);
  const base = parts.find((each) => each.base)?.base;
  return own.length > 0 || !base ? own : overloadsOf(classes, base, name);
}

/** Declares each alias as a copy of its current member, which must be among `declarations`. */
export function aliasesFor(declarations: readonly Declaration[], aliases: Aliases): Declaration[] {
  const classes = declarations.filter((each): each is ClassDeclaration<object> => each instanceof ClassDeclaration);
  return Object.entries(aliases).map(([owner, names]) => {
    const type = classes.find((each) => each.name === owner)?.type;
    if (!type) throw new Error(`cannot add aliases to ${owner}, which is not declared`);
    const extension = extendClass(owner, type);
    for (const [name, current] of Object.entries(names)) {
      const overloads = overloadsOf(classes, owner, current);
      if (overloads.length === 0) throw new Error(`cannot add the alias ${name}: ${owner} has no ${current}`);
      extension.members.push(
        ...overloads.map((member) => ({ ...member, name, isEffectStated: true, doc: `Another name for ${current}.` })),
      );
    }
    return extension;
  });
}
