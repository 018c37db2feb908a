import { shaders } from '../drawing/extension.ts';
import { type Extension, type FileType, prefixed } from '../extension.ts';
import { ui } from '../ui/extension.ts';

/** A zip lists its names at its end, and may be too large to hold as text. */
const MAX_SEARCHED_BYTES = 4 * 2 ** 20;

const holds = (bytes: Uint8Array, text: string): boolean =>
  new TextDecoder('latin1').decode(bytes.subarray(-MAX_SEARCHED_BYTES)).includes(text);

/** A module of quick's framework, as a file or in a zip of scripts, which lists its names as plain text. */
const frameworkModule = (path: string): FileType[] => [
  ...['.lua', '.luac'].map((ending) => ({ ending: `/${path}${ending}` })),
  { ending: '.zip', signature: (bytes) => holds(bytes, path.replace('/', '.')) || holds(bytes, `${path}.lua`) },
];

export const quick: Extension = {
  name: 'quick',
  title: "quick-cocos2d-x's libraries",
  // A zip may hold any script.
  runsOtherCode: true,
  classes: prefixed('cc.', 'HTTPRequest'),
  names: [
    ...prefixed('cc.', 'Crypto HelperFunc LuaLoadChunksFromZIP Native Network kCCHTTPRequest* kCCNetworkStatus*'),
    ...prefixed('cc.', 'Node.getCascadeBoundingBox EventCustom.getDataString EventCustom.setDataString'),
    ...prefixed('tolua.', 'getregval setregval getubox setubox'),
  ],
  load: async () => (await import('./libraries.ts')).content,
};

export const quick3: Extension = {
  name: 'quick3',
  title: "quick-cocos2d-x 3's node touch",
  needs: [quick, ui],
  names: ['cc.NODE_TOUCH_CAPTURE_EVENT'],
  files: frameworkModule('cocos2dx/NodeEx'),
  load: async () => (await import('./quick3.ts')).content,
};

export const quick32: Extension = {
  name: 'quick32',
  title: "quick-cocos2d-x 3.2's layers",
  needs: [quick3],
  files: [{ ending: '/cocos2dx/NodeEx.lua', signature: (bytes) => !holds(bytes, 'removeTouchEvent') }],
  load: async () => (await import('./quick32.ts')).content,
};

export const quickCommunity: Extension = {
  name: 'quickCommunity',
  title: "Quick Community's natives",
  needs: [quick],
  names: ['Rapid2D_CAudio*', ...prefixed('cc.FileUtils.', 'unzipFile getFileDataFromZip')],
  files: frameworkModule('framework/NodeEx'),
  load: async () => (await import('./community.ts')).content,
};

const FILTERS = `Brightness Contrast Custom Exposure Gamma GaussianHBlur GaussianVBlur Gray Haze HBlur Hue MotionBlur RGB
  Saturation Sepia Sharpen VBlur ZoomBlur`;

export const quickFilters: Extension = {
  name: 'quickFilters',
  title: "quick-cocos2d-x's filters",
  needs: [shaders],
  classes: prefixed('cc.', 'FilteredSpriteWithOne FilteredSpriteWithMulti'),
  names: [
    'display.newFilteredSprite',
    'display.newGraySprite',
    'filter.newFilter*',
    'cc.Filter',
    'cc.FilteredSprite',
    ...FILTERS.split(/\s+/).map((name) => `cc.${name}Filter`),
  ],
  load: async () => ({ globals: (await import('./filters.ts')).filterBindings }),
};

export const quickShapes: Extension = {
  name: 'quickShapes',
  title: "quick-cocos2d-x's NanoVG shapes",
  names: ['cc.NVGDrawNode'],
  load: async () => ({ globals: [(await import('./shapes.ts')).shapeClass] }),
};
