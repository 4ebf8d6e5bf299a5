"""Write what `mpremote mip install package.json` needs.

That is package.json itself, and each shipped profile as JSON, since a board reads no TOML.
Run it after adding a firmware module or changing a shipped profile.
"""

import json
from pathlib import Path

from micromouse import __version__
from micromouse.storage.saved import MIP_LIST_PATH
from micromouse_sim.profiles import read_profile
from micromouse_sim.profiles.keys import for_the_board

PROJECT = Path(__file__).resolve().parents[1]
FIRMWARE = PROJECT / "firmware"
PACKAGE = FIRMWARE / "micromouse"
RELEASE_1_MODULES = PROJECT / "tests" / "fixtures" / "version-1" / "modules.txt"
# Folders of release 1.0 whose modules are emptied, unless this release still has them.
EMPTIED_FOLDERS = ("bringup/", "motion/", "timed/")
# Folders of release 1.0 whose .mpy files are emptied. Each empty file takes room in its folder,
# so only these are listed.
COMPILED_FOLDERS = ("app/", "kernels/", "maze/", "routes/", "search/")


def emptied_files() -> list[str]:
    """A Pico has no room for two releases, and mip removes nothing. So it first empties these."""
    modules = [line.split()[0] for line in RELEASE_1_MODULES.read_text().splitlines()]
    gone = [
        f"{module}{suffix}"
        for module in modules
        if module.startswith(EMPTIED_FOLDERS) and not (PACKAGE / f"{module}.py").exists()
        for suffix in (".py", ".mpy")
    ]
    compiled = [f"{module}.mpy" for module in modules if module.startswith(COMPILED_FOLDERS)]
    return [f"micromouse/{name}" for name in gone + compiled]


def generated_files() -> dict[Path, str]:
    files = {
        path.with_suffix(".json"): json.dumps(for_the_board(read_profile(path.stem))) + "\n"
        for path in PACKAGE.glob("robots/*.toml")
    }
    names = sorted(
        path.relative_to(FIRMWARE).as_posix() for path in (*PACKAGE.rglob("*.py"), *files)
    )
    urls = [[name, "scripts/removed.txt"] for name in emptied_files()]
    urls += [[name, f"firmware/{name}"] for name in names]
    urls.append(["../main.py", "firmware/main.py"])  # mip installs into /lib, where nothing boots
    # Last, so that it is there only after a whole install. See storage/leftovers.py.
    urls.append([MIP_LIST_PATH.removeprefix("/lib/"), "package.json"])
    lines = ",\n".join(f"    {json.dumps(url)}" for url in urls)
    package = f'{{\n  "version": "{__version__}",\n  "urls": [\n{lines}\n  ]\n}}\n'
    return files | {PROJECT / "package.json": package}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, newline="\n")
