import type { Binder } from '../../bindings/tolua/binder.ts';

export interface Stats {
  /** Of the last frame; the same headless as in a browser. */
  readonly drawCalls: number;
  readonly quads: number;
  /** Alive now. */
  readonly nodes: number;
  /** Lua callbacks that the engine holds. */
  readonly handlers: number;
}

export function statsOf({ engine, handles }: Binder): Stats {
  return { ...engine.renderer.stats, nodes: engine.sceneStats.nodes, handlers: handles.callbackCount };
}
