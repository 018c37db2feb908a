/**
 * Runs a function from its syntax tree. Most code runs only a few times, and would take far longer to compile than to
 * run. One set of generators serves both forms: in a plain call they never yield.
 */

import {
  type Block,
  type Expression,
  type FunctionNode,
  type Loop,
  type Place,
  type Statement,
  type StatementOf,
  stringIn,
} from '../../syntax/tree.ts';
import { type LoopCode, loopForm } from '../codegen/forms.ts';
import { BOUND_NAMES, isReadLate, ITERATOR_NAME } from '../operands.ts';
import { toNumber } from '../runtime/operations.ts';
import { all, type Closure, first, NONE, PENDING, type Results, type Steps, type Value } from '../runtime/values.ts';
import { Activation, listOf, type Task } from './activation.ts';
import { Evaluator, isTrue } from './expressions.ts';
import { storeField } from './tables.ts';

/** How many turns of a loop are interpreted in one call, before the rest are compiled. */
const INTERPRETED_TURNS = 150;

const BREAK = Symbol('break');
/** How a block ended: with the function's results, with a `break`, or with `null` to go on. */
type Completion = Results | typeof BREAK | null;

/** Starts a call that is already on the stack. The function must have no labels. */
export function interpret(closure: Closure, node: FunctionNode, args: readonly Value[], resumable: boolean): Steps {
  return run(new Activation(closure, node, args, resumable));
}

export const run = (frame: Activation): Steps => new Interpreter(frame).run();

class Interpreter extends Evaluator {
  /** For each loop, its turns so far, or else its compiled code. */
  private loops: Map<Loop, number | LoopCode> | undefined = undefined;

  *run(): Steps {
    this.frame.support.ops.watcher?.tick();
    const completion = yield* this.block(this.frame.node.body);
    return completion === null || completion === BREAK ? NONE : completion;
  }

  /** @param until The condition of a `repeat`, which sees the block's locals. */
  private *block(block: Block, until?: Expression): Task<Completion> {
    const { locals } = this.frame;
    const { length } = locals;
    let completion: Completion = null;
    for (let i = 0; i < block.length && completion === null; i++) completion = yield* this.statement(block[i]);
    if (until && completion === null && (yield* this.test(until))) completion = BREAK;
    // What has gone out of scope must not keep an entry in a weak table.
    while (locals.length > length) locals.pop();
    return completion;
  }

  private *statement(statement: Statement): Task<Completion> {
    switch (statement.kind) {
      case 'local': {
        const values = listOf(yield* this.values(statement.values));
        statement.variables.forEach((variable, i) => this.frame.declare(variable, values[i]));
        return null;
      }
      case 'assign':
        yield* this.assign(statement);
        return null;
      case 'call':
        yield* this.evaluate(statement.call);
        return null;
      case 'do':
        return yield* this.block(statement.body);
      case 'if':
        for (const { condition, body } of statement.clauses)
          if (yield* this.test(condition)) return yield* this.block(body);
        return yield* this.block(statement.otherwise);
      case 'return': {
        const { values } = statement;
        return values.length === 1 ? yield* this.evaluate(values[0], true) : listOf(yield* this.values(values));
      }
      case 'break':
        return BREAK;
      case 'goto':
      case 'label':
        throw new Error('a function with labels is never interpreted');
      default:
        return yield* this.loop(statement);
    }
  }

  private *test(condition: Expression): Task<boolean> {
    return isTrue(first(yield* this.evaluate(condition)));
  }

  private *assign({ targets, values, lastLine }: StatementOf<'assign'>): Task<void> {
    const { node } = this.frame;
    const [objects, keys]: Value[][] = [[], []];
    for (const target of targets) {
      objects.push(target.kind === 'index' ? first(yield* this.evaluate(target.object)) : undefined);
      keys.push(
        target.kind === 'index' ? (stringIn(target.key) ?? first(yield* this.evaluate(target.key))) : undefined,
      );
    }
    const list = listOf(yield* this.values(values));
    const only = targets.length === 1 && targets[0].kind === 'index' ? targets[0] : undefined;
    if (only && isReadLate(only.object, node) && (isReadLate(only.key, node) || only.key.kind === 'constant')) {
      objects[0] = this.read(only.object);
      keys[0] = this.read(only.key);
    }
    for (let i = targets.length - 1; i >= 0; i--) {
      if (this.store(targets[i], objects[i], keys[i], list[i], lastLine) === PENDING) yield PENDING;
    }
  }

