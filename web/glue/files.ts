// Fetching the site's own files, from the page or from the worker.

export const beside = (address: string): URL => new URL(address, import.meta.url);

export async function download(address: URL): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}
