import type { LuaTable, NativeFunction } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { power, scaleByPowerOfTwo, splitExponent } from './numbers.ts';
import { Random } from './random.ts';
import { addFunctions, type LuaRuntime, newRecord } from './runtime.ts';

export function mathLibrary(vm: LuaRuntime, seed = 0): LuaTable {
  const check = new Arguments(vm);
  let random: Random | undefined;

  const unary =
    (operation: (x: number) => number): NativeFunction =>
    (x) =>
      operation(check.number(x, 1));
  const binary =
    (operation: (x: number, y: number) => number): NativeFunction =>
    (x, y) =>
      operation(check.number(x, 1), check.number(y, 2));
  const extreme =
    (keepsFirst: (a: number, b: number) => boolean): NativeFunction =>
    (...args) => {
      let best = check.number(args[0], 1);
      for (let i = 1; i < args.length; i++) {
        const number = check.number(args[i], i + 1);
        if (!keepsFirst(best, number)) best = number;
      }
      return best;
    };
  const fmod = binary((x, y) => x % y);

  return addFunctions(vm, newRecord(vm, { pi: Math.PI, huge: Infinity }), {
    abs: (x) => Math.abs(check.number(x, 1)),
    floor: (x) => Math.floor(check.number(x, 1)),
    ceil: unary(Math.ceil),
    sqrt: unary(Math.sqrt),
    exp: unary(Math.exp),
    log10: unary(Math.log10),
    sin: unary(Math.sin),
    cos: unary(Math.cos),
    tan: unary(Math.tan),
    asin: unary(Math.asin),
    acos: unary(Math.acos),
    atan: unary(Math.atan),
    sinh: unary(Math.sinh),
    cosh: unary(Math.cosh),
    tanh: unary(Math.tanh),
    deg: unary((x) => x * (180 / Math.PI)),
    rad: unary((x) => x * (Math.PI / 180)),
    atan2: binary(Math.atan2),
    pow: binary(power),
    ldexp: binary((mantissa, exponent) => scaleByPowerOfTwo(mantissa, Math.trunc(exponent))),
    fmod,
    mod: fmod,
    min: extreme((a, b) => a < b),
    max: extreme((a, b) => a > b),
    log: (x, base) =>
      base === undefined
        ? Math.log(check.number(x, 1))
        : Math.log2(check.number(x, 1)) * (1 / Math.log2(check.number(base, 2))),
    frexp: (x) => splitExponent(check.number(x, 1)),
    modf(x) {
      const number = check.number(x, 1);
      return [Math.trunc(number), Number.isFinite(number) ? number % 1 : 1 / number];
    },
    random(...args) {
      const fraction = (random ??= new Random(seed)).next();
      if (args.length === 0) return fraction;
      const first = check.number(args[0], 1);
      if (args.length === 1) return Math.floor(fraction * first) + 1;
      return Math.floor(fraction * (check.number(args[1], 2) - first + 1)) + first;
    },
    randomseed(value) {
      vm.meter?.work(100);
      random = new Random(check.number(value, 1));
      return [];
    },
  });
}