  private store(target: Place, object: Value, key: Value, value: Value, line: number): Value {
    const { frame } = this;
    if (target.kind === 'variable') {
      frame.write(target.variable, value);
      return undefined;
    }
    if (target.kind === 'global') return storeField(frame, frame.closure.env, target.name, value, frame.at(line));
    const site = frame.at(line, target.object);
    const name = stringIn(target.key);
    if (name !== undefined) return storeField(frame, object, name, value, site);
    return frame.support.ops.assign(object, key, value, frame.depth, site);
  }

  private *loop(loop: Loop): Task<Completion> {
    const { frame } = this;
    const { length } = frame.locals;
    if ('state' in loop) yield* this.openFor(loop);
    frame.loops++;
    let completion: Completion = null;
    while (completion === null) {
      const code = this.countTurn(loop);
      if (code === undefined) {
        completion = yield* this.turn(loop);
      } else {
        const outcome = code(frame.depth, frame.locals, frame.varargs);
        completion = frame.resumable ? frame.support.threads.start(outcome as Steps) : (outcome as Results | null);
        if (completion === PENDING) completion = yield PENDING;
        break;
      }
    }
    frame.loops--;
    frame.locals.length = length;
    return completion === BREAK ? null : completion;
  }

  private *openFor({ kind, state, values, line }: StatementOf<'count' | 'iterate'>): Task<void> {
    const { frame } = this;
    const { fixed, open } = yield* this.values(values);
    const list = listOf({ fixed, open: kind === 'count' && open ? [open[0]] : open });
    state.forEach((variable, i) => {
      if (kind === 'iterate') return frame.declare(variable, list[i]);
      const number = i < list.length ? toNumber(list[i]) : 1;
      if (number === undefined)
        frame.support.ops.fail(`'for' ${BOUND_NAMES[i]} must be a number`, frame.depth, frame.at(line));
      frame.declare(variable, number);
    });
  }

  /** Gives the loop's compiled code, once it is worth having. */
  private countTurn(loop: Loop): LoopCode | undefined {
    const loops = (this.loops ??= new Map<Loop, number | LoopCode>());
    const turns = loops.get(loop) ?? 0;
    if (typeof turns !== 'number') return turns;
    if (turns < INTERPRETED_TURNS) return void loops.set(loop, turns + 1);
    const { closure, node, resumable } = this.frame;
    const code = closure.proto.chunk.compile(loopForm(loop, resumable), [node])[0](closure);
    loops.set(loop, code);
    closure.proto.markHot();
    return code;
  }

  /** Runs one turn. The end of the loop is a `break`. */
  private *turn(loop: Loop): Task<Completion> {
    const { frame } = this;
    frame.support.ops.watcher?.tick();
    if (!('state' in loop)) {
      if (loop.kind === 'repeat') return yield* this.block(loop.body, loop.condition);
      return (yield* this.test(loop.condition)) ? yield* this.block(loop.body) : BREAK;
    }
    const { state, variables, line, body } = loop;
    const held = state.map((variable) => frame.read(variable));
    if (loop.kind === 'count') {
      const [counter, limit, step] = held as number[];
      if (!(step >= 0 ? counter <= limit : counter >= limit)) return BREAK;
      frame.write(state[0], counter + step);
      frame.declare(variables[0], counter);
    } else {
      const values = all(yield* frame.call(held[0], { fixed: held.slice(1), open: undefined }, ITERATOR_NAME, line));
      if (values[0] === undefined) return BREAK;
      frame.write(state[2], values[0]);
      variables.forEach((variable, i) => frame.declare(variable, values[i]));
    }
    return yield* this.block(body);
  }
}
