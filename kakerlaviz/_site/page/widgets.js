// ipywidgets without Jupyter: the worker's messages go straight to a widget manager.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/controls/css/labvariables.css";
import "@jupyter-widgets/controls/css/widgets.built.css";
import { Widget } from "@lumino/widgets";
// The builder takes these two from their wheels, so that they match their Python.
import anywidget from "./anywidget.js";
import ipycanvas from "./ipycanvas.js";

const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
for (const [name, script] of Object.entries({ anywidget, ipycanvas })) {
  script((needs, factory) => (modules[name] = factory(...needs.map((each) => modules[each]))));
}

export class Widgets extends ManagerBase {
  #comms = new Map();
  #callbacks = new Map(); // by the id of a message that is not yet answered
  #sent = 0;
  #post;

  constructor(post) {
    super();
    this.#post = post;
  }

  async loadClass(name, module) {
    return modules[module][name];
  }

  async hear({ type, comm: id, id: answered, json, buffers }) {
    const { data, metadata } = JSON.parse(json ?? "{}");
    const message = { content: { comm_id: id, data }, metadata, buffers, parent_header: {} };
    if (type === "comm_open") {
      await this.handle_comm_open(this.#open(id), message);
    } else if (type === "comm_msg") {
      await this.#comms.get(id)?.onMessage(message);
    } else if (type === "comm_close") {
      this.#comms.get(id)?.onClose(message);
      this.#comms.delete(id);
    } else if (type === "answered") {
      // A control holds its next change back until it hears this.
      this.#callbacks.get(answered)?.iopub?.status?.({ content: { execution_state: "idle" } });
      this.#callbacks.delete(answered);
    } else if (type === "show") {
      const view = await this.create_view(await this.get_model(id));
      Widget.attach(view.luminoWidget, document.body);
    }
  }

  #open(id) {
    const comm = {
      comm_id: id,
      target_name: this.comm_target_name,
      on_msg: (listener) => (comm.onMessage = listener),
      on_close: (listener) => (comm.onClose = listener),
      close() {},
      send: (data, callbacks, _metadata, buffers) => {
        this.#callbacks.set(++this.#sent, callbacks);
        const bytes = (buffers ?? []).map((each) => new Uint8Array(each.buffer ?? each, each.byteOffset, each.byteLength));
        this.#post({ comm: id, id: this.#sent, json: JSON.stringify(data), buffers: bytes });
        return `${this.#sent}`;
      },
    };
    this.#comms.set(id, comm);
    return comm;
  }
}
