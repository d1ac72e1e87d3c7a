/**
 * Runs in the page, and has only what a player has: it reads the instruments and works the controls.
 * A `gunner` fires its big rocket at the rival, and hovers. A `racer` waits to be hit, and makes for the nearest pad.
 * If a busy machine makes either fumble, both crash and try again in the next round.
 */
export function pilot(role) {
  const LOOK_EVERY_MS = 90;
  const element = (id) => document.getElementById(id);
  const clamp = (value, most) => Math.max(-most, Math.min(most, value));
  const reading = (id) => Number(element(id).textContent.replace(/[←↓]/, '-').replace(/[→↑°]/g, ''));
  const key = (type, code) => window.dispatchEvent(new KeyboardEvent(type, { code }));
  const tap = async (code, ms) => (key('keydown', code), await pause(ms), key('keyup', code));
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  function setThrottle(share) {
    const { bottom, height } = element('throttle').getBoundingClientRect();
    element('throttle').dispatchEvent(new PointerEvent('pointerdown', { buttons: 1, clientY: bottom - share * height }));
  }

  async function flyAt(across, up) {
    const [push, lift] = [(across - reading('drift')) * 0.9, 40 + (up - reading('descent')) * 1.2];
    const tilt = clamp((Math.atan2(push, Math.max(lift, 25)) * 180) / Math.PI, 35);
    const error = tilt - reading('tilt');
    setThrottle(Math.max(lift / Math.max(Math.cos((reading('tilt') * Math.PI) / 180), 0.7), 10) / 160);
    if (reading('altitude') < 14 || Math.abs(tilt) < 1.5) await tap('KeyX', 0);
    else if (Math.abs(error) > 2) await tap(error < 0 ? 'ArrowLeft' : 'ArrowRight', (Math.min(Math.abs(error), 15) / 90) * 1000);
  }

  async function shoot() {
    const isToTheLeft = document.querySelector('#tags :not(:empty)')?.getBoundingClientRect().x < innerWidth / 2;
    await tap(isToTheLeft ? 'ArrowLeft' : 'ArrowRight', 880);
    await tap('KeyB', 0);
    await tap('KeyX', 600);
  }

  function land() {
    const isOver = Math.abs(reading('pad')) < 8 + reading('altitude') / 12;
    return flyAt(clamp(reading('pad') * 0.3, 50), isOver ? -Math.min(9 + reading('altitude') * 0.3, 60) : 0);
  }

  function race() {
    if (element('hull').ariaValueNow < 70) return land();
    // Nine seconds' fuel is gone, so the rocket missed.
    return element('fuel').ariaValueNow < 87 && setThrottle(0);
  }

  (async () => {
    for (let hasFired = false; ; ) {
      await new Promise(requestAnimationFrame);
      const rest = pause(LOOK_EVERY_MS);
      if (document.body.dataset.phase !== 'flight') hasFired = false;
      else if (element('detail').textContent.includes('Last one flying') && role === 'gunner') setThrottle(0);
      else if (role === 'racer') await race();
      else if (hasFired) await flyAt(0, 0);
      else await shoot().then(() => (hasFired = true));
      await rest;
    }
  })();
}
