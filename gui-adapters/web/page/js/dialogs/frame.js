// What every dialog has: a button that closes it, and a sign that there is more to scroll to.

export function mountDialogs() {
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
  for (const body of document.querySelectorAll("dialog .body")) {
    const showEdges = () => {
      const below = body.scrollHeight - body.clientHeight - body.scrollTop;
      body.closest("dialog")?.classList.toggle("more-above", body.scrollTop > 2);
      body.closest("dialog")?.classList.toggle("more-below", below > 2);
    };
    body.addEventListener("scroll", showEdges);
    const sizes = new ResizeObserver(showEdges);
    for (const element of [body, ...body.children]) sizes.observe(element);
  }
}
