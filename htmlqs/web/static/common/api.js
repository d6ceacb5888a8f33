// Calls to the server. Addresses are relative, so that each carries the token.

import { h } from "./dom.js";

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export function address(path, parameters = {}) {
  const given = Object.entries(parameters).filter(
    ([, value]) => value !== undefined && value !== null,
  );
  return `api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

async function send(url, options) {
  const response = await fetch(url, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Refusal("The server does not answer. Is htmlqs serve still running?", 0);
  });
  if (response.ok) return response;
  const text = await response.text();
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Refusal(isJson ? JSON.parse(text).error : text, response.status);
}

/** The server stops working on a request whose `signal` aborts it. */
export const get = async (path, parameters, signal) =>
  (await send(address(path, parameters), { signal })).json();

export async function post(path, body = {}, signal) {
  const headers = { "Content-Type": "application/json" };
  return (
    await send(address(path), { method: "POST", headers, body: JSON.stringify(body), signal })
  ).json();
}

/** Fetched first and saved after, so that a refusal is shown and not saved as the file. */
export async function download(path, parameters) {
  const response = await send(address(path, parameters));
  const name = response.headers.get("Content-Disposition").match(/"(.*)"/)[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** What the server says of itself: its sources, formats, functions and the builder's form. */
export const server = await get("start");
