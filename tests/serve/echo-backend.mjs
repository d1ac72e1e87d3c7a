// A backend that says what it was asked. It listens only once a file named `go` exists.
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';
import { until } from '../support/until.mjs';

const server = http.createServer(async (request, response) => {
  const { method, url, headers } = request;
  response.end(JSON.stringify({ method, url, headers, body: await text(request), pid: process.pid, env: process.env }));
});
new WebSocketServer({ server }).on('connection', (socket) => socket.on('message', (data) => socket.send(data)));
// Saving takes a moment, as a room server's does.
process.once('SIGTERM', () => setTimeout(() => (fs.writeFileSync('saved', ''), process.exit()), 200));

console.log('warming up');
await until(() => fs.existsSync('go'));
server.listen(process.env.PORT, 'localhost');
