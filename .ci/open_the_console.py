"""Start the installed console on the demo, and open each page that its home page names."""

import os
import re
import subprocess
import sys
from pathlib import Path

import requests

command = [sys.executable, "-m", "sheetsync", "console", "sheetsync-demo/demo.xlsx"]
with subprocess.Popen(
    [*command, "--port", "0", "--no-browser"],
    stdout=subprocess.PIPE,
    text=True,
    env=os.environ | {"XDG_CONFIG_HOME": str(Path("config").resolve())},
) as console:
    try:
        link = re.search(r"(http://[^/]+)/\S+", console.stdout.readline())
        browser = requests.Session()
        addresses = set(re.findall(r'(?:href|src)="(/[^"]*)"', browser.get(link[0]).text))
        assert "/bouts" in addresses
        for address in addresses:
            browser.get(link[1] + address).raise_for_status()
        print(f"The console answered at {len(addresses)} addresses.")
    finally:
        console.terminate()
