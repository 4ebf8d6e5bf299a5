"""The `micromouse` command: finds a subcommand, and turns errors into a line and a status."""

import gc
import importlib
import os
import sys
from typing import NoReturn

import click

from micromouse import __version__
from micromouse_sim.errors import InputError, MicromouseError
from micromouse_tools.text import printable

COMMANDS = (
    "sim", "bench", "show", "maze", "snail", "mms", "profile", "playground",
    "board", "flash", "run", "pull", "erase", "doctor", "selftest", "calibrate",
)  # fmt: skip
INTERRUPTED = 130  # the exit status that shells use for Ctrl-C
# Importing Numba and shrinking the firmware make many objects that stay. At CPython's usual 700,
# the garbage collector would look at them again and again.
OBJECTS_A_COLLECTION = 50_000


class LazyGroup(click.Group):
    """Imports only the command that is called, so that `sim` starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(
            f"micromouse_tools.commands.{cmd_name}"
        ).command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="micromouse", message="%(prog)s %(version)s")
def cli() -> None:
    """Explore a maze and drive the short path, on a laptop or on a robot.

    To learn more about a command, run 'micromouse COMMAND --help'.

    \b
    Example:
      micromouse sim --watch
    """


def main() -> None:
    gc.set_threshold(OBJECTS_A_COLLECTION)
    try:
        status = cli.main(prog_name="micromouse", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(InputError.exit_status)
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "micromouse"
        _fail(f"{error.format_message()}\nSee '{path} --help'.", InputError.exit_status)
    except click.Abort:
        _fail("interrupted", INTERRUPTED)
    except MicromouseError as error:
        _fail(str(error), error.exit_status)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}", InputError.exit_status)
    sys.exit(status)


def _fail(message: str, status: int) -> NoReturn:
    lines = "\n".join(printable(line) for line in message.split("\n"))
    click.echo(f"micromouse: {lines}", err=True)
    sys.exit(status)
