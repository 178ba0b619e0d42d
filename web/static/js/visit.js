// A visit lasts as long as one view is shown. What listens or waits for a view ends with it.

let current = new AbortController();

/** Aborted when the view that is shown now is left. */
export const visit = () => current.signal;

export function beginVisit() {
  current.abort();
  current = new AbortController();
  return current.signal;
}
