// @ts-check
// The way to a session: a WebSocket or a worker. Both take a request at a time, and answer in turn.
import { offer } from "./protocol.js";

/** @import { Progress } from "./protocol.js" */
/**
 * @typedef {{ send: (request: string) => void, close: () => void }} Port
 * @typedef {(receive: (event: MessageEvent) => void, fail: (cause: string) => void) => Port} Dial
 * @typedef {{ resolve: (answer: any) => void, reject: (error: Error) => void, onProgress?: (progress: Progress) => void }} Caller
 */

/** @type {Record<string, Dial>} */
const DIALS = {
  socket(receive, fail) {
    const socket = new WebSocket(new URL("session", location.href.replace(/^http/, "ws")));
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    socket.onmessage = receive;
    socket.onclose = () => fail("the server does not answer; start it again, and you can go on");
    return { send: (request) => opened.then(() => socket.send(request)), close: () => socket.close() };
  },
  worker(receive, fail) {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = receive;
    worker.onerror = ({ message }) => fail(`the engine stopped: ${message ?? "it could not be loaded"}`);
    return { send: (request) => worker.postMessage(request), close: () => worker.terminate() };
  },
};

export class Cancelled extends Error {}

export class Channel {
  /** @type {Port | null} */
  #port = null;
  /** @type {Caller[]} */
  #callers = [];
  /** Whose match the session has. It has one at a time, and none after it has ended. @type {object | null} */
  tenant = null;

  /** Starts a session, unless it has one. */
  open() {
    /** @type {Port} */
    const port = (this.#port ??= DIALS[offer.transport](
      ({ data }) => this.#port === port && this.#receive(JSON.parse(data)),
      (cause) => this.#port === port && this.close(new Error(cause)),
    ));
    return port;
  }

  /** @type {(request: object, onProgress?: Caller["onProgress"]) => Promise<any>} */
  async ask(request, onProgress) {
    const text = JSON.stringify(request);
    if (new Blob([text]).size > offer.largest_request) throw new Error("that is too large for the page");
    this.open().send(text);
    return new Promise((resolve, reject) => this.#callers.push({ resolve, reject, onProgress }));
  }

  /** Ends the session and its work. The next request starts another. */
  close(cause = new Cancelled()) {
    this.#port?.close();
    this.#port = this.tenant = null;
    this.#callers.splice(0).forEach(({ reject }) => reject(cause));
  }

  /** @param {{ progress?: Progress, error?: string, done?: unknown }} reply */
  #receive({ progress, error, done }) {
    if (progress) this.#callers[0].onProgress?.(progress);
    else if (error) this.#callers.shift()?.reject(new Error(error));
    else this.#callers.shift()?.resolve(done);
  }
}

/** For all that is quick. Long work has a channel of its own, so that it holds up nothing and can be cancelled. */
export const session = new Channel();
