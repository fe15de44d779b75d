"""How a command, a click or a keystroke is let in and answered."""
