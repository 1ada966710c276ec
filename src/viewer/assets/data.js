// The data that the page was written with.

export const { page, outlines } = JSON.parse(document.getElementById("data").textContent);

/** Undoes base 64, gzip and JSON. */
export function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}
