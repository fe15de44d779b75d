"""The console: the league's pages, served to a browser on this computer."""
