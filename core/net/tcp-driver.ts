/** The world's side of TCP: real sockets in Node, and a gateway in a browser. */

export interface Endpoint {
  readonly address: string;
  readonly port: number;
}

export interface TcpListener {
  opened(peer: Endpoint, local: Endpoint): void;
  received(bytes: Uint8Array): void;
  /** The other side will send no more. */
  ended(): void;
  /** Nothing more can be sent or received. @param code Why, as Node names it, such as `ECONNREFUSED`. */
  closed(code: string): void;
}

/** One connection. It may be written to before it is open. */
export interface TcpLink {
  /** Bytes that were written and have not left yet. */
  readonly bufferedAmount: number;
  /** It may keep `bytes`. */
  write(bytes: Uint8Array): void;
  /** Says that the game has read this many more bytes, which lets more come. */
  acknowledge?(count: number): void;
  /** Ends the sending side alone. */
  end(): void;
  /** What was written still goes out, and the listener hears no more. */
  close(): void;
}

export interface TcpDriver {
  connect(host: string, port: number, listener: TcpListener): TcpLink;
  /** The addresses of a name, or none. */
  lookUp(name: string): readonly string[];
  /** The name of an address, if it has one. */
  lookUpName?(address: string): string | undefined;
  /**
   * Tells the listeners what has happened, and waits up to `ms` for something to. Without it, they hear only between
   * frames, and nothing can wait.
   */
  poll?(ms: number): void;
  dispose?(): void;
}
