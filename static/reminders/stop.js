// The tap in the mail is the only one. A mail program that merely looks at the link runs no script.

document.getElementById("stop").click();
