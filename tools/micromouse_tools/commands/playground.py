"""micromouse playground"""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from micromouse_tools import options
from micromouse_tools.pictures.console import say
from micromouse_tools.playground.site import local_server, write_site
from micromouse_tools.text import printable


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option("--serve", is_flag=True, help="Also open the site in a browser on this computer.")
@click.option("--offline", is_flag=True, help="Make a site that needs no internet. This needs npm.")
def command(folder: Path, serve: bool, offline: bool) -> int:
    """Write a web site in which students write and run strategies.

    The site is written into the folder DIR. You can put that folder on any web server. Without
    --offline, the site loads its libraries from the internet.

    \b
    Example:
      micromouse playground site --serve
    """
    write_site(folder, offline)
    if not serve:
        say(printable(f"Wrote the playground to {folder}. Put it on a web server, or add --serve."))
        return 0
    with local_server(folder) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        say(address)
        say("The playground is at that address until you press Ctrl-C.", err=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
    return 0
