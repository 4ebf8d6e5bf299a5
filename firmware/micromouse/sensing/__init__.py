"""The wall sensors: when each is read, where it points, and what a reading means."""
