// Going to the table that the server has dealt this person in at. A tab goes once, so that Home stays reachable.

const IN_A_GAME = "[data-seat]:is([data-status=playing], [data-status=between])";
let calledTo = "";

export function heedCall(message) {
  if (message.type === "go") calledTo = message.path;
  if (!calledTo || sessionStorage.getItem("called-to") === calledTo) return;
  const isThere = location.pathname === calledTo;
  if (!isThere && document.querySelector(`${IN_A_GAME}, [data-stays]`)) return;
  sessionStorage.setItem("called-to", calledTo);
  if (!isThere) location.assign(calledTo);
}
