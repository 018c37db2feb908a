import { LuaFactory } from 'wasmoon';

/** Runs a chunk, and gives the line that it prints. wasmoon is Lua 5.4, with a clock that does not run. */
export async function run(source) {
  const lua = await new LuaFactory().createEngine();
  let printed = '';
  lua.global.set('print', (...values) => void (printed = values.join('\t')));
  lua.global.set('now', () => performance.now() / 1000);
  lua.doStringSync(`unpack, loadstring, os.clock = table.unpack, load, now ${source}`);
  lua.global.close();
  return printed;
}
