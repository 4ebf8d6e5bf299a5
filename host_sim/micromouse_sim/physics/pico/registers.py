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
RANGES = SETTLE_US + 1  # three words: millimetres, from a plug-in sensor left, ahead and right
INPUT_WORDS = RANGES + 3

FLOATING = 1
SHORTEST_PULSE_US = 10

SILENT = 0xFFFF  # in place of a range, from a sensor that does not answer
