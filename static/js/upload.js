// Shows how far a file has been sent, and refuses one that is too large before sending it.

for (const form of document.querySelectorAll("form.upload")) {
  const input = form.elements.file;

  input.addEventListener("change", () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(size > Number(form.dataset.limit) ? form.dataset.tooLarge : "");
    input.reportValidity();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const bar = form.querySelector("progress");
    const button = form.querySelector("button");
    const request = new XMLHttpRequest(); // fetch cannot report on an upload
    request.upload.addEventListener("progress", ({ loaded, total }) => (bar.value = loaded / total));
    request.addEventListener("loadend", () => {
      bar.hidden = true;
      button.disabled = false;
      // After a failure, the browser's own sending shows the server's page with the cause.
      if (request.status === 200) location.assign(request.responseURL);
      else form.submit();
    });
    bar.hidden = false;
    button.disabled = true;
    request.open("POST", form.action);
    request.send(new FormData(form));
  });
}
