"""What crosses the pipes between MicroPython and the supervisor.

Frames have one size, which a pipe moves whole, so Ctrl-C can never leave half of one behind.
"""

HEADER = "<BBHi"  # kind, sequence number, length of the data, one number
HEADER_BYTES = 8
DATA_BYTES = 256  # a page of flash memory
FRAME_BYTES = 320  # also room for the chip's inputs; POSIX moves up to 512 bytes whole

SETTINGS = "MICROMOUSE_GUEST"  # the variable of the environment that holds the guest's, as JSON
STACK_LIMIT = "__with_a_picos_stack__"  # a built-in that `mission_job` adds, to wrap `explore`
# Where the firmware builds its parts, and where release 1.0 did: a stored flash memory may hold it.
HARDWARE_MODULES = ("micromouse.app.hardware", "micromouse.hardware")

# Requests
PART = 1  # a piece of a call's JSON; the number is its offset
CALL = 2  # the last piece
PROGRAM = 3  # the number is an address in flash memory
ERASE = 4
WAIT = 5  # the number is microseconds; the data are the chip's outputs
RAW = 6  # bytes for the serial port, to be sent as they are
SHOW = 7  # the outputs, with no wait
TRANSFER = 8  # on I2C: SDA, SCL, the address and the bytes to write; the number is bytes to read

# Replies. Their number is 1 while USB is suspended: the cable was pulled with the port open.
DONE = 0
INTERRUPTED = 1  # Ctrl-C was pressed, and the request was not carried out

# With 64 bits, the firmware's code takes about 67 KB more of the heap than on a Pico. On wheels,
# where all of it is loaded, this much is held back at boot and set free for it.
WIDE_CODE_KB = 67
WIDE_SOURCES_KB = 24  # likewise, on top of that, for firmware that is installed as sources

BLOCK_BYTES = 4096
BLOCK_COUNT = 352  # a Pico leaves 1408 KB to files
