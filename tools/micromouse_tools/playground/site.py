"""Write the site, and serve it on this computer."""

import functools
import hashlib
import importlib.metadata
import importlib.util
import io
import sys
import zipfile
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from micromouse.strategies.user_mouse import METHODS
from micromouse_sim.errors import InputError
from micromouse_sim.files import write_whole
from micromouse_sim.mazes.generate import KINDS, generate
from micromouse_sim.mazes.reader import MAX_BYTES, SHIPPED, read_maze
from micromouse_tools.pictures.render import render
from micromouse_tools.playground import browser
from micromouse_tools.playground.libraries import CDN, EDITOR, PYODIDE, library_files

COURSE = Path(__file__).parent / "course"
USUAL_PORT = 8000  # a browser keeps a reader's work for each port, so it should stay the same
_STATIC = Path(__file__).parent / "static"
_OWN_PACKAGES = ("micromouse", "micromouse_sim", "micromouse_tools")
_OTHER_PACKAGES = ("charset_normalizer", "click", "jinja2", "markupsafe", "tomli")
_SUFFIXES = (".py", ".json", ".toml", ".txt", ".html", ".css", ".js", ".svg")
_MARKER = b'<meta name="generator" content="micromouse playground">'


def write_site(folder: Path, is_offline: bool) -> None:
    index = folder / "index.html"
    if index.exists() and _MARKER not in index.read_bytes():
        raise InputError(f"{index} is not a playground, and would be lost. Name another folder.")
    files = {f"libraries/{path}": data for path, data in (library_files() if is_offline else ())}
    files |= {file.name: file.read_bytes() for file in _STATIC.iterdir()}
    files |= {f"course/{file.name}": file.read_bytes() for file in COURSE.glob("*.py")}
    files["python.zip"] = _python_archive()
    for path, data in files.items():
        write_whole(folder / "playground" / path, data)
    base = "./playground/libraries/" if is_offline else CDN
    facts = {
        "pyodide": f"{base}{PYODIDE.folder}/{PYODIDE.module}",
        "archive": f"./playground/python.zip?{hashlib.sha256(files['python.zip']).hexdigest()[:8]}",
        "examples": [file.read_text("utf-8") for file in sorted(COURSE.glob("*.py"))],
        "mazes": {name: browser.maze_fields(read_maze(name)) for name in SHIPPED},
        "firstMaze": browser.maze_fields(replace(generate("perfect", 8, 8, 1), goals=((7, 7),))),
        "methods": METHODS,
        "mostSide": browser.MOST_SIDE,
        "mostFileBytes": MAX_BYTES,
    }
    imports = {one.name: f"{base}{one.folder}/{one.module}" for one in EDITOR}
    write_whole(index, render("playground.html", facts=facts, imports=imports, kinds=KINDS))


def local_server(folder: Path) -> ThreadingHTTPServer:
    """Only this computer can reach it."""
    handler = functools.partial(_Handler, directory=str(folder))
    try:
        return _Server(("127.0.0.1", USUAL_PORT), handler)
    except OSError:
        return _Server(("127.0.0.1", 0), handler)


class _Server(ThreadingHTTPServer):
    # On Windows this option would let it take a port that another server is using.
    allow_reuse_address = sys.platform != "win32"


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm",
    }  # fmt: skip

    def log_message(self, *arguments: Any) -> None:
        pass


def _python_archive() -> bytes:
    """Our packages, and the plain Python of those that they import, as installed here."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:

        def add(name: str, file: Path) -> None:
            archive.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)

        for package in (*_OWN_PACKAGES, *_OTHER_PACKAGES):
            spec = importlib.util.find_spec(package)
            assert spec and spec.origin
            root = Path(spec.origin).parent
            for file in sorted(root.rglob("*")):
                if file.suffix in _SUFFIXES:
                    add(file.relative_to(root.parent).as_posix(), file)
        for package in _OTHER_PACKAGES:
            for path in importlib.metadata.files(package) or ():
                if path.name.startswith("LICENSE"):
                    add(f"{package}/{path.name}", Path(path.locate()))
    return data.getvalue()
