const steps = [...document.querySelectorAll("section")];
const [back, next, timeline, count] = ["back", "next", "timeline", "count"].map((id) =>
  document.getElementById(id),
);
let current = 1;

function show(number) {
  current = Math.min(Math.max(Math.round(number) || 1, 1), steps.length);
  steps.forEach((step, index) => (step.hidden = index + 1 !== current));
  timeline.value = current;
  count.textContent = `${current} / ${steps.length}`;
  back.disabled = current === 1;
  next.disabled = current === steps.length;
}

function go(number) {
  show(number);
  // So that a reload, or a link, comes back to this step.
  location.replace(`#${current}`);
}

timeline.max = steps.length;
timeline.oninput = () => go(timeline.valueAsNumber);
back.onclick = () => go(current - 1);
next.onclick = () => go(current + 1);
window.onhashchange = () => show(Number(location.hash.slice(1)));
document.onkeydown = (event) => {
  const target = {
    ArrowRight: current + 1,
    PageDown: current + 1,
    ArrowLeft: current - 1,
    PageUp: current - 1,
    Home: 1,
    End: steps.length,
  }[event.key];
  if (target !== undefined && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    go(target);
  }
};
document.querySelector("nav").hidden = steps.length < 2;
window.onhashchange();
