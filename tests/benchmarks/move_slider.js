// Move a cell's first slider. Resolves to the milliseconds until its picture was last painted.
async (cell, { value, quiet, pause }) => {
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
  // A message posted from an animation frame arrives when that frame has been painted.
  const painted = () =>
    new Promise((done) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now());
        channel.port2.postMessage(null);
      }),
    );

  const output = cell.querySelector(".jp-OutputArea");
  output.scrollIntoView({ block: "nearest" });
  await painted();
  await painted();
  await sleep(pause);

  const paints = [];
  let first;
  const begun = new Promise((done) => (first = done));
  const changed = (...images) => {
    // Decoding fails if the image has already been given a newer source.
    paints.push(Promise.all(images.map((image) => image.decode())).then(painted, () => 0));
    first(true);
  };

  // An image or an SVG is replaced or reshaped, or a label is set.
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName, addedNodes } of records) {
      if (attributeName === "src") changed(target);
      else if (target.closest(".floor, svg .curve")) changed();
      for (const node of addedNodes) {
        const image = node.matches?.("img") ? node : node.querySelector?.("img");
        if (image) changed(image);
        else if (node.matches?.("svg")) changed(...node.querySelectorAll("image"));
      }
    }
  });
  observer.observe(output, { subtree: true, childList: true, attributeFilter: ["src", "d"] });
  // ipympl copies its picture to a canvas, which no observer sees.
  const context = CanvasRenderingContext2D.prototype;
  const drawImage = context.drawImage;
  context.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (output.contains(this.canvas)) changed();
  };

  const start = performance.now();
  output.querySelector(".noUi-target").noUiSlider.set(value);
  const answered = await Promise.race([begun, sleep(30000)]);
  for (let seen = 0; seen < paints.length; ) {
    seen = paints.length;
    await Promise.all([...paints, sleep(quiet)]);
  }
  observer.disconnect();
  context.drawImage = drawImage;
  if (!answered) throw new Error(`No new picture at ${value}: ${output.innerText}`);
  return Math.max(...(await Promise.all(paints))) - start;
}
