import type { Project } from '../core/assets/project.ts';

const COMMENT_OR_STRING =
  /--\[(=*)\[[^]*?(?:\]\1\]|$)|--[^\r\n]*|\[(=*)\[[^]*?(?:\]\2\]|$)|(["'])(?:\\(?:z\s*|\r\n|\n\r|[^])|(?!\3)[^\\\r\n])*\3?/g;
const TOKEN = new RegExp(`${COMMENT_OR_STRING.source}|\\d[\\w.]*|\\w+|\\.+|::|\\S`, 'g');

/** Each line keeps its number. */
export function withoutComments(source: string): string {
  return source.replace(COMMENT_OR_STRING, (text) =>
    text.startsWith('--') ? ` ${text.replace(/[^\r\n]+/g, '')}` : text,
  );
}

/** A script's names, numerals, strings with their quotes, and marks, roughly split: `==` is two. */
export function luaTokens(source: string): string[] {
  return (source.match(TOKEN) ?? []).filter((token) => !token.startsWith('--'));
}

/** Whether a script matches `use` outside its comments. The `cocos/` folder that a project carries does not count. */
export function scriptsMention(project: Project, use: RegExp): boolean {
  const decoder = new TextDecoder();
  return [...project.paths()].some((path) => {
    if (!path.endsWith('.lua') || /(^|\/)cocos\//.test(path)) return false;
    const source = decoder.decode(project.read(path));
    return use.test(source) && use.test(withoutComments(source));
  });
}
