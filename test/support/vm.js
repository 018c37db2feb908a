/** The Lua runtime under test. The suite runs once for each, as vitest.config.ts lays out. */
export const VM = globalThis.process?.env.MOONSTAGE_TEST_VM ?? 'compiled';
