// Move the first control of one of the book's explorers to another setting. Resolves to the
// milliseconds until the picture was painted, and to those of them in which the page was busy.
async (figure, { jump, pause }) => {
  // A message posted from an animation frame arrives when that frame has been painted.
  const nextFrame = () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const begun = performance.now();
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done([begun, performance.now()]);
        channel.port2.postMessage(null);
      }),
    );
  await nextFrame();
  await nextFrame();
  await new Promise((done) => setTimeout(done, pause));

  const control = figure.querySelector("input, select");
  const [place, count] = positionOf(control);
  const start = performance.now();
  setPosition(control, (place + 1 + Math.floor(jump * (count - 1))) % count);
  const scripted = performance.now();
  const [begun, painted] = await nextFrame();
  return { wait: painted - start, work: scripted - start + painted - begun };
}
