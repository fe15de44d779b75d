"""A file's backups: what each came before, and going back to one."""
