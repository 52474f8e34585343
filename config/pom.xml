<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ridgeline</groupId>
    <artifactId>ridgeline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ridgeline-style</artifactId>
  <packaging>pom</packaging>
  <description>Runs Checkstyle on every module. Nothing depends on it, so it runs while the others compile.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>${project.basedir}/checkstyle.xml</configLocation>
          <sourceDirectories>
            <directory>${maven.multiModuleProjectDirectory}</directory>
          </sourceDirectories>
          <includes>*/src/*/java/**/*.java</includes>
          <consoleOutput>true</consoleOutput>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
