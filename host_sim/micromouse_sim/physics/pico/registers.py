"""All that passes between the chip and the physics: two arrays of 16-bit words.

Each block below has one word for each pin.
"""

PINS = 40
HIGH = 65535

# Outputs
LEVEL = 0  # the share of the time for which the pin is high, up to HIGH
PULSES = PINS  # counts its pulses of at least SHORTEST_PULSE_US
OUTPUT_WORDS = 2 * PINS

# Inputs
READING = 0  # 0, FLOATING or HIGH; an ADC's reading in the dark; a count with this pin as A
LIGHT = PINS  # what its emitter adds to an ADC's reading
PARTNER = 2 * PINS  # an ADC's emitter; an encoder's other channel; else the pin itself
SETTLE_US = 3 * PINS  # one word: how long the light takes to reach an ADC in full
# A plug-in sensor has no pins that the model knows. These blocks have one word for each sensor.
SENSOR_SLOTS = 6
RANGES = SETTLE_US + 1  # its latest reading in millimetres, or 0 for no target
RANGE_COUNTS = RANGES + SENSOR_SLOTS  # goes up with each new reading
ADDRESSES = RANGE_COUNTS + SENSOR_SLOTS  # `address_of` its name; 0 for any other kind of sensor
ADDRESS_BASE = ADDRESSES + SENSOR_SLOTS  # one word, chosen so that the addresses all differ
CPU_PERCENT = ADDRESS_BASE + 1  # one word: how long work takes, against the emulated Pico's 100
INPUT_WORDS = CPU_PERCENT + 1

FLOATING = 1
SHORTEST_PULSE_US = 10  # that triggers an HC-SR04, by its data sheet
_LARGEST_PRIME = 65521  # that fits in a word


def address_of(name: str, base: int) -> int:
    """A polynomial hash of a sensor's name, in one word. It is never 0."""
    total = 0
    for byte in name.encode():
        total = (total * base + byte) % _LARGEST_PRIME
    return total + 1
