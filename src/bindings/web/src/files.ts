// Reading files by URL, in a browser and in Node.
import { SillageError, messageOf } from "./error.js";

/** A relative address starts from the page, or in Node from the working folder. */
export function toUrl(address: string | URL): URL {
  if (typeof document !== "undefined") return new URL(address, document.baseURI);
  if (typeof location !== "undefined") return new URL(address, location.href);
  return new URL(address, `file://${escapePath(process.cwd())}/`);
}

function escapePath(path: string): string {
  return path.replace(/[%#?]/g, encodeURIComponent);
}

/** The ABI takes paths as they are written in files, without a URL's escapes. */
export function urlToPath(url: URL): string {
  if (url.protocol === "data:" || url.protocol === "blob:") return urlToPath(toUrl("inline.json"));
  const path = `${url.protocol}//${url.host}${url.pathname}`;
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function pathToUrl(path: string, base?: URL): URL {
  return base ? new URL(escapePath(path), base) : toUrl(escapePath(path));
}

/** Before version 8, Vite's dev server moves a package's code to its cache, but not its files. */
export function inPackage(url: URL): URL {
  return new URL(url.href.replace("/.vite/deps/", "/sillage/dist/"));
}

export async function readUrl(url: URL): Promise<Uint8Array> {
  let response: Response;
  try {
    if (url.protocol === "file:" && typeof process !== "undefined") {
      // In pieces, the name is hidden from bundlers.
      const name = ["node", "fs/promises"].join(":");
      const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as typeof import("node:fs/promises");
      return await files.readFile(url);
    }
    response = await fetch(url);
  } catch (error) {
    const isMissing = (error as { code?: unknown }).code === "ENOENT";
    throw new SillageError(isMissing ? "not-found" : "system", `${url.href}: ${messageOf(error)}`);
  }
  if (!response.ok) {
    const code = response.status === 404 ? "not-found" : "system";
    throw new SillageError(code, `${url.href}: the server answered ${response.status}`);
  }
  // The server of a single-page app answers so for any file that it lacks.
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new SillageError("not-found", `${url.href}: not found; the server answered with a web page`);
  }
  return new Uint8Array(await response.arrayBuffer());
}
