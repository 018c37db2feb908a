import type { Extension } from '../extension.ts';

export const sqlite: Extension = {
  name: 'sqlite',
  title: 'SQLite',
  modules: ['lsqlite3', 'sqlite3'],
  load: async () => (await import('./index.ts')).loadSqlite(),
};
