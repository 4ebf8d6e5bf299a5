"""The chassis on wheels: it follows paths, and aligns on walls. docs/motion.md is the map."""
