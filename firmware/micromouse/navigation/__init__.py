"""The chassis on wheels: it follows paths, and aligns on walls. See docs/motion.md."""
