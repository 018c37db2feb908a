// The long run: MOONSTAGE_PROGRAMS=20000 MOONSTAGE_ORACLE=luajit npx vitest run test/vm/differential --testTimeout 0

import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { debugCompiled } from '../../vm/compiled/debug/target.ts';
import { createLua } from './helpers.js';
import { program } from './programs.js';

const COUNT = Number(process.env.MOONSTAGE_PROGRAMS ?? 100);
const ORACLE = process.env.MOONSTAGE_ORACLE;
/** LuaJIT knows fewer of the names in its errors, and places some on the next line. */
const DESCRIBE = ORACLE ? 'function describe() return "?" end ' : 'describe = tostring ';

function output(source, vm) {
  const lua = createLua({}, {}, vm);
  lua.evaluate(source);
  return lua.output.stdout.split('\n');
}

function expected(source) {
  if (!ORACLE) return output(source, 'fengari');
  const { stdout, stderr, error } = spawnSync(ORACLE, ['-'], { input: source, encoding: 'latin1' });
  expect(error ?? stderr).toBe('');
  return stdout.split('\n');
}

test(`${COUNT} random programs print the same on the compiled runtime as on ${ORACLE ?? 'fengari'}`, () => {
  let lines = 0;
  for (let seed = 1; seed <= COUNT; seed++) {
    const source = DESCRIBE + program(seed);
    const printed = output(source, 'compiled');
    expect(printed, `seed ${seed}`).toEqual(expected(source));
    lines += printed.length;
  }
  expect(lines / COUNT).toBeGreaterThan(20);
});

test('random programs print the same while a debugger reads every local at every line', () => {
  let read = 0;
  for (let seed = 1; seed <= COUNT / 5; seed++) {
    const source = DESCRIBE + program(seed);
    const lua = createLua({}, {}, 'compiled');
    function line(frame) {
      for (const each of [...frame.locals(), ...frame.upvalues()]) each.set(each.get(), read++);
      if (frame.target.stack()[0][0] !== frame) throw new Error('the frame is not the top of the stack');
    }
    debugCompiled(lua.vm, { line, error() {} });
    lua.evaluate(source);
    expect(lua.output.stdout.split('\n'), `seed ${seed}`).toEqual(output(source, 'compiled'));
  }
  expect(read).toBeGreaterThan(1000);
});
