import type { Declaration } from '../../bindings/tolua/declare.ts';
import { checkBindings } from '../extensions/custom.ts';

/** Downloads the project's own bindings, if `dev` or `build` put their address on the canvas. */
export async function importBindings(canvas: HTMLCanvasElement): Promise<readonly Declaration[] | undefined> {
  const { bindings } = canvas.dataset;
  if (bindings === undefined) return undefined;
  const module = (await import(/* @vite-ignore */ new URL(bindings, location.href).href)) as { default?: unknown };
  return checkBindings(module.default, "the default export of the project's bindings");
}
