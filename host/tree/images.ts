/** An image as text: a file's path, `atlas.plist#frame`, or `#frame` for one that is cached already. */

import { SpriteFrameCache } from '../../core/assets/sprite-frame-cache.ts';
import type { SpriteFrame } from '../../core/assets/sprite-frame.ts';
import type { Engine } from '../../core/engine.ts';
import type { Node } from '../../core/scene/node.ts';
import type { ImageSource, WidgetImage } from '../../core/ui/widget-image.ts';
import { type Property, property } from './property.ts';
import * as v from './value-formats.ts';

const IN_ATLAS = /^(|.*?\.plist)#(.+)$/is;

/** Empty for no frame, and for one that was not loaded from a file. */
export function imageNameOf(frame: SpriteFrame | undefined): string {
  const origin = (frame?.packedImage ?? frame)?.origin;
  if (origin?.kind === 'atlas') return `${origin.atlas.path.slice(1)}#${origin.name}`;
  const path = origin?.path ?? frame?.texture.path ?? '';
  return path.startsWith('/') ? path.slice(1) : '';
}

/** Loads what a name needs. Empty text is no image. */
export function loadImage(engine: Engine, text: string): ImageSource & { readonly frame?: SpriteFrame } {
  if (text === '') return { name: '', kind: 'file' };
  const frames = engine.service(SpriteFrameCache);
  const [, atlas, name] = IN_ATLAS.exec(text) ?? [];
  if (atlas && !frames.addAtlas(atlas)) throw new Error('its atlas cannot be loaded');
  const frame = name ? frames.get(name) : frames.forFile(text);
  if (!frame) throw new Error(name ? 'there is no such sprite frame' : 'the image cannot be loaded');
  return { name: name ?? text, kind: name ? 'frame' : 'file', frame };
}

/** One of a widget's images. */
export function imageProperty<T extends Node>(
  find: (owner: T) => WidgetImage | undefined,
  load: (owner: T, source: ImageSource) => void,
): Property<T> {
  const get = (owner: T): string => {
    const found = find(owner);
    return found?.source.kind === 'frame' && !found.frame?.origin ? `#${found.source.name}` : imageNameOf(found?.frame);
  };
  return property(v.text, get, (owner, text) => load(owner, loadImage(owner.engine, text)));
}
