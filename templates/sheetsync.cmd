@echo off
rem For a sheetsync that you installed with pip. The Windows download has a launcher of its own.
rem Double-click this to open the console, or drop a workbook on it.
setlocal DisableDelayedExpansion
pushd "%~dp0"

rem Each is asked to do some work, as Windows has a "python" that only advertises its Store.
set "python="
for %%p in (py python python3) do (
    call %%p -c "import sheetsync.cli" <nul >nul 2>nul && set "python=%%p"
    if defined python goto found
)
rem tomllib came with Python 3.11.
for %%p in (py python python3) do (
    call %%p -c "import tomllib" <nul >nul 2>nul && set "python=%%p"
    if defined python goto no_sheetsync
)

echo sheetsync needs Python 3.11 or later, and this computer does not have it.
echo The easy way is sheetsync-windows.zip, which has its own Python: unzip it, and
echo double-click sheetsync there. Or install Python from https://www.python.org/downloads/
goto stop

:no_sheetsync
echo Python is here, but sheetsync is not installed in it.
echo Open Command Prompt in the folder that has sheetsync's README, and type:
echo     %python% -m pip install ".[discord]"

:stop
pause
exit /b 3

:found
%python% -m sheetsync console %*
set "status=%errorlevel%"
if not "%status%"=="0" pause
exit /b %status%
