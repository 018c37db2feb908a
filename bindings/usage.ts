import type { Project } from '../core/assets/project.ts';

const COMMENT_OR_STRING =
  /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*|\[(=*)\[[^]*?(?:\]\2\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** Whether a script matches `use` outside its comments. The `cocos/` folder that a project carries does not count. */
export function scriptsMention(project: Project, use: RegExp): boolean {
  const decoder = new TextDecoder();
  return [...project.paths()].some((path) => {
    if (!path.endsWith('.lua') || /(^|\/)cocos\//.test(path)) return false;
    const source = decoder.decode(project.read(path));
    return (
      use.test(source) && use.test(source.replace(COMMENT_OR_STRING, (text) => (text.startsWith('--') ? ' ' : text)))
    );
  });
}
