/** Writes screens and scenes as Cocos Studio 1.6 exports them. */

export const resource = (path, resourceType = 0) => ({ path, plistFile: null, resourceType });

export const widget = (classname, options = {}, children = []) => ({ classname, name: null, children, options });

/** `keys` has the keys of each widget, by its action tag. */
export const action = (name, keys, fields = {}) => ({
  name,
  loop: false,
  unittime: 0.1,
  ...fields,
  actionnodelist: Object.entries(keys).map(([tag, actionframelist]) => ({ ActionTag: Number(tag), actionframelist })),
});

export const screen = (widgetTree, actionlist = [], fields = {}) => ({
  version: '1.6.0.0',
  designWidth: 480,
  designHeight: 320,
  textures: [],
  ...fields,
  animation: { actionlist },
  widgetTree,
});

export const component = (classname, path, fields = {}) => ({
  classname,
  name: classname,
  fileData: resource(path),
  ...fields,
});

export const object = (objecttag, components = [], gameobjects = [], fields = {}) => ({
  classname: 'CCNode',
  objecttag,
  ...fields,
  gameobjects,
  components,
});

const slide = (frameid, positionx) => ({ frameid, tweenType: 0, positionx, positiony: 50 });

/** A button that `open` slides from 0 to 100 in 0.2 seconds. */
export const SHOP = screen(
  widget('Panel', { name: 'root', colorType: 0 }, [
    widget('Button', { name: 'Buy', actiontag: 7, touchAble: true, x: 50, y: 50, normalData: resource('buy.png') }),
  ]),
  [action('open', { 7: [slide(0, 0), slide(2, 100)] })],
);
