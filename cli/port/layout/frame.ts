import type { Size } from '../../../core/math/geometry.ts';
import { MAX_SIDE } from '../../../host/project/config.ts';
import type { Expression } from '../../../vm/syntax/tree.ts';
import { stringOf } from '../../../vm/syntax/walk.ts';
import type { Script } from '../../check/script.ts';

function sizeOf(...sides: (Expression | undefined)[]): Size | undefined {
  const [width, height] = sides.map((side) => (side?.kind === 'constant' ? Number(side.value) : 0));
  return Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE ? { width, height } : undefined;
}

function frameIn(script: Script): Size | undefined {
  const globals = new Map<string | undefined, Expression>();
  for (const { node, parent, statement } of script.occurrences()) {
    const target = !parent && statement.kind === 'assign' && statement.targets[statement.values.indexOf(node)];
    if (target) globals.set(script.nameOf(target)?.join('.'), node);
  }
  const design = globals.get('CC_DESIGN_RESOLUTION');
  const field = (name: string): Expression | undefined =>
    design?.kind === 'table' ? design.fields.find(({ key }) => key && stringOf(key) === name)?.value : undefined;
  return (
    sizeOf(globals.get('CONFIG_SCREEN_WIDTH'), globals.get('CONFIG_SCREEN_HEIGHT')) ??
    sizeOf(field('width'), field('height'))
  );
}

/** The size that a game was designed for, where its `config.lua` states one as the templates of Cocos and quick do. */
export function designedFrame(scripts: readonly Script[]): Size | undefined {
  const configs = scripts.filter(({ path }) => /(^|\/)config\.lua$/.test(path));
  return configs
    .sort((a, b) => a.path.length - b.path.length)
    .map(frameIn)
    .find(Boolean);
}
