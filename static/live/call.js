// Going to the table that the server has called this person to. A tab goes once, so that Home stays reachable.

// The daily deal keeps nobody waiting, and is there to come back to.
const IN_A_GAME = "body:not([data-daily]) [data-seat]:is([data-status=playing], [data-status=between])";
let calledTo = "";

export function heedCall(message) {
  if (message.type === "go") calledTo = message.path;
  if (message.type === "go" && !calledTo) sessionStorage.removeItem("called-to");
  if (!calledTo || sessionStorage.getItem("called-to") === calledTo) return;
  const isThere = location.pathname === calledTo;
  if (!isThere && document.querySelector(`${IN_A_GAME}, [data-stays]`)) return;
  sessionStorage.setItem("called-to", calledTo);
  if (!isThere) location.assign(calledTo);
}
