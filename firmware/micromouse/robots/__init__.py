"""The shipped profiles, and what follows from the parts that a profile names."""
