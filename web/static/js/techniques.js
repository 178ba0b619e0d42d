// A hint opens the techniques in a tab of their own, so closing that tab leads back to the game.

document.querySelector(".return").addEventListener("click", () => {
  // A browser may refuse, and then the link is followed.
  if (opener && !opener.closed) close();
});
