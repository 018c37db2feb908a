import type { Binder } from '../../bindings/tolua/binder.ts';
import type { Project } from '../../core/assets/project.ts';
import { messageOf } from '../../core/errors.ts';
import { decodeText } from '../../vm/strings.ts';
import { LuaSyntaxError } from '../../vm/syntax/error.ts';
import { ApiUse } from './api-use.ts';
import { checkArmatureFiles } from './armature-files.ts';
import { checkCcbFiles } from './ccb-files.ts';
import { FileUse } from './file-use.ts';
import { GlobalUse } from './global-use.ts';
import { type Finding, Script } from './script.ts';
import { SocketUse } from './socket-use.ts';
import { checkSpineFiles } from './spine-files.ts';
import { standInsOf } from './stand-ins.ts';
import { Surface } from './surface.ts';

/** In the words that loading the file would give. A `.luac` that is not source is bytecode, or encrypted. */
function syntaxError(path: string, error: unknown): Finding {
  if (path.endsWith('.luac'))
    return { path, line: 1, level: 'error', message: 'compiled scripts cannot be loaded; use the source text' };
  if (error instanceof LuaSyntaxError)
    return { path, line: error.line, level: 'error', message: decodeText(error.reason) };
  return { path, line: 1, level: 'error', message: messageOf(error).replace(/^script: /, '') };
}

/** A project's scripts, and a finding for each that cannot be loaded. */
export function readScripts(
  project: Project,
  onStatus?: (status: string) => void,
): { scripts: Script[]; findings: Finding[] } {
  const findings: Finding[] = [];
  const scripts: Script[] = [];
  for (const path of project.paths()) {
    const isScript = path.endsWith('.lua') || (path.endsWith('.luac') && !project.has(path.slice(0, -1)));
    const bytes = isScript ? project.read(path) : undefined;
    if (bytes) onStatus?.(`Reading ${path}`);
    try {
      if (bytes) scripts.push(new Script(path, bytes));
    } catch (error) {
      findings.push(syntaxError(path, error));
    }
  }
  return { scripts, findings };
}

/**
 * What would go wrong in a project, by file and line. None of its code is run.
 * @param lua A state with all of the engine bound, in which no game has run.
 */
export function checkProject(project: Project, lua: Binder, onStatus?: (status: string) => void): Finding[] {
  const { scripts, findings } = readScripts(project, onStatus);
  findings.push(...checkArmatureFiles(project), ...checkSpineFiles(project));
  for (const { path, line, name } of scripts.flatMap(standInsOf)) {
    findings.push({
      path,
      line,
      level: 'warning',
      message: `${name} is a stand-in for native code that is not ported yet`,
    });
  }
  const surface = new Surface(lua);
  const bundled = scripts.some((script) => script.mentions('moonstage')) ? [...surface.framework] : [];
  const defining = [...scripts, ...bundled.map(([path, text]) => new Script(path, new TextEncoder().encode(text)))];
  const files = new FileUse(surface, project, scripts);
  findings.push(...checkCcbFiles(project, files));
  const rules = [
    new ApiUse(surface, defining),
    files,
    new SocketUse(project, scripts),
    new GlobalUse(surface, scripts),
  ];
  for (const script of scripts.filter(({ isFramework }) => !isFramework)) {
    onStatus?.(`Checking ${script.path}`);
    for (const occurrence of script.occurrences()) {
      for (const rule of rules) {
        const problem = rule.check(script, occurrence);
        if (problem) findings.push({ path: script.path, line: occurrence.line, ...problem });
      }
    }
  }
  const distinct = new Map(findings.map((each) => [`${each.path}:${each.line}:${each.message}`, each]));
  return [...distinct.values()].sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
}
