@echo off
rem Runs Ridgeline from its sources, building first if they have changed.
setlocal
set "RIDGELINE_CHECKOUT=%~dp0."
set "BUILD=%~dp0app\target\launcher"

if not exist "%BUILD%\built" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:RIDGELINE_CHECKOUT; $built = (Get-Item app\target\launcher\built).LastWriteTime; if (@(Get-Item pom.xml, *\pom.xml) + @(Get-ChildItem -Recurse text\src\main, analysis-core\src\main, query\src\main, native-capture\src\main, app\src\main) | Where-Object LastWriteTime -gt $built) { exit 1 }" <nul
if not errorlevel 1 goto run

:build
echo Building Ridgeline... 1>&2
pushd "%RIDGELINE_CHECKOUT%"
call mvn --batch-mode --quiet -Dlauncher --projects app --also-make package 1>&2
set "STATUS=%ERRORLEVEL%"
popd
if not "%STATUS%"=="0" (
    echo ridgeline: The build failed. It needs a JDK 17 or newer and Maven 3.8 or newer. 1>&2
    exit /b 1
)
del /f /q "%BUILD%\rehearsed" "%BUILD%\classes.jsa" 2>nul
echo built>"%BUILD%\built"

:run
call "%~dp0app\src\dist\bin\ridgeline.cmd" %*
exit /b %ERRORLEVEL%
