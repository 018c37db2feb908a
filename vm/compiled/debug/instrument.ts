import type { DebugSource } from '../../debug.ts';
import type { Variable } from '../../syntax/tree.ts';
import type { Chunk } from '../chunk.ts';
import { VARARGS } from '../codegen/calls.ts';
import { identifier } from '../codegen/literals.ts';
import type { Instrument, Landmark, Writer } from '../codegen/writer.ts';
import type { Closure, Value } from '../runtime/values.ts';
import { CompiledFrame, type FrameOwner, type InstrumentedFunction, type LocalAccess } from './frame.ts';
import { Layout, type Point } from './layout.ts';

const nameOf = ({ name, shadows }: Variable): string => identifier(name, shadows);

/** Has each function of a chunk make a frame, through which its locals can be reached, and tell it of each statement. */
export class ChunkInstrument implements Instrument {
  private readonly source: DebugSource;
  private readonly functions: InstrumentedFunction[] = [];
  /** Of the function that is being written. */
  private layout: Layout | undefined = undefined;

  constructor(
    private readonly owner: FrameOwner,
    { name, source: text }: Chunk,
  ) {
    this.source = { name, text };
  }

  open(out: Writer): void {
    const layout = (this.layout = new Layout(out.node));
    // Locals of one name that are never in scope together share a JavaScript variable.
    const names = [...new Set(layout.variables.map(nameOf))];
    const indices = new Map(names.map((name, i) => [name, i]));
    const places = new Map(layout.variables.map((variable) => [variable, indices.get(nameOf(variable)) as number]));
    const index = this.functions.push({ source: this.source, points: layout.points, places }) - 1;
    const cases = names.map((name, i) => `case ${i}:return sets?${name}=v:${name};`);
    const access = `(i,sets,v)=>{switch(i){${cases.join('')}}}`;
    out.names.add('frame');
    out.emit(`frame=chunk.instrument.enter(${index},c,d,${access},${out.node.isVararg ? VARARGS : 'undefined'});`);
  }

  before(out: Writer, landmark: Landmark): void {
    reach(out, this.layout?.starts.get(landmark));
  }

  after(out: Writer, landmark: Landmark): void {
    reach(out, this.layout?.ends.get(landmark));
  }

  /** Generated code calls it. */
  enter(index: number, closure: Closure, depth: number, access: LocalAccess, varargs?: Value[]): CompiledFrame {
    return new CompiledFrame(this.owner, this.functions[index], closure, depth, access, varargs);
  }
}

function reach(out: Writer, point: Point | undefined): void {
  if (point) out.emit(`frame.reach(${point.index});`);
}
