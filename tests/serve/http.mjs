// Requests exactly as written: `fetch` would tidy the path, add headers and unpack the body.
import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';

export async function ask(server, path, headers = {}, { body, ...options } = {}) {
  const [response] = await once(http.request(server.url, { path, headers, agent: false, ...options }).end(body), 'response');
  const bytes = await buffer(response);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}
