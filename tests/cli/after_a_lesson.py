"""A notebook as a teacher saves it, with a made-up pupil's name wherever Jupyter can put one."""

import nbformat
from nbformat.v4 import new_code_cell, new_output

PUPIL = "Wilhelmina"


def save_after_a_lesson(file):
    book = nbformat.read(file, 4)
    ours = next(cell for cell in book.cells if cell.get("outputs"))
    ours.outputs.append(new_output("stream", text=PUPIL))
    ours.metadata["kakerlaviz"] = {"answer": PUPIL}
    state = {"state": {"1": {"state": {"value": PUPIL}}}, "version_major": 2, "version_minor": 0}
    book.metadata["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
    outputs = {
        "print(open('marks.csv').read())": new_output("stream", text=PUPIL),
        "pupils": new_output("execute_result", {"text/plain": PUPIL}, execution_count=1),
        "display(table)": new_output("display_data", {"text/html": PUPIL}),
        "plt.bar(names, marks)": new_output("display_data", {"image/png": PUPIL}),
        "marks[name]": new_output("error", ename="KeyError", evalue=PUPIL, traceback=[PUPIL]),
    }
    book.cells[1:1] = [new_code_cell(code, outputs=[shown]) for code, shown in outputs.items()]
    meant = new_output("stream", text="Meant for all")
    book.cells.insert(1, new_code_cell("greet()", outputs=[meant], metadata={"tags": ["publish"]}))
    nbformat.write(book, file)
