"""What differs from chip to chip: timers, counting pulses, and what work costs."""
