import { openCompressedImage } from '../../core/assets/compressed/open.ts';
import { TextureCache } from '../../core/assets/texture-cache.ts';
import type { ExtensionContent } from '../extension.ts';
import type { Binder } from '../tolua/binder.ts';
import { extendClass } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const cacheOf = ({ engine }: Binder): TextureCache => engine.service(TextureCache);

const alphaSuffix = extendClass('cc.TextureCache', TextureCache)
  .static(
    'getETC1AlphaFileSuffix',
    'What follows the name of an ETC1 image in that of its alpha; "@alpha" at first.',
    [],
    t.string,
    (lua) => cacheOf(lua).alphaSuffix,
  )
  .pure()
  .static('setETC1AlphaFileSuffix', 'Sets it. With "", none is looked for.', [t.string], t.none, (lua, suffix) => {
    cacheOf(lua).alphaSuffix = suffix;
    return undefined;
  });

export const content: ExtensionContent = {
  globals: [alphaSuffix],
  install: (lua) => void cacheOf(lua).imageReaders.push(openCompressedImage),
};
