"""Turns the firmware's sources into code that takes less of a board's heap.

`link/image.py` runs these steps, in this order, and then compiles the result:

1. `constants` writes numbers in place of their names.
2. `bundles` joins modules.
3. `minify` shortens private names.
4. `compact` shortens public names too, and `texts` moves long texts into a file.

The first three keep every line, so a traceback can be traced to the sources. The fourth does not,
and is only for a board with little memory.
"""
