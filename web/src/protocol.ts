// What the page and the worker say to each other. The methods are in klondike_solver/web/desk.py.

export const NOT_DOWNLOADED = "The solver could not be downloaded. Check your connection.";

export interface Request {
  id: number;
  method: string;
  params: object;
  /** A param that is too large for JSON. */
  attachment?: ArrayBuffer;
  /** It goes ahead of the screen's work, and leaves that running. */
  isErrand: boolean;
}

export type ToWorker = Request | "stop";

export type FromWorker =
  | { id: number; view?: unknown; done?: true; error?: string; heapBytes?: number }
  | { isReady: true }
  /** The worker can do no more. */
  | { fault: string };
