import { EXTENSIONS } from '../../../host/extensions/list.ts';
import { openWholeEngine } from '../../common/whole-engine.ts';

const NAMES = `local names = {}
  for key in pairs(_G) do names[#names + 1] = key end
  for key in pairs(string) do names[#names + 1] = "string." .. key end
  return names`;

/**
 * For each global that one of the engine's libraries sets when it is required, that library. A native build may open
 * the library itself, and its scripts then use the global with no `require`.
 */
export async function libraryGlobals(): Promise<Map<string, string>> {
  const runtime = await openWholeEngine();
  try {
    const libraries = new Map((runtime.evaluate(NAMES) as string[]).map((name) => [name, '']));
    const modules = EXTENSIONS.flatMap(({ modules: names = [] }) => names).filter(
      (name) => !/^moonstage|\*$/.test(name),
    );
    for (const module of modules) {
      runtime.evaluate('require((...))', module);
      for (const name of runtime.evaluate(NAMES) as string[]) if (!libraries.has(name)) libraries.set(name, module);
    }
    return new Map([...libraries].filter(([, module]) => module));
  } finally {
    runtime.dispose();
  }
}
