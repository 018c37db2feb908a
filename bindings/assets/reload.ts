import type { Engine } from '../../core/engine.ts';

/** Reads images and atlases again. Few games ask for that, so its code is a separate download. */
export function reloadFiles(engine: Engine, paths: readonly string[]): void {
  const loading = import('../../core/assets/refresh.ts');
  engine.background.track(loading.then(({ refreshAssets }) => refreshAssets(engine, paths)).catch(engine.report));
}
