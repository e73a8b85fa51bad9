// The secret of a link to My memory follows its #. It is taken out of the address bar and the history, then posted.
function openLink() {
  const secret = location.hash.slice(1);
  if (!secret) return;
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("opening");
  form.elements.secret.value = secret;
  form.hidden = false;
  document.getElementById("closed").hidden = true;
  form.submit();
}

openLink();
addEventListener("hashchange", openLink);
