"""What `flash` does to the sources before it compiles them."""

import ast
import builtins
import symtable

import pytest

from micromouse_sim.errors import MicromouseError
from micromouse_tools.link import image
from micromouse_tools.shrink import bundles
from micromouse_tools.shrink.compact import compact, kept_names
from micromouse_tools.shrink.constants import inline_constants
from micromouse_tools.shrink.edits import defined_names, nodes_of
from micromouse_tools.shrink.minify import minify

FOLDER = "/lib/micromouse/"
SAMPLE = b"""
_STEP, _SCALE = 2, 0.5
_NAMED, _SIGN = 7, 0
_MINUS = -_STEP / 2
def _doubled(number):
    return 2 * number * _MINUS**2
class Base:
    def __init__(self, start):
        self._total = start
    def add(self, times):
        'Abstract.'
        raise NotImplementedError
    def _twice(self, number):
        return _doubled(number)
class Counter(Base):
    def add(self, times, extra=_STEP):
        self._last = [self._twice(times) * n / 2 for n in range(_STEP)][-1]
        self._total += self._last * _SCALE + extra
        return f"{self._total} of {_NAMED}", self._last
result = Counter(1).add(4, extra=10)
"""


def modules():
    return {path: text for path, text in image.sources().items() if path.endswith(".py")}


def test_minified_code_gives_the_same_result_on_the_same_lines():
    short = minify(inline_constants({"sample.py": SAMPLE}))["sample.py"]
    before, after = {}, {}
    exec(SAMPLE, before)
    exec(short, after)
    assert after["result"] == before["result"] == ("13.0 of 7", 4)
    assert len(short.splitlines()) == len(SAMPLE.splitlines())
    assert not any(
        name in short
        for name in (b"_STEP", b"_last", b"times", b"start", b"_twice", b"_doubled", b"raise")
    )


def test_only_the_inner_packages_lose_their_public_constants():
    short = inline_constants({
        FOLDER + "control/a.py": b"HZ = 500\nMS = 1000 // HZ\ndef f(): pass\n",
        FOLDER + "maze/b.py": b"from micromouse.control.a import MS, f\nUP = 1\nLONG = UP * MS\n",
    })  # fmt: skip
    assert short[FOLDER + "control/a.py"] == b"\n\ndef f(): pass\n"
    assert (
        short[FOLDER + "maze/b.py"]
        == b"from micromouse.control.a import f\nUP = 1\nLONG = UP * (2)\n"
    )


def test_every_module_that_a_bundle_names_exists():
    for names in bundles.BUNDLES.values():
        for name in names:
            assert f"{FOLDER}{name.replace('.', '/')}.py" in modules()


def test_a_line_of_a_bundle_is_traced_to_its_source():
    line = b'    def _await_sample(self) -> "Sample":'
    joined = bundles.join(modules(), True)[FOLDER + "all_motion.py"].splitlines().index(line) + 1
    source = modules()[FOLDER + "navigation/pilot.py"].splitlines().index(line) + 1
    assert (
        image.readable(f'  File "micromouse/all_motion.py", line {joined}, in _12')
        == f'  File "micromouse/navigation/pilot.py", line {source}, in _await_sample'
    )


def test_one_name_for_two_things_in_a_bundle_is_refused():
    sources = modules()
    sources[FOLDER + "navigation/garbage.py"] += b"def wall_view(): pass\n"
    with pytest.raises(MicromouseError, match="both have a 'wall_view'"):
        bundles.join(sources, True)


def test_compact_code_builds_no_tuple_to_assign_two_values():
    """That would allocate in the tick."""
    assert (
        compact({"sample.py": b"a, b = (c), d + 1"}, set("abcd"))["sample.py"]
        == b"a, b = c, d + 1\n"
    )


def test_compact_code_gives_the_same_result_with_shorter_names():
    short = compact({"sample.py": SAMPLE}, {"result", "range", "extra"})["sample.py"]
    before, after = {}, {}
    exec(SAMPLE, before)
    exec(short, after)
    assert after["result"] == before["result"]
    assert not any(name in short for name in (b"Counter", b"Base", b".add("))


def undefined_names(source):
    module = symtable.symtable(source.decode(), "module", "exec")
    tables, read = [module], set()
    for table in tables:
        tables += table.get_children()
        read |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    defined = {s.get_name() for s in module.get_symbols() if s.is_assigned() or s.is_imported()}
    return read - defined - set(dir(builtins))


def members_read_by_class_bodies(source):
    """A method named `_0` would hide the global `_0` from a default value in the same class."""
    for each in ast.parse(source).body:
        if isinstance(each, ast.ClassDef):
            members = defined_names(ast.Module(each.body, []))
            for statement in each.body:
                is_method = isinstance(statement, ast.FunctionDef)
                for node in nodes_of(*(statement.args.defaults if is_method else [statement])):
                    if type(node) is ast.Name and type(node.ctx) is ast.Load and node.id in members:
                        yield node.id


def test_no_name_of_the_firmware_is_lost_or_hidden_by_shortening():
    joined = bundles.join(inline_constants(modules()), True)
    short = compact(minify(joined), kept_names(modules()))
    for path, source in joined.items():
        assert undefined_names(short[path]) <= undefined_names(source), path
        assert not list(members_read_by_class_bodies(short[path])), path
