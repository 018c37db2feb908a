/**
 * Recursion deeper than JavaScript's stack allows. Past a depth, each call runs as a generator, and one loop keeps them
 * in an array.
 */

import type { Results, Steps } from './values.ts';

/**
 * What a call yields to the loop that is running it, in place of making one of its own. Under `yield*` it yields itself,
 * and then gives what it is sent. A generator would do the same more slowly.
 */
class Request {
  /** It is its own `IteratorResult` too. */
  value: unknown = this;
  done = false;
  private isMade = false;

  constructor(readonly steps: Steps) {}

  [Symbol.iterator](): this {
    return this;
  }

  next(results: Results): this {
    if ((this.done = this.isMade)) this.value = results;
    this.isMade = true;
    return this;
  }

  throw(error: unknown): never {
    throw error;
  }
}

/** Has the loop that is running the caller run these steps. */
export const request = (steps: Steps): Steps => new Request(steps) as never;

/** The loop. It passes a coroutine's own yields on. `thread.driven` is true while it runs. */
export function* drive(first: Steps, thread: { driven: boolean }): Steps {
  const calls = [first];
  const outer = thread.driven;
  let [sent, failed]: [unknown, boolean] = [undefined, false];
  thread.driven = true;
  while (calls.length > 0) {
    const steps = calls[calls.length - 1];
    let step: IteratorResult<Results | Request, Results>;
    try {
      step = failed ? steps.throw(sent) : steps.next(sent as Results);
    } catch (error) {
      calls.pop();
      sent = error;
      failed = true;
      continue;
    }
    sent = step.value;
    failed = false;
    try {
      if (step.done) calls.pop();
      else if (step.value instanceof Request) calls.push(step.value.steps);
      else sent = yield step.value;
    } catch (error) {
      [sent, failed] = [error, true];
    }
  }
  thread.driven = outer;
  if (failed) throw sent;
  return sent as Results;
}
