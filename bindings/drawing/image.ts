import { RenderTexture } from '../../core/drawing/render-texture.ts';
import { saveTarget, Snapshot } from '../../core/drawing/snapshot.ts';
import type { Binder } from '../tolua/binder.ts';
import { defineClass, extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

/** As in Cocos, the script is its owner. */
function newImage({ engine, target }: RenderTexture, upright: boolean, lua: Binder): Snapshot {
  const image = new Snapshot(engine, target, upright);
  lua.handles.for(image.retain()).retained++;
  return image;
}

function save({ target }: Snapshot, path: string, opaque: boolean, lua: Binder): boolean {
  let failed = false;
  saveTarget(lua.engine, target, path, { transparent: !opaque }, (saved) => (failed = !saved));
  return !failed;
}

export const imageBindings = [
  defineClass('cc.Image', Snapshot, 'cc.Ref', "A copy of a render texture's pixels.")
    .query('getWidth', 'In pixels.', [], t.integer, (self) => self.target.pixelWidth)
    .query('getHeight', 'In pixels.', [], t.integer, (self) => self.target.pixelHeight)
    .query(
      'saveToFile',
      'Saves it in the writable area, as PNG or JPEG by its name; false keeps the alpha.',
      [t.string, t.optional(t.boolean, true)],
      t.boolean,
      save,
    )
    .external(),

  extendClass('cc.RenderTexture', RenderTexture)
    .query(
      'newImage',
      'A copy of the pixels, to be released by the caller; false turns it upside down.',
      [t.optional(t.boolean, true)],
      t.object(Snapshot),
      newImage,
    )
    .external(),
];
