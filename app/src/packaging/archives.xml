<?xml version="1.0" encoding="UTF-8"?>
<!-- One archive for each platform, from any of them. Maven runs this, after it has put the libraries into target/libraries. -->
<project name="archives" default="archives">
  <property name="libraries" location="${target}/libraries"/>
  <property name="top" value="ridgeline-${version}"/>

  <!-- A library's jar holds the native code of every platform. -->
  <macrodef name="trim">
    <attribute name="jar"/>
    <attribute name="keep"/>
    <attribute name="to"/>
    <sequential>
      <local name="name"/>
      <pathconvert property="name">
        <fileset dir="${libraries}/common" includes="@{jar}"/>
        <flattenmapper/>
      </pathconvert>
      <zip destfile="@{to}/${name}" level="1" filesonly="true">
        <zipfileset src="${libraries}/common/${name}" excludes="**/*.so,**/*.dll,**/*.dylib,**/*.jnilib,**/*.a"/>
        <zipfileset src="${libraries}/common/${name}" includes="@{keep}"/>
      </zip>
    </sequential>
  </macrodef>

  <!-- Each attribute but the first is that library's own word for the platform. -->
  <macrodef name="stage">
    <attribute name="platform"/>
    <attribute name="javafx"/>
    <attribute name="duckdb"/>
    <attribute name="sqlite"/>
    <attribute name="zstd"/>
    <attribute name="jna"/>
    <attribute name="jline"/>
    <attribute name="netty"/>
    <sequential>
      <local name="folder"/>
      <property name="folder" location="${target}/stage/@{platform}"/>
      <delete dir="${folder}"/>
      <copy todir="${folder}">
        <fileset dir="${target}" includes="ridgeline.jar,THIRD-PARTY.txt"/>
        <fileset dir="../dist" includes="bin/*"/>
        <fileset dir="../../.." includes="README*.md,CONTRIBUTING.md,LICENSE,config/*.options,config/spark-log.properties,docs/**"/>
        <fileset dir="../../.." includes="samples/README.md,samples/captures/**,samples/rerun/**,samples/op-results/**"/>
      </copy>
      <fixcrlf file="${folder}/bin/ridgeline.cmd" eol="crlf"/>
      <echo file="${folder}/config/platform" message="@{platform}"/>
      <copy todir="${folder}/lib">
        <fileset dir="${libraries}/common" excludes="sqlite-jdbc-*,zstd-jni-*,jna-*,jline-native-*,grpc-netty-shaded-*"/>
      </copy>
      <trim to="${folder}/lib" jar="sqlite-jdbc-*" keep="org/sqlite/native/@{sqlite}/*"/>
      <trim to="${folder}/lib" jar="zstd-jni-*" keep="@{zstd}/*"/>
      <trim to="${folder}/lib" jar="jna-*" keep="com/sun/jna/@{jna}/*"/>
      <trim to="${folder}/lib" jar="jline-native-*" keep="org/jline/nativ/@{jline}/*"/>
      <trim to="${folder}/lib" jar="grpc-netty-shaded-*" keep="META-INF/native/*_epoll_@{netty}.so"/>
      <!-- They take the names of JavaFX's empty jars, which the class path has on every platform. -->
      <copy todir="${folder}/lib">
        <fileset dir="${libraries}/javafx" includes="*-@{javafx}.jar"/>
        <globmapper from="*-@{javafx}.jar" to="*.jar"/>
      </copy>
      <!-- Otherwise their drivers unpack them at every start. -->
      <copy todir="${folder}/lib" flatten="true">
        <zipfileset src="${libraries}/duckdb/duckdb_jdbc.jar" includes="libduckdb_java.so_@{duckdb}"/>
      </copy>
      <unzip dest="${folder}/lib">
        <fileset dir="${libraries}/common" includes="sqlite-jdbc-*"/>
        <patternset includes="org/sqlite/native/@{sqlite}/*"/>
        <flattenmapper/>
      </unzip>
    </sequential>
  </macrodef>

  <macrodef name="tarball">
    <attribute name="platform"/>
    <sequential>
      <delete file="${target}/${top}-@{platform}.tar.gz"/>
      <tar destfile="${target}/${top}-@{platform}.tar.gz" compression="gzip" longfile="posix">
        <tarfileset dir="${target}/stage/@{platform}" prefix="${top}" excludes="bin/*"/>
        <tarfileset dir="${target}/stage/@{platform}" prefix="${top}" includes="bin/ridgeline" filemode="755"/>
      </tar>
    </sequential>
  </macrodef>

  <target name="archives">
    <parallel threadsPerProcessor="1" failonany="true">
      <sequential>
        <stage platform="linux-x86_64" javafx="linux" duckdb="linux_amd64" sqlite="Linux/x86_64" zstd="linux/amd64" jna="linux-x86-64" jline="Linux/x86_64" netty="x86_64"/>
        <tarball platform="linux-x86_64"/>
      </sequential>
      <sequential>
        <stage platform="linux-arm64" javafx="linux-aarch64" duckdb="linux_arm64" sqlite="Linux/aarch64" zstd="linux/aarch64" jna="linux-aarch64" jline="Linux/arm64" netty="aarch_64"/>
        <tarball platform="linux-arm64"/>
      </sequential>
      <sequential>
        <stage platform="macos-arm64" javafx="mac-aarch64" duckdb="macos_arm64" sqlite="Mac/aarch64" zstd="darwin/aarch64" jna="darwin-aarch64" jline="Mac/arm64" netty="none"/>
        <tarball platform="macos-arm64"/>
      </sequential>
      <sequential>
        <stage platform="windows-x64" javafx="win" duckdb="windows_amd64" sqlite="Windows/x86_64" zstd="win/amd64" jna="win32-x86-64" jline="Windows/x86_64" netty="none"/>
        <delete file="${target}/${top}-windows-x64.zip"/>
        <zip destfile="${target}/${top}-windows-x64.zip" encoding="UTF-8">
          <zipfileset dir="${target}/stage/windows-x64" prefix="${top}" excludes="bin/ridgeline"/>
        </zip>
      </sequential>
    </parallel>
    <delete dir="${libraries}"/>
  </target>
</project>
