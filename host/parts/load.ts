import { AREAS } from '../../bindings/areas.ts';
import { usesStudio } from '../../bindings/studio/loader.ts';
import { ClassDeclaration, type Declaration } from '../../bindings/tolua/declare.ts';
import type { Project } from '../../core/assets/project.ts';
import type { Framework } from '../lua/modules.ts';
import type { RuntimeOptions } from '../options.ts';
import { ALL_PARTS, AREA_NAMES, openEndedParts, type Part, partsReachedBy } from './reach.ts';

/** What a game has of the engine, beyond what every game has. */
export interface Parts {
  readonly globals: readonly Declaration[];
  /** For `require`. */
  readonly modules: readonly Declaration[];
  readonly framework: Framework;
  readonly missing: readonly Part[];
}

/** An update, JavaScript and a csb file may each bring in what no script names. */
export function partsFor(project: Project, options: Omit<RuntimeOptions, 'project'>): readonly Part[] {
  const { lean, update, js, studio, bindings = [] } = options;
  if (!lean || update || js) return ALL_PARTS;
  if (studio ?? usesStudio(project)) return openEndedParts(project);
  const names = bindings.flatMap((each) => [each.name, (each instanceof ClassDeclaration && each.base) || '']);
  return partsReachedBy(project, names);
}

export async function loadParts(wanted: readonly Part[]): Promise<Parts> {
  const [framework, sandbox, ...areas] = await Promise.all([
    wanted.includes('framework') ? import('./framework.ts') : undefined,
    wanted.includes('sandbox') ? import('../sandbox/index.ts') : undefined,
    ...AREA_NAMES.filter((area) => wanted.includes(area)).map((area) => AREAS[area].load()),
  ]);
  return {
    globals: [...areas.flat(), ...(framework?.frameworkGlobals ?? []), ...(sandbox ? [sandbox.chunkClass] : [])],
    modules: [...(framework?.frameworkModules ?? []), ...(sandbox ? [sandbox.sandboxModule] : [])],
    framework: framework?.FRAMEWORK ?? new Map(),
    missing: ALL_PARTS.filter((part) => !wanted.includes(part)),
  };
}
