// Telling what is a picture.
const MOST_PIXELS = 16_384 ** 2; // a small file can unpack to more than a tab has memory for
const SIGNATURES = { "image/png": [0x89, 0x50, 0x4e, 0x47], "image/jpeg": [0xff, 0xd8, 0xff] };

// A Blob, if these bytes are of a kind that the app writes. Neither can hold a script.
export function rasterOf(buffer) {
  const head = new Uint8Array(buffer, 0, 4);
  const fits = (type) => SIGNATURES[type].every((byte, at) => byte === head[at]);
  const type = Object.keys(SIGNATURES).find(fits);
  return type && new Blob([buffer], { type });
}

// An image of the file, which the browser turns upright. Throws "undecodable" or "vast".
export async function imageOf(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  const { type } = await new Promise((settled) => {
    image.onload = image.onerror = settled;
  });
  URL.revokeObjectURL(image.src);
  if (type === "error") throw new Error("undecodable");
  if (image.naturalWidth * image.naturalHeight > MOST_PIXELS) throw new Error("vast");
  return image;
}
