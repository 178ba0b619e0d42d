// Asking the server, which knows the rules. The scripts only draw and remember.

import { failure, sentence } from "./controls.js";
import { fill } from "./dom.js";

const SILENT = "PuzzleLens does not answer. Is it still running? Your work is kept.";

export async function send(route, body, query = {}, signal = undefined) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const url = given.length ? `${route}?${new URLSearchParams(given)}` : route;
  const isRecord = body !== undefined && !(body instanceof Blob);
  let response;
  try {
    const method = body === undefined ? "GET" : "POST";
    response = await fetch(url, { method, body: isRecord ? JSON.stringify(body) : body, signal });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Error(SILENT);
  }
  if (response.ok) return response;
  const { error = { message: SILENT } } = await response.json().catch(() => ({}));
  // A message is a clause, unless it starts with the name of a file.
  const text = error.message.startsWith(query.name) ? error.message : sentence(error.message);
  throw Object.assign(new Error(text), { code: error.code });
}

export async function ask(...request) {
  return (await send(...request)).json();
}

/**
 * For a question that follows every move. One is asked at a time, those overtaken are skipped,
 * and only the answer to the last is passed on.
 */
export function latestOnly(route, onanswer, onfault) {
  let wanted = null;
  let busy = false;
  return async (record) => {
    wanted = record;
    if (busy) return;
    busy = true;
    while (wanted) {
      const asked = wanted;
      const deliver = await ask(route, asked).then(
        (answer) => () => onanswer(answer),
        (error) => () => onfault(error),
      );
      if (wanted !== asked) continue;
      wanted = null;
      deliver();
    }
    busy = false;
  };
}

export const setup = await ask("page/setup").catch((error) => {
  const retry = () => location.reload();
  fill(document.querySelector("main"), failure("The page could not start", error, retry));
  throw error;
});
