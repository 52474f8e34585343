@echo off
rem Starts Ridgeline. The launcher in a checkout builds it, and then hands over to this one.
setlocal
set "RIDGELINE_HOME=%~dp0.."
set "BUILD=%RIDGELINE_HOME%"
if defined RIDGELINE_CHECKOUT set "RIDGELINE_HOME=%RIDGELINE_CHECKOUT%"
if defined RIDGELINE_CHECKOUT set "BUILD=%RIDGELINE_CHECKOUT%\app\target\launcher"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set OPTIONS="@%RIDGELINE_HOME%\config\jvm.options" "-Dridgeline.home=%RIDGELINE_HOME%" "-Dorg.sqlite.lib.path=%BUILD%\lib"
rem Java refuses a second collector, and sizes that contradict each other.
if not defined RIDGELINE_JAVA_OPTS if not defined JAVA_TOOL_OPTIONS set OPTIONS=%OPTIONS% -XX:+UseParallelGC -Xms192m -Xmn64m

rem Whatever Java loads to import and analyse the sample goes into an archive that later starts map instead.
if exist "%BUILD%\rehearsed" goto run
(echo rehearsed>"%BUILD%\rehearsed") 2>nul || goto run
"%JAVA%" %OPTIONS% "-XX:ArchiveClassesAtExit=%BUILD%\classes.jsa" -jar "%BUILD%\ridgeline.jar" fusion "%RIDGELINE_HOME%\samples\captures\synthetic-ddp" --workspace "%BUILD%\rehearsal" <nul >nul 2>&1
rmdir /s /q "%BUILD%\rehearsal" 2>nul

:run
if exist "%BUILD%\classes.jsa" set OPTIONS=%OPTIONS% "-XX:SharedArchiveFile=%BUILD%\classes.jsa"
"%JAVA%" %OPTIONS% %RIDGELINE_JAVA_OPTS% -jar "%BUILD%\ridgeline.jar" %*
exit /b %ERRORLEVEL%
