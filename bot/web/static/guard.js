// Says when the browser is too old for the other scripts, or when one of them has failed.
// It is no module, and keeps to ES5, so that every browser can run it.

(function () {
  var sign = document.getElementById("fault");
  // The newest things that they use.
  var isTooOld = !(
    window.AbortSignal &&
    AbortSignal.timeout &&
    HTMLFormElement.prototype.requestSubmit &&
    CSS.supports("rotate", "1deg")
  );

  function tell() {
    sign.textContent = sign.getAttribute(isTooOld ? "data-old" : "data-failed");
    sign.hidden = false;
  }

  // An app's own browser adds scripts, whose faults are none of ours.
  function blame(source) {
    if (String(source).indexOf(location.origin + "/static/") >= 0 && /\.js\b/.test(source)) tell();
  }

  function onError(event) {
    blame(event.filename || event.target.src);
  }

  function onRejection(event) {
    blame(event.reason && event.reason.stack);
  }

  if (isTooOld) tell();
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", onRejection);
})();
