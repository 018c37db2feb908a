import type { LuaTable, LuaValue, NativeFunction } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { addFunctions, type LuaRuntime } from './runtime.ts';

/** Adding this leaves no room for a fraction, which so rounds to even as it does in LuaJIT. */
const ROUNDER = 2 ** 52 + 2 ** 51;

export function bitLibrary(vm: LuaRuntime): LuaTable {
  const check = new Arguments(vm);
  const bits = (value: LuaValue, position: number): number => (check.number(value, position) + ROUNDER) | 0;
  const fold =
    (operation: (a: number, b: number) => number): NativeFunction =>
    (...args) => {
      let result = bits(args[0], 1);
      for (let i = 1; i < args.length; i++) result = operation(result, bits(args[i], i + 1));
      return result;
    };
  const shift =
    (operation: (x: number, count: number) => number): NativeFunction =>
    (x, count) =>
      operation(bits(x, 1), bits(count, 2) & 31) | 0;

  return addFunctions(vm, vm.newTable(), {
    tobit: (x) => bits(x, 1),
    bnot: (x) => ~bits(x, 1),
    band: fold((a, b) => a & b),
    bor: fold((a, b) => a | b),
    bxor: fold((a, b) => a ^ b),
    lshift: shift((x, count) => x << count),
    rshift: shift((x, count) => x >>> count),
    arshift: shift((x, count) => x >> count),
    rol: shift((x, count) => (x << count) | (x >>> (32 - count))),
    ror: shift((x, count) => (x >>> count) | (x << (32 - count))),
    bswap(value) {
      const x = bits(value, 1);
      return (x << 24) | ((x & 0xff00) << 8) | ((x >>> 8) & 0xff00) | (x >>> 24);
    },
    tohex(x, digits) {
      const all = (bits(x, 1) >>> 0).toString(16);
      const count = digits === undefined ? 8 : bits(digits, 2);
      const width = Math.min(Math.abs(count), 254);
      const text = width === 0 ? '' : all.padStart(width, '0').slice(-width);
      vm.meter?.allocate(width);
      return count < 0 ? text.toUpperCase() : text;
    },
  });
}
