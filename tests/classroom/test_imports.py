import re
from graphlib import TopologicalSorter
from pathlib import Path

from kakerlaviz import classroom


def test_no_imports_run_in_a_circle_not_even_for_types():
    """The import contracts leave out those under TYPE_CHECKING."""
    folder, imports = Path(classroom.__file__).parent, {}
    for file in folder.rglob("*.py"):
        found = re.findall(
            r"from kakerlaviz\.classroom\.(\S+) import (\w*)", file.read_text("utf-8")
        )
        name = ".".join(file.relative_to(folder).with_suffix("").parts)
        imports[name] = {path for module, part in found for path in (module, f"{module}.{part}")}
    order = [*TopologicalSorter(imports).static_order()]  # a circle raises CycleError
    assert order.index("_screen.panel") < order.index("_screen.screen")
