#!/bin/sh
# Double-click this to open sheetsync's console, on macOS or Linux.
cd "$(dirname "$0")" || exit

if python3 -c "import sheetsync.cli" 2>/dev/null; then
    python3 -m sheetsync console "$@"
elif command -v sheetsync >/dev/null; then # As pipx installs it.
    sheetsync console "$@"
elif python3 -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
    echo "Python is here, but sheetsync is not installed in it."
    echo "Open a terminal in the folder that has sheetsync's README, and type:"
    echo '    python3 -m pip install ".[discord]"'
    echo "If pip refuses, docs/install.md in that folder has another way."
    (exit 3)
else
    echo "sheetsync needs Python 3.11 or later, and this computer does not have it."
    echo "Install it from https://www.python.org/downloads/ and double-click this again."
    (exit 3)
fi || {
    status=$?
    echo "Press Enter to close."
    read -r _
    exit $status
}
