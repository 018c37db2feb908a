/** Finds the libraries that a native build opened itself, where no missing name shows it. */

import { EXTENSIONS } from '../../../host/extensions/list.ts';
import { stringOf } from '../../../vm/syntax/walk.ts';
import { lastPart } from '../sources/native-api.ts';
import type { StandIn } from '../stand-in.ts';
import type { Knowledge } from './knowledge.ts';

const LPACK_FORMAT = /^[<>=][<>=zpPaAnfdcbhHiIlL\d, ]+$/;

const library = (module: string, places: readonly string[]): StandIn => ({
  kind: 'library',
  name: `require('${module}')`,
  places,
});

/** Scripts may test for such a library, or define a fallback, and would then take another path than on native. */
function openedByCpp({ api, libraries, scripts }: Knowledge): StandIn[] {
  return [...api.opened].flatMap((module) => {
    const modules = EXTENSIONS.find((each) => !each.loads && each.modules?.includes(module))?.modules ?? [];
    const words = [...libraries].flatMap(([global, source]) => (modules.includes(source) ? lastPart(global) : []));
    return scripts.some((script) => words.some((word) => script.mentions(word))) ? library(module, []) : [];
  });
}

/** lpack's functions are also methods of strings, as in `data:unpack(">H")`. */
function usedAsMethods({ scripts, defined }: Knowledge): StandIn[] {
  if (defined.names.has('string.unpack')) return [];
  const places = scripts.flatMap((script) =>
    (script.mentions(':unpack') ? [...script.occurrences()] : []).flatMap(({ node, line }) => {
      const format = node.kind === 'call' && node.method === 'unpack' && node.args[0] && stringOf(node.args[0]);
      return format && LPACK_FORMAT.test(format) ? `${script.path}:${line}` : [];
    }),
  );
  return places.length > 0 ? [library('pack', places)] : [];
}

function cjsonOfCocos({ api, scripts }: Knowledge): StandIn[] {
  return (api.cjsonDropsNull ? ['cjson', 'cjson.safe'] : [])
    .filter((module) => scripts.some((script) => script.mentions(module)))
    .map((module) => ({ ...library(module, []), argument: '.decode_lua_nil(true)' }));
}

export const openedLibraries = (knowledge: Knowledge): StandIn[] => [
  ...usedAsMethods(knowledge),
  ...openedByCpp(knowledge),
  ...cjsonOfCocos(knowledge),
];
