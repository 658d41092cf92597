// A link to a round holds its proof after the #. It is handed over, and kept out of the history.

const door = document.getElementById("door");
if (door) {
  door.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  door.submit();
}

// A new link differs from one that was refused only after the #, so the browser would load nothing.
addEventListener("hashchange", () => {
  if (location.pathname !== "/board") return;
  const link = location.href;
  history.replaceState(null, "", "/board/");
  location.replace(link);
});
