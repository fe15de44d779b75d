"""The Discord bot. It needs the extra `[discord]`."""
