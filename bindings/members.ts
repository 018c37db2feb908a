/** Members that many classes declare in the same way. */

import { type Blend, blendOf } from '../core/render/blend.ts';
import type { Node } from '../core/scene/node.ts';
import type { Codec } from './tolua/codec.ts';
import type { ClassDeclaration } from './tolua/declare.ts';
import * as t from './tolua/types.ts';

/** Declares `setName`, and `getName` or `isName`, for the fields of an object that an instance holds. */
export function delegateProperties<T extends object, P extends object>(
  declaration: ClassDeclaration<T>,
  read: (self: T) => P,
  write: (self: T, change: Partial<P>) => unknown = (self, change) => Object.assign(read(self), change),
): <K extends keyof P>(name: string, doc: string, type: Codec<P[K]>, key: K, getter?: string) => void {
  return (name, doc, type, key, getter = `${type.type === 'boolean' ? 'is' : 'get'}${name}`) => {
    declaration
      .method(`set${name}`, doc, [type], (self, value) => write(self, { [key]: value } as unknown as Partial<P>))
      .query(getter, doc, [], type, (self) => read(self)[key]);
  };
}

/** Declares `getBlendFunc`, and `setBlendFunc` from a table or from two factors. */
export function withBlend<T extends { blend: Blend }>(declaration: ClassDeclaration<T>): ClassDeclaration<T> {
  const doc = 'How it mixes with what is behind it.';
  return declaration
    .query('getBlendFunc', doc, [], t.blend, (self) => self.blend)
    .method('setBlendFunc', doc, [t.blend], (self, blend) => (self.blend = blend))
    .method(
      'setBlendFunc',
      'The same, from two factors.',
      [t.blendFactor, t.blendFactor],
      (self, src, dst) => (self.blend = blendOf(src, dst)),
    );
}

/** @param children The node's, in the order in which `index` counts them. */
export function removeChildAt(node: Node, children: readonly Node[], index: number, cleanup: boolean): void {
  if (!(index in children)) throw new RangeError(`there is no child ${index} among ${children.length}, counted from 0`);
  node.removeChild(children[index], cleanup);
}
