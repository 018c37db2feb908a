import { defineClass } from '../tolua/declare.ts';

/** Always empty, as there is no 3D. */
class ModelCache {
  readonly size = 0;
}

const EMPTY = 'There is no 3D, so the cache is empty.';

/** Games with no 3D in them purge it along with the other caches. */
export const modelCacheClass = defineClass('cc.Sprite3DCache', ModelCache, undefined, 'The cache of 3D models.')
  .constructs('getInstance', 'The one cache.', [], ({ engine }) => engine.service(ModelCache))
  .pure()
  .inert('removeAllSprite3DData', EMPTY)
  .inert('removeSprite3DData', EMPTY)
  .inert('destroyInstance', EMPTY, 'static');
