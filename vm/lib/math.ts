import type { LuaTable, NativeFunction } from '../vm.ts';
import { Arguments } from './arguments.ts';
import { power, scaleByPowerOfTwo, splitExponent } from './numbers.ts';
import { Random } from './random.ts';
import { addFunctions, type LuaRuntime, newRecord } from './runtime.ts';

export function mathLibrary(vm: LuaRuntime, seed = 0): LuaTable {
  const check = new Arguments(vm);
  let random: Random | undefined;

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

  // A function that names its own operation is one instruction, or a call of C, once it is inlined.
  return addFunctions(vm, newRecord(vm, { pi: Math.PI, huge: Infinity }), {
    abs: (x) => Math.abs(check.number(x, 1)),
    floor: (x) => Math.floor(check.number(x, 1)),
    ceil: (x) => Math.ceil(check.number(x, 1)),
    sqrt: (x) => Math.sqrt(check.number(x, 1)),
    exp: (x) => Math.exp(check.number(x, 1)),
    log10: (x) => Math.log10(check.number(x, 1)),
    sin: (x) => Math.sin(check.number(x, 1)),
    cos: (x) => Math.cos(check.number(x, 1)),
    tan: (x) => Math.tan(check.number(x, 1)),
    asin: (x) => Math.asin(check.number(x, 1)),
    acos: (x) => Math.acos(check.number(x, 1)),
    atan: (x) => Math.atan(check.number(x, 1)),
    sinh: (x) => Math.sinh(check.number(x, 1)),
    cosh: (x) => Math.cosh(check.number(x, 1)),
    tanh: (x) => Math.tanh(check.number(x, 1)),
    deg: (x) => check.number(x, 1) * (180 / Math.PI),
    rad: (x) => check.number(x, 1) * (Math.PI / 180),
    atan2: (y, x) => Math.atan2(check.number(y, 1), check.number(x, 2)),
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
