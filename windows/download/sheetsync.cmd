@echo off
rem Double-click this to open the console, or drop a workbook on it.
rem In Command Prompt it runs the commands: sheetsync sync league.xlsx
setlocal DisableDelayedExpansion
set "here=%~dp0"
rem Wine loses a percent sign from that name. After a double click, it is the current folder too.
if not exist "%here%python\start.py" set "here=.\"
if not exist "%here%python\start.py" goto not_unzipped

"%here%python\python.exe" -I "%here%python\start.py" %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0

rem After a double click or a drop, the window would close before the message could be read.
if "%~1"=="" goto failed
if /i "%~1"=="%~f1" goto failed
exit /b %status%

:failed
echo.
echo sheetsync has stopped. If no reason is given above, see READ ME.txt.
pause
exit /b %status%

:not_unzipped
echo sheetsync cannot start, because its "python" folder is not beside this file.
echo.
echo If you opened it inside the zip, unzip it first:
echo   1. Close this window.
echo   2. Right-click sheetsync-windows.zip, and choose Extract All.
echo   3. In the new folder, double-click sheetsync.
echo.
echo To start it from the desktop, make a shortcut to this file, and not a copy.
pause
exit /b 3
