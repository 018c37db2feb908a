// VitePress's settings.
import { slug } from 'github-slugger';

/**
 * Splits text into search terms. Chinese has no spaces, so each character and each pair of neighbours is a term.
 * VitePress sends this function's text to the browser, so it must not use anything outside itself.
 */
function tokenize(text) {
  const words = text.match(/[A-Za-z\d_]+|\p{Script=Han}/gu) ?? [];
  const pairs = [...text.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map((found) => found[1]);
  return [...words, ...pairs];
}

/** Most readers write Lua, and many names are in both APIs. The browser gets this function's text too. */
function boostDocument(id) {
  return id.includes('/typescript-api/') ? 0.4 : 1;
}

/** Vue would evaluate what stands between double braces, such as a nested Lua table. */
function escapeBraces({ renderer: { rules } }) {
  for (const name of ['text', 'code_inline']) {
    const render = rules[name];
    rules[name] = (...args) => render(...args).replaceAll('{', '&#123;');
  }
}

export const siteConfig = (sidebar) => ({
  title: 'Moonstage',
  description: 'A 2D game engine that runs Cocos2d-x Lua games in the browser',
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  metaChunk: true,
  // The pages are also read on a Git host, so their anchors and their syntax are that host's.
  markdown: { html: false, attrs: { disable: true }, anchor: { slugify: slug }, config: escapeBraces },
  // The Chinese pages are not a locale of VitePress's, so that one search finds them and the API.
  transformHtml: (html, file) => (file.includes('zh-CN') ? html.replace('lang="en-US"', 'lang="zh-CN"') : html),
  vite: { build: { chunkSizeWarningLimit: Infinity } },
  themeConfig: {
    nav: [
      { text: 'Tutorial', link: '/docs/tutorial' },
      { text: 'All pages', link: '/docs/' },
      { text: 'Lua API', link: '/docs/lua-api' },
      { text: 'TypeScript API', link: '/docs/typescript-api' },
      { text: '简体中文', link: '/docs/zh-CN/tutorial' },
    ],
    sidebar,
    search: {
      provider: 'local',
      options: {
        miniSearch: { options: { tokenize }, searchOptions: { combineWith: 'AND', fuzzy: false, boostDocument } },
      },
    },
  },
});
