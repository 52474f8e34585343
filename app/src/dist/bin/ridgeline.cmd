@echo off
rem Starts Ridgeline. The launcher in a checkout builds it, and then hands over to this one.
setlocal DisableDelayedExpansion
set "RIDGELINE_HOME=%~dp0.."
set "BUILD=%RIDGELINE_HOME%"
if defined RIDGELINE_CHECKOUT set "RIDGELINE_HOME=%RIDGELINE_CHECKOUT%"
if defined RIDGELINE_CHECKOUT set "BUILD=%RIDGELINE_CHECKOUT%\app\target\launcher"
set "JAVA="
for %%j in (java.exe) do set "JAVA=%%~$PATH:j"
if defined JAVA_HOME set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if not exist "%JAVA%" goto nojava
rem Java 8 is common on Windows. Only it has rt.jar, and it would not understand the options.
for %%j in ("%JAVA%") do if exist "%%~dpj..\lib\rt.jar" goto nojava
for %%j in ("%JAVA%") do if exist "%%~dpj..\jre\lib\rt.jar" goto nojava

set OPTIONS="@%RIDGELINE_HOME%\config\jvm.options" "-Dridgeline.home=%RIDGELINE_HOME%" "-Dorg.sqlite.lib.path=%BUILD%\lib"
rem Java refuses a second collector, and sizes that contradict each other.
if defined RIDGELINE_JAVA_OPTS goto sized
if defined JAVA_TOOL_OPTIONS goto sized
if defined JDK_JAVA_OPTIONS goto sized
if defined _JAVA_OPTIONS goto sized
set OPTIONS=%OPTIONS% -XX:+UseParallelGC -Xms192m -Xmn64m
:sized

rem Whatever Java loads to import and analyse the samples goes into an archive that later starts map instead.
if exist "%BUILD%\rehearsed" goto run
copy /y "%RIDGELINE_HOME%\config\jvm.options" "%BUILD%\rehearsed" >nul 2>&1
if not exist "%BUILD%\rehearsed" goto run
"%JAVA%" %OPTIONS% "-XX:ArchiveClassesAtExit=%BUILD%\classes.jsa" -jar "%BUILD%\ridgeline.jar" findings "%RIDGELINE_HOME%\samples\captures\synthetic-ddp" "%RIDGELINE_HOME%\samples\captures\synthetic-verl" --workspace "%BUILD%\rehearsal" <nul >nul 2>&1
rmdir /s /q "%BUILD%\rehearsal" 2>nul

:run
if exist "%BUILD%\classes.jsa" set OPTIONS=%OPTIONS% "-XX:SharedArchiveFile=%BUILD%\classes.jsa"
"%JAVA%" %OPTIONS% %RIDGELINE_JAVA_OPTS% -jar "%BUILD%\ridgeline.jar" %*
exit /b %ERRORLEVEL%

:nojava
echo ridgeline: Java 17 or newer was not found. Install it, or set JAVA_HOME. 1>&2
exit /b 1
