import { MAX_RESULTS } from '../../vm/lib/arguments.ts';
import { decodeText, detach } from '../../vm/strings.ts';
import type { ByteString, LuaFunction, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { nameOf } from './analysis.ts';
import type { CaptureList } from './capture-list.ts';

const MAX_NESTING = 200;
/** `%0` to `%9`. */
const MAX_FORMAT_CAPTURES = 10;

/** Works out the values of captures, which it knows by their indexes in a list. */
export class Evaluation {
  /** The values so far. An accumulator changes the last. */
  private readonly stack: LuaValue[] = [];
  private nesting = 0;

  constructor(
    private readonly lua: Binder,
    private readonly list: CaptureList,
    private readonly subject: ByteString,
    private readonly extraArguments: readonly LuaValue[],
  ) {}

  all(): LuaValue[] {
    this.pushEach(0, this.list.count);
    return this.popFrom(0);
  }

  /** The values of the captures inside one, or else its text. */
  inside(index: number): LuaValue[] {
    const { length } = this.stack;
    this.pushInside(index);
    return this.popFrom(length);
  }

  private popFrom(length: number): LuaValue[] {
    if (this.stack.length - length > MAX_RESULTS) throw new Error(`too many captures (over ${MAX_RESULTS})`);
    return this.stack.splice(length);
  }

  private pushEach(from: number, to: number): void {
    for (let i = from; i < to; i = this.list.nexts[i]) this.push(i);
  }

  private pushInside(index: number): void {
    const { length } = this.stack;
    this.pushEach(index + 1, this.list.nexts[index]);
    if (this.stack.length === length) this.stack.push(this.textOf(index));
  }

  private push(index: number): void {
    if (++this.nesting > MAX_NESTING) throw new Error('subcapture nesting too deep');
    this.pushValues(index);
    this.nesting--;
  }

  private pushValues(index: number): unknown {
    const { stack, list } = this;
    const { vm } = this.lua;
    const capture = list.captures[index];
    switch (capture.kind) {
      case 'simple':
        stack.push(this.textOf(index));
        return this.pushEach(index + 1, list.nexts[index]);
      case 'position':
        return stack.push(list.starts[index] + 1);
      case 'values':
        return stack.push(...capture.values);
      case 'argument':
        if (capture.index > this.extraArguments.length)
          throw new Error(`reference to absent extra argument #${capture.index}`);
        return stack.push(this.extraArguments[capture.index - 1]);
      case 'group':
        return capture.name === undefined && this.pushInside(index);
      case 'back': {
        const group = list.findGroup(capture.name, index);
        if (group === undefined) throw new Error(decodeText(`back reference '${nameOf(capture.name)}' not found`));
        return this.pushInside(group);
      }
      case 'table':
        return this.pushTable(index);
      case 'string':
        return stack.push(this.format(index, capture.format));
      case 'substitution':
        return stack.push(this.substitute(index));
      case 'numbered': {
        if (capture.index === 0) return undefined;
        const values = this.inside(index);
        if (capture.index > values.length) throw new Error(`no capture '${capture.index}'`);
        return stack.push(values[capture.index - 1]);
      }
      case 'query': {
        const value = vm.get(capture.table, this.inside(index)[0]);
        return value !== undefined && stack.push(value);
      }
      case 'function':
        return stack.push(...vm.call(capture.callee, ...this.inside(index)));
      case 'accumulator': {
        if (stack.length === 0) throw new Error('no previous value for accumulator capture');
        const values = this.inside(index);
        return stack.push(vm.call(capture.callee, stack.pop(), ...values)[0]);
      }
      case 'fold':
        return stack.push(this.fold(index, capture.callee));
    }
  }

  private valuesOf(index: number): LuaValue[] {
    const { length } = this.stack;
    this.push(index);
    return this.popFrom(length);
  }

  private textOf(index: number): ByteString {
    return detach(this.subject.slice(this.list.starts[index], this.list.ends[index]), this.subject);
  }

  private pushTable(index: number): void {
    const { stack, list } = this;
    const { vm } = this.lua;
    const table = vm.newTable();
    const base = stack.push(table);
    let length = 0;
    for (let i = index + 1; i < list.nexts[index]; i = list.nexts[i]) {
      const capture = list.captures[i];
      if (capture.kind === 'group' && capture.name !== undefined) {
        vm.rawSet(table, capture.name, this.inside(i)[0]);
        continue;
      }
      this.push(i);
      for (let at = base; at < stack.length; at++) vm.rawSet(table, ++length, stack[at]);
      while (stack.length > base) stack.pop();
    }
  }

  private fold(index: number, callee: LuaFunction): LuaValue {
    const { nexts } = this.list;
    const first = index + 1;
    const initial = first < nexts[index] ? this.valuesOf(first) : [];
    if (initial.length === 0) throw new Error('no initial value for fold capture');
    let [folded] = initial;
    for (let i = nexts[first]; i < nexts[index]; i = nexts[i])
      [folded] = this.lua.vm.call(callee, folded, ...this.valuesOf(i));
    return folded;
  }

  /** A capture's first value, as a string. */
  private stringOf(index: number, role: string): ByteString | undefined {
    if (this.list.captures[index].kind === 'accumulator') throw new Error('invalid context for an accumulator capture');
    const values = this.valuesOf(index);
    const [value] = values;
    if (typeof value === 'number') return this.lua.formatNumber(value);
    if (typeof value === 'string' || values.length === 0) return value as ByteString | undefined;
    throw new Error(`invalid ${role} value (a ${this.lua.vm.typeOf(value)})`);
  }

  private substitute(index: number): ByteString {
    const { starts, ends, nexts } = this.list;
    let result = '';
    let copied = starts[index];
    for (let i = index + 1; i < nexts[index]; i = nexts[i]) {
      const replacement = this.stringOf(i, 'replacement');
      if (replacement === undefined) continue;
      result += this.subject.slice(copied, starts[i]) + replacement;
      copied = ends[i];
    }
    return result + this.subject.slice(copied, ends[index]);
  }

  /** The captures inside a simple one are numbered too. */
  private format(index: number, format: ByteString): ByteString {
    if (!format.includes('%')) return format;
    const { captures, nexts } = this.list;
    const isText = (i: number): boolean => i === index || captures[i].kind === 'simple';
    const numbered: number[] = [];
    for (let i = index; i < nexts[index] && numbered.length < MAX_FORMAT_CAPTURES; i = isText(i) ? i + 1 : nexts[i])
      numbered.push(i);
    return format.replace(/%(.)/gs, (_, code: string) => {
      if (code < '0' || code > '9') return code;
      const i = numbered.at(Number(code));
      if (i === undefined) throw new Error(`invalid capture index (${code})`);
      const text = isText(i) ? this.textOf(i) : this.stringOf(i, 'capture');
      if (text === undefined) throw new Error(`no values in capture index ${code}`);
      return text;
    });
  }
}
