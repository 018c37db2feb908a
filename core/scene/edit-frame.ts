import type { FrameLayout, SpriteFrame } from '../assets/sprite-frame.ts';
import type { Texture } from '../render/texture.ts';
import { Sprite } from './sprite.ts';

/** Changes a frame, which then no longer follows its file. As in Cocos, sprites that show it keep the old image. */
export function editFrame(frame: SpriteFrame, layout: FrameLayout, source: Texture): void {
  const old = frame.clone();
  for (const sprite of frame.followers.filter((each) => each instanceof Sprite)) {
    const { size, anchor } = sprite;
    Object.assign(sprite, { frame: old, size, anchor });
  }
  frame.origin = frame.triangles = undefined;
  frame.update(source, layout);
}
