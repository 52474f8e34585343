<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ridgeline</groupId>
    <artifactId>ridgeline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ridgeline-query</artifactId>
  <description>SQL over runs, on DuckDB</description>

  <dependencies>
    <dependency>
      <groupId>dev.ridgeline</groupId>
      <artifactId>ridgeline-analysis-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>${duckdb.version}</version>
      <!-- The native library is put beside this jar, since unpacking it would take each query most of a second. -->
      <classifier>nolib</classifier>
    </dependency>
  </dependencies>
</project>
