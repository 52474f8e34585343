@echo off
rem Runs Ridgeline from its sources, building first if they have changed.
setlocal
set "RIDGELINE_HOME=%~dp0."
set "BUILD=%~dp0app\target\launcher"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set OPTIONS="@%~dp0config\jvm.options" "-Dridgeline.home=%RIDGELINE_HOME%"
rem Java refuses a second collector, and sizes that contradict each other.
if not defined RIDGELINE_JAVA_OPTS if not defined JAVA_TOOL_OPTIONS set OPTIONS=%OPTIONS% -XX:+UseParallelGC -Xms192m -Xmn64m

if not exist "%BUILD%\built" goto build
powershell -NoProfile -Command "Set-Location -LiteralPath $env:RIDGELINE_HOME; $built = (Get-Item app\target\launcher\built).LastWriteTime; if (@(Get-Item pom.xml, *\pom.xml) + @(Get-ChildItem -Recurse analysis-core\src\main, native-capture\src\main, app\src\main) | Where-Object LastWriteTime -gt $built) { exit 1 }" <nul
if not errorlevel 1 goto run

:build
echo Building Ridgeline... 1>&2
pushd "%RIDGELINE_HOME%"
call mvn --batch-mode --quiet -Dlauncher --projects app --also-make package 1>&2
set "STATUS=%ERRORLEVEL%"
popd
if not "%STATUS%"=="0" (
    echo ridgeline: The build failed. It needs a JDK 17 or newer and Maven 3.8 or newer. 1>&2
    exit /b 1
)
rem Whatever Java loads to import and analyse the sample goes into an archive that later starts map instead.
"%JAVA%" %OPTIONS% "-XX:ArchiveClassesAtExit=%BUILD%\classes.jsa" -jar "%BUILD%\ridgeline.jar" fusion "%~dp0samples\captures\synthetic-ddp" --workspace "%BUILD%\rehearsal" >nul 2>&1
rmdir /s /q "%BUILD%\rehearsal" 2>nul
echo built>"%BUILD%\built"

:run
"%JAVA%" %OPTIONS% "-XX:SharedArchiveFile=%BUILD%\classes.jsa" %RIDGELINE_JAVA_OPTS% -jar "%BUILD%\ridgeline.jar" %*
exit /b %ERRORLEVEL%
