// Just enough of a Plankton client to take a seat.
import WebSocket from 'ws';

/** The first bytes of two messages. */
const [RESUME, WELCOME] = [2, 0];
/** `Play`, with no name. */
export const PLAY = [1, 0];
export const resuming = ([, ...token]) => [RESUME, ...token];

/** Resolves to the `seat` that the room gives, as its bytes, or else to the `refusal`: a close code or an error. */
export function enter(t, server, code, hello = PLAY, options = {}) {
  const socket = new WebSocket(`${server}/plankton/${code}?protocol=1`, options);
  t.after(() => socket.terminate());
  return new Promise((resolve) => {
    socket.on('open', () => socket.send(Buffer.from(hello)));
    socket.on('error', ({ message }) => resolve({ refusal: message })).on('close', (refusal) => resolve({ refusal }));
    socket.on('message', (frame) => {
      // The tick comes first, as a varint, and then a 1 for "some seat".
      if (frame[0] === WELCOME) resolve({ seat: [...frame.subarray(frame.findIndex((byte, at) => at > 0 && byte < 128) + 2)] });
    });
  });
}
