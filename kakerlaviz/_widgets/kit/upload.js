// Sends a file in pieces: Jupyter drops any one message over 10 MB, and tells nobody.

const PIECE = 2_000_000;

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), { className: "jupyter-button" });
  input.accept = model.get("accept");
  button.textContent = model.get("description");
  button.style.width = "100%";
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const data = await file.slice(0, model.get("most_bytes")).arrayBuffer();
    input.value = ""; // so that the same file can be chosen again once it is mended
    for (let at = 0; at === 0 || at < data.byteLength; at += PIECE) {
      const message = { name: file.name, first: at === 0, last: at + PIECE >= data.byteLength };
      model.send(message, undefined, [data.slice(at, at + PIECE)]);
    }
  };
  el.append(button, input);
}

export default { render };
