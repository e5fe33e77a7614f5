"""What screens are built from: the base class, the canvas, timers and controls. Knows no game."""
