// Every piece of visible text that is cut off, or lies over other text. What a box scrolls to is not cut off.
() => {
  const SLACK = 1.5;
  const label = (node) => `"${node.textContent.trim().slice(0, 30)}"`;
  const faults = [];
  const shown = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const isOpaque = (element) => !/^rgba|transparent/.test(getComputedStyle(element).backgroundColor);

  function visiblePart(node, rect) {
    const part = { left: rect.left, right: rect.right, top: rect.top + rect.height / 5 };
    part.bottom = rect.bottom - rect.height / 5; // A line's box is taller than its letters.
    const scrolls = { X: false, Y: false };
    for (let box = node.parentElement; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.clipPath !== "none") return null; // For screen readers alone.
      const isPage = box === document.documentElement;
      if (style.display === "contents" || (!isPage && style.overflowX === "visible")) continue;
      const edge = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : box.getBoundingClientRect();
      if (box.matches(".log") && part.left >= edge.right - SLACK) return null; // An older turn, left out whole.
      for (const [axis, from, to] of [["X", "left", "right"], ["Y", "top", "bottom"]]) {
        const isMeantTo = axis === "Y" || box.matches(".moves, .phrases");
        scrolls[axis] ||= isMeantTo && (isPage ? !document.body.matches(".at-table") : style[`overflow${axis}`] === "auto");
        const isCut = part[from] < edge[from] - SLACK || part[to] > edge[to] + SLACK;
        if (isCut && !scrolls[axis]) faults.push(`${label(node)} is cut off by ${box.className || box.tagName}`);
        [part[from], part[to]] = [Math.max(part[from], edge[from]), Math.min(part[to], edge[to])];
        if (part[from] >= part[to]) return null;
      }
    }
    return part;
  }

  // As the board is by an open panel.
  function isCovered(node, { left, right, top, bottom }) {
    const over = document.elementsFromPoint((left + right) / 2, (top + bottom) / 2);
    const above = over.slice(0, over.findIndex((element) => element.contains(node)));
    return above.some((element) => element.matches(".card") && isOpaque(element));
  }

  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.textContent.trim() || node.parentElement.closest(".board, .sprite")) continue;
    if (!node.parentElement.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const home = node.parentElement.closest(".seat, .chair, button, .button, td, th")?.getBoundingClientRect();
    for (const rect of range.getClientRects()) {
      const part = visiblePart(node, rect);
      if (!part || isCovered(node, part)) continue;
      const spills = home && (part.left < home.left - SLACK || part.right > home.right + SLACK);
      if (spills) faults.push(`${label(node)} spills out of its box`);
      shown.push({ node, ...part, card: node.parentElement.closest(".card") });
    }
  }
  for (const [index, one] of shown.entries()) {
    for (const other of shown.slice(index + 1)) {
      const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (one.card === other.card && one.node !== other.node && across > SLACK && down > SLACK) {
        faults.push(`${label(one.node)} overlaps ${label(other.node)}`);
      }
    }
  }
  return [...new Set(faults)];
};
