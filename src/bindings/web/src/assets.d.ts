// The build writes assets.js, with each address spelled out so that bundlers find the files.

export function wasmUrl(): URL;
export const spriteUrls: ReadonlyMap<string, () => URL>;
