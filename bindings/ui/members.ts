import type { Codec } from '../tolua/codec.ts';
import type { ClassDeclaration } from '../tolua/declare.ts';

/** Declares `setName`, and `getName` or `isName`, for the fields of an object that an instance holds. */
export function partProperties<T extends object, P extends object>(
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
