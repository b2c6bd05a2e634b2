// Tells the server this device's time zone, so that dates are local unless the account says otherwise.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const cookie = `chickenfoot_zone=${encodeURIComponent(zone)}`;
const isStored = () => document.cookie.split("; ").includes(cookie);

if (zone && !isStored()) {
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  const shown = document.querySelector("[data-zone]")?.dataset.zone;
  if (shown && shown !== zone && isStored()) location.reload();
}
